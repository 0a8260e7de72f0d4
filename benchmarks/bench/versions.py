"""`diff` on two versions, beside the bare encoder and a plain word diff, and at ten times the size."""

import random
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .encoder import bare_encoder
from .harness import Bench, Cost, run, table, timed, words

SENTENCE_END = r"(?<=[a-z][.!?])(?=\s)"
WORDS = 50_000


def _edited(sentence: str, chance: random.Random) -> str:
    """A word is dropped, replaced or added."""
    own = sentence.split(" ")
    at, other = chance.randrange(len(own)), chance.choice(own)
    own[at : at + 1] = chance.choice([[], [other], [own[at], other]])
    return " ".join(own)


def _prose(bench: Bench) -> list[Path]:
    text = "".join(re.findall(r"\S+\s*", "\n\n".join(pair["a"]["text"] for pair in bench.pairs))[:WORDS])
    chance, sentences = random.Random(0), re.split(SENTENCE_END, text)
    new = "".join(_edited(sentence, chance) if at % 100 == 50 else sentence for at, sentence in enumerate(sentences))
    return _written(bench, "prose.txt", text, new)


def _like_lines(bench: Bench, name: str, head: str, line: str, count: int) -> list[Path]:
    """One line in ten has another price."""
    old, new = (
        head + "".join(line.format(n, n % 97 + rise * (n % 10 == 0)) for n in range(count)) for rise in (0, 500)
    )
    return _written(bench, f"{name}-{count}.md", old, new)


def _written(bench: Bench, name: str, old: str, new: str) -> list[Path]:
    paths = [bench.scratch / f"old-{name}", bench.scratch / f"new-{name}"]
    for path, text in zip(paths, (old, new), strict=True):
        path.write_text(text)
    return paths


def _word_diff(paths: list[Path]) -> Cost:
    return timed(lambda: subprocess.run(["git", "diff", "--no-index", "--word-diff", *paths], capture_output=True))


def versions(bench: Bench) -> None:
    """`bench.pairs` must hold 50,000 words a side."""
    prose = _prose(bench)
    texts = [path.read_text() for path in prose]
    shapes = {
        "table": ("| Part | Name | Price |\n|---|---|---|\n", "| P{} | Steel bolt | ${} |\n"),
        "list": ("The prices are:\n\n", "- Bolt P{} costs ${}.\n"),
    }
    systems: dict[str, Callable[[], Cost]] = {
        "the bare encoder": bare_encoder([sentence for text in texts for sentence in re.split(SENTENCE_END, text)]),
        "`diff`": partial(run, "diff", *prose),
        "`diff --effort fast`": partial(run, "diff", *prose, "--effort=fast"),
        "`git diff --word-diff`, which judges nothing": partial(_word_diff, prose),
    }
    sized = {
        f"{name} {count}": partial(run, "diff", *_like_lines(bench, name, *shape, count))
        for name, shape in shapes.items()
        for count in (1000, 10_000)
    }
    costs = bench.compare(systems | sized)
    print(f"Two versions with {words(texts):,} words in all, and one sentence in a hundred edited.\n")
    bare = costs["the bare encoder"].seconds
    table(
        ["System", "Time", "Against the bare encoder", "Peak memory"],
        (
            [
                name,
                f"{cost.seconds:.2f} s",
                f"{bare / cost.seconds:.1f}",
                f"{cost.megabytes:.0f} MB" * bool(cost.megabytes),
            ]
            for name, cost in costs.items()
            if name in systems
        ),
    )
    rows = ((name, costs[f"{name} 1000"], costs[f"{name} 10000"]) for name in shapes)
    table(
        ["Like lines, with one in ten edited", "1,000", "10,000", "Ratio", "Peak memory"],
        (
            [
                f"A {name}",
                f"{few.seconds:.2f} s",
                f"{many.seconds:.2f} s",
                f"{many.seconds / few.seconds:.1f}",
                f"{many.megabytes:.0f} MB",
            ]
            for name, few, many in rows
        ),
    )
