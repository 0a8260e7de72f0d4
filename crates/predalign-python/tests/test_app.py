"""The web app of `predalign serve`, in real browsers."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
FOUR, NINE = "The crash injured four passengers.", "The crash injured nine passengers."
# Only so that a broken app fails a test, where it would otherwise hang it.
PATIENCE_MS = 300_000


@pytest.fixture(scope="module")
def address():
    line = [Path(sys.executable).with_name("predalign"), "serve", "--port=0", "--max-record-mb=1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1]
        server.kill()


@pytest.fixture
def app(browser, address):
    """Opens the app. It must ask nobody else for anything, and raise no error."""
    faults, pages = [], []

    def open_page(**context):
        page = browser.new_page(**context)
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert [fault for fault in faults if not str(fault).startswith("data:")] == []


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def report(page):
    expect(page.get_by_role("link", name="Save report")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator("#status")).to_have_text("The report is below.", timeout=PATIENCE_MS)
    frame = page.frame_locator("iframe")
    expect(frame.locator("h1")).to_be_visible(timeout=PATIENCE_MS)
    return frame.locator("body")


def saved(page, name, downloads):
    """What a link saves. Firefox does not tell Playwright of such a download, so this watches the folder."""
    earlier, deadline = set(downloads.iterdir()), time.monotonic() + PATIENCE_MS / 1000
    page.get_by_role("link", name=name).click()
    while time.monotonic() < deadline:
        page.wait_for_timeout(100)
        for path in set(downloads.iterdir()) - earlier:
            if path.suffix not in (".part", ".crdownload") and (text := path.read_text(encoding="utf-8")):
                return text
    return None


def drop(page, target, files):
    script = """(target, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    }"""
    target.evaluate(script, files)


def watch_requests(page):
    """Keeps the body of each request in `sent`, and holds it back while `held` is a promise that has not ended."""
    script = """() => {
        const send = fetch;
        window.sent = [];
        window.fetch = async (address, options) => (sent.push(options.body), await window.held, send(address, options));
    }"""
    page.evaluate(script)


def filled(app, **context):
    page = app(**context)
    box(page, "Text A").fill(FOUR)
    box(page, "Text B").fill(NINE)
    return page


def texts(page):
    return page.locator("textarea").evaluate_all("all => all.map(own => own.value.trim())")


@pytest.mark.parametrize(("viewport", "scheme", "mode"), [(DESKTOP, "light", "Compare"), (PHONE, "dark", "Check")])
def test_an_example_is_one_click_away_and_the_page_is_accessible(app, axe, viewport, scheme, mode):
    page = app(viewport=viewport, color_scheme=scheme)
    page.get_by_role("radio", name=mode).check()
    assert axe(page) == []
    press(page, "Try an example")
    expect(report(page)).to_contain_text("14 days" if mode == "Compare" else "brewery")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_the_keyboard_alone_runs_changes_and_runs_again(app):
    page = app()
    box(page, "Text A").focus()
    page.keyboard.type(FOUR)
    for key in ("Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type(NINE)
    page.keyboard.press("Control+Enter")
    expect(report(page)).to_contain_text("nine passengers")
    for key in ("Tab", "Enter", "End"):
        page.keyboard.press(key)
    page.keyboard.type(" A heron watched.")
    expect(box(page, "Text A")).to_have_value(f"{FOUR} A heron watched.")
    expect(page.locator("#notice")).to_contain_text("have changed")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#notice")).to_be_empty(timeout=PATIENCE_MS)
    expect(report(page)).to_contain_text("A heron watched.")


def test_what_is_saved_is_what_the_command_writes(app, command, downloads, tmp_path):
    page, path = app(), tmp_path / "pair.jsonl"
    path.write_text(json.dumps({"a": FOUR, "b": NINE}))
    box(page, "Text A").fill(FOUR)
    box(page, "Text B").fill(NINE)
    page.get_by_label("Effort").select_option("fast")
    press(page, "Compare")
    report(page)
    assert saved(page, "Save JSON", downloads) == command("diff", "--pairs", path, "--effort=fast")
    assert saved(page, "Save report", downloads) == command("diff", "--pairs", path, "--effort=fast", "--format=html")


def test_files_that_are_dropped_on_a_source_all_become_sources_of_a_text_that_waits(app):
    page = app()
    page.get_by_role("radio", name="Check").check()
    box(page, "Text to check").fill("A draft.")
    drop(page, box(page, "Source"), {"one.md": "A **ferry** sank.", "two.txt": FOUR})
    expect(box(page, "Source 2")).to_have_value(FOUR)
    assert box(page, "Source 1").input_value().strip() == "A ferry sank."
    page.locator("input[type=file]").last.set_input_files({"name": "b.txt", "mimeType": "", "buffer": NINE.encode()})
    expect(box(page, "Text to check")).to_have_value(NINE)
    page.get_by_label("Question").fill("How many were hurt?")
    watch_requests(page)
    press(page, "Check")
    expect(report(page)).to_contain_text("two.txt")
    assert json.loads(page.evaluate("sent.at(-1)"))["question"] == "How many were hurt?"


def test_an_empty_text_and_a_file_that_cannot_be_read_are_named(app):
    page = app()
    box(page, "Text A").fill(FOUR)
    press(page, "Compare")
    expect(page.get_by_role("alert")).to_contain_text("“Text B” is empty")
    expect(box(page, "Text B")).to_be_focused()
    drop(page, box(page, "Text A"), {"photo.gif": "GIF89a\1\0\1\0\0\0\0"})
    expect(page.get_by_role("alert")).to_contain_text("photo.gif: is a picture")
    expect(box(page, "Text A")).to_have_value(FOUR)
    box(page, "Text B").fill(NINE)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_file_past_the_limit_is_named(app):
    page = app()
    drop(page, box(page, "Text A"), {"atlas.pdf": "x" * 1_100_000})
    expect(page.get_by_role("alert")).to_contain_text("atlas.pdf: is larger than the limit", timeout=PATIENCE_MS)


def test_the_browser_asks_before_typed_texts_are_lost_and_nothing_is_stored(app):
    leaving = "() => !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not app().evaluate(leaving)
    page = filled(app)
    assert page.evaluate(leaving)
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0


def test_a_drop_on_a_text_and_a_removal_can_be_undone(app):
    page = filled(app)
    drop(page, box(page, "Text A"), {"note.txt": "A heron watched."})
    expect(box(page, "Text A")).to_have_value("A heron watched.")
    press(page, "Add a text")
    page.get_by_role("button", name="Remove").nth(1).click()
    assert texts(page) == ["A heron watched.", ""]
    press(page, "Undo")
    assert texts(page) == ["A heron watched.", NINE, ""]
    press(page, "Undo")
    assert texts(page) == [FOUR, NINE]


def test_two_files_fill_two_full_boxes_with_the_old_one_first(app):
    page = filled(app)
    drop(page, box(page, "Text B"), {"terms-new.txt": "Rent is $90.", "terms-old.txt": "Rent is $80."})
    expect(box(page, "Text B")).to_have_value("Rent is $90.")
    assert texts(page) == ["Rent is $80.", "Rent is $90."]


def test_a_source_and_a_summary_that_are_dropped_together_take_their_own_boxes(app):
    page = app()
    page.get_by_role("radio", name="Check").check()
    drop(page, box(page, "Source"), {"summary.txt": NINE, "article.txt": f"A ferry sank. {FOUR}"})
    expect(box(page, "Text to check")).to_have_value(NINE)
    assert texts(page) == [f"A ferry sank. {FOUR}", NINE]


def test_files_that_are_dropped_on_the_report_fill_the_boxes(app):
    page = filled(app)
    press(page, "Compare")
    drop(page, report(page), {"1.txt": "Rent is $80.", "2.txt": "Rent is $90."})
    expect(box(page, "Text B")).to_have_value("Rent is $90.")


def test_nothing_runs_when_a_file_that_is_still_being_read_turns_out_unreadable(app):
    page = filled(app)
    watch_requests(page)
    page.evaluate("() => { window.held = new Promise((release) => (window.release = release)); }")
    drop(page, box(page, "Text A"), {"photo.png": "\0\0\0\rIHDR"})
    press(page, "Compare")
    page.evaluate("release()")
    expect(page.get_by_role("alert")).to_contain_text("photo.png: ")
    assert page.evaluate("sent.length") == 1


def test_a_double_tap_on_a_phone_starts_one_run(app):
    page = filled(app, viewport=PHONE)
    watch_requests(page)
    page.evaluate("() => { window.held = new Promise(() => {}); }")
    button = page.get_by_role("button", name="Compare", exact=True)
    button.dblclick(position={"x": button.bounding_box()["width"] - 10, "y": 10})
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert page.evaluate("sent.length") == 1


def test_after_a_run_n_goes_to_the_next_change(app):
    page = filled(app)
    press(page, "Compare")
    body = report(page)
    page.keyboard.press("n")
    expect(body.locator(".chosen").first).to_contain_text("four")


def test_paper_gets_the_whole_report(app, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium can be told to print.")
    page, rules = app(), "".join(f"Room {n} is free.\n\n" for n in range(150))
    box(page, "Text A").fill(rules + FOUR)
    box(page, "Text B").fill(rules + NINE)
    press(page, "Compare")
    report(page)
    # The 150 paragraphs, though folded on the screen, take this many pages at the least.
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) >= 4


def test_a_file_is_compared_with_its_blocks_and_unread_parts_until_it_is_edited(app, command, downloads, tmp_path):
    page, paths = app(), [tmp_path / "old.html", tmp_path / "new.html"]
    for path, text in zip(paths, (FOUR, NINE), strict=True):
        path.write_text(f"<h1>The ferry</h1><ul><li>{text}</li></ul><p><img src='{path.stem}.png'>It sank.</p>")
    page.locator("input[type=file]").first.set_input_files(paths)
    press(page, "Compare")
    report(page)
    record, wanted = (
        json.loads(saved(page, "Save JSON", downloads)),
        json.loads(command("diff", *paths, "--format=json")),
    )
    assert record["b"]["unread"] and all(record["b"][name] == wanted["b"][name] for name in ("blocks", "unread"))
    expect(page.get_by_role("link", name="Save for Word")).to_be_visible()
    box(page, "Text B").press_sequentially("Sadly. ")
    press(page, "Compare")
    expect(page.locator("#notice")).to_be_empty(timeout=PATIENCE_MS)
    expect(report(page)).to_contain_text("Sadly.")


def test_controls_in_a_file_s_name_are_spelled_out(app):
    page = app()
    drop(page, box(page, "Text A"), {"a\u202etxt.txt": FOUR})
    expect(page.locator(".name").first).to_have_text(r"a\u{202e}txt.txt")


def test_a_run_shows_progress_and_can_be_stopped(app):
    page = app()
    # The request is never answered, so the run lasts until it is stopped.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    press(page, "Try an example")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.locator("#status")).to_have_text("Stopped.")


def test_markup_in_a_text_or_a_name_stays_text_and_the_report_is_kept_apart(app):
    page, markup = app(), "<img src=x id=planted>"
    drop(page, box(page, "Text A"), {f"{markup}.txt": f"Kim wrote {markup} twice.", "b.txt": FOUR, "c.txt": NINE})
    expect(box(page, "Text C")).to_have_value(NINE)
    press(page, "Compare")
    body = report(page)
    expect(body).to_contain_text(f"Kim wrote {markup} twice.")
    assert page.locator("#planted").count() + body.locator("#planted").count() == 0
    assert body.evaluate("() => origin") == "null"
