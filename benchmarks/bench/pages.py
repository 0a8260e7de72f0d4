"""The report of two very long texts in Chromium, beside a page with nothing but those texts."""

import html
import os
import shutil
from itertools import accumulate
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from .harness import Bench, run, table, timed, words

WORDS = 50_000
PANE = '<div class="scroll" style="float: left; width: 50%; height: 95vh; overflow: auto; white-space: pre-line">'
# It scrolls the first text from top to bottom in 100 frames, and gives the mean time of a frame, in seconds.
SCROLL = """async () => {
    const pane = document.querySelector(".scroll");
    pane.scrollIntoView();
    const started = performance.now();
    for (let step = 1; step <= 100; step++) {
        pane.scrollTop = pane.scrollHeight * step / 100;
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - started) / 100_000;
}"""
NEXT_FRAME = "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


def _long_text(bench: Bench, side: str) -> str:
    texts = [pair[side]["text"] for pair in bench.pairs]
    count = 1 + sum(total < WORDS for total in accumulate(len(text.split()) for text in texts))
    return "\n\n".join(texts[:count])


def _visit(browser: Browser, path: Path) -> tuple[float, float, float]:
    """The seconds to open a page, to draw a frame while it scrolls, and to answer the key for the next change."""
    with browser.new_page() as page:
        opening = timed(lambda: (page.goto(path.as_uri()), page.evaluate(NEXT_FRAME)))
        frame = page.evaluate(SCROLL)
        key = timed(lambda: page.press("body", "n")).seconds + timed(lambda: page.evaluate(NEXT_FRAME)).seconds
        return opening.seconds, frame, key


def page(bench: Bench) -> None:
    texts = {side: _long_text(bench, side) for side in "ab"}
    report, plain = bench.scratch / "report.html", bench.scratch / "plain.html"
    run("diff", "--pairs", bench.write("long.jsonl", [texts]), "--effort=fast", "--output", report)
    panes = "".join(f"{PANE}{html.escape(text)}</div>" for text in texts.values())
    plain.write_text(f'<!doctype html><meta charset="utf-8">{panes}', encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
            args=["--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        rounds = [[_visit(browser, path) for path in (report, plain)] for _ in range(bench.rounds)]
    rows = []
    for at, action in enumerate(["Open", "A frame while scrolling", "A key"]):
        ours, bare = (median(visits[which][at] for visits in rounds) for which in (0, 1))
        rows.append([action, f"{ours * 1000:.0f} ms", f"{bare * 1000:.0f} ms", f"{ours / bare:.1f}"])
    table([f"Two texts, {words(texts.values()):,} words in all", "The report", "The bare texts", "Ratio"], rows)
