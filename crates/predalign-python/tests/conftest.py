import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from predalign import Comparison, Survey

ROOT = Path(__file__).parents[3]
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
]
QUIET_FIREFOX = {"network.dns.disabled": True}


@pytest.fixture(scope="session")
def examples():
    return [ROOT / "examples" / name for name in ("a.txt", "b.txt", "c.txt")]


@pytest.fixture(scope="session")
def corpus():
    return ROOT / "examples/corpus.jsonl"


@pytest.fixture(scope="session")
def command():
    """Runs the command that the wheel installs, and returns what it prints."""

    def run(*arguments):
        program = Path(sys.executable).with_name("predalign")
        return subprocess.run([program, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


@pytest.fixture
def many_pairs(tmp_path, examples):
    """Writes a file of so many pairs. They share no sentence, since one that recurs is analysed only once."""

    def write(count):
        a, b = (path.read_text() for path in examples[:2])
        path = tmp_path / "pairs.jsonl"
        pairs = ({"a": a.replace(".", f" on day {n}."), "b": b.replace(".", f" on day {n}.")} for n in range(count))
        path.write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
        return path

    return write


@pytest.fixture(scope="session")
def tables():
    """Every table file of a mine folder, with its bytes."""
    return lambda folder: {path.relative_to(folder): path.read_bytes() for path in folder.glob("[!.]*/*")}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, downloads):
    """Each browser in turn. Firefox is the system's own, driven over WebDriver BiDi."""
    with sync_playwright() as playwright:
        if request.param == "chromium":
            path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
            yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM, downloads_path=downloads)
        elif path := shutil.which(os.environ.get("FIREFOX", "firefox-esr")):
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=QUIET_FIREFOX, downloads_path=downloads
            )
        else:
            pytest.skip("There is no firefox-esr. FIREFOX can name another.")


@pytest.fixture(scope="session")
def axe():
    """Lists the serious and critical faults of accessibility that axe-core finds in a page or frame."""
    source = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def faults(page):
        page.evaluate(source)
        found = page.evaluate("axe.run({iframes: false, resultTypes: ['violations']}).then(all => all.violations)")
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]]

    return faults


@pytest.fixture
def show(browser, tmp_path):
    """Opens a record's report, or a page. It must ask for nothing else, and raise no error."""
    path, faults, pages = tmp_path / "report.html", [], []

    def open_page(report, viewport=None, **context):
        if isinstance(report, dict):
            report = (Survey if "texts" in report else Comparison)(report).to_html()
        path.write_text(report, encoding="utf-8")
        page = browser.new_page(viewport=viewport or {"width": 1280, "height": 800}, **context)
        pages.append(page)
        page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or faults.append(request))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
