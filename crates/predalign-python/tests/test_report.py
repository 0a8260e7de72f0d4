"""The HTML report, in real Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")), args=QUIET
        )


@pytest.fixture
def report(browser, command, tmp_path):
    """Opens the page that a command writes. It must ask for nothing else, and raise no error."""
    path, faults = tmp_path / "report.html", []

    def open_page(*arguments, **context):
        command(*arguments, "--output", path)
        page = browser.new_page(**context)
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        return page

    yield open_page
    assert faults == []


def event(page, text, word):
    return page.locator("article").nth(text).get_by_role("button", name=word).first


@pytest.mark.parametrize("action", ["hover", "click", "focus"])
def test_an_event_brings_its_counterpart_into_view_with_a_card(report, examples, tmp_path, action):
    padded = tmp_path / "b.txt"
    padded.write_text("Weather\n\n" * 80 + examples[1].read_text())
    page = report("align", examples[0], padded)
    expect(event(page, 1, "sold")).not_to_be_in_viewport()
    getattr(event(page, 0, "bought"), action)()
    expect(event(page, 1, "sold")).to_be_in_viewport()
    for words in ("bought / sold", "buyer", "Northsound Lines", "score"):
        expect(page.locator(".card")).to_contain_text(words)


def test_conflicts_lead_and_the_score_filter_spares_them(report, examples):
    page = report("align", *examples[:2])
    expect(page.locator(".conflicts")).to_contain_text("Nine")
    page.locator("input[type=range]").fill("1")
    expect(page.locator(".text .shared:not(.weak)")).to_have_count(0)
    expect(page.locator(".text .conflict.weak")).to_have_count(0)
    assert page.locator(".text .shared.weak").count() > 10


def test_kinds_differ_by_more_than_colour_and_dark_mode_is_dark(report, examples):
    page = report("align", *examples[:2], color_scheme="dark")
    styles = {
        page.locator(f".text .{kind}").first.evaluate("mark => getComputedStyle(mark).textDecorationStyle")
        for kind in ("shared", "conflict", "only")
    }
    assert len(styles) == 3
    assert max(map(int, page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)"))) < 64


@pytest.mark.parametrize("count", [2, 3])
def test_nothing_overflows_a_phone(report, examples, count):
    page = report("align", *examples[:count], viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_three_texts_get_a_table_of_events_by_source(report, examples):
    page = report("align", *examples)
    expect(page.locator(".events thead th")).to_have_count(4)
    expect(page.locator(".events tbody tr").first).to_contain_text("Nine")


def test_markup_in_texts_and_ids_stays_text(report, tmp_path):
    attack = "Kim wrote </script></template><img src=x onerror=\"document.title='lost'\"> & left."
    (tmp_path / "pairs.jsonl").write_text(
        (json.dumps({"id": attack, "a": {"text": attack, "title": attack}, "b": attack}) + "\n") * 2
    )
    page = report("align", "--pairs", tmp_path / "pairs.jsonl")
    page.get_by_role("link", name="Kim wrote").first.click()
    event(page, 0, "wrote").click()
    assert page.locator(".text").first.text_content() == attack
    assert page.locator("img").count() == 0 and page.title() == "predalign report"


def test_a_mine_folder_is_browsed_through_an_index(report, command, corpus, tmp_path):
    command("mine", corpus, "--out", tmp_path / "mined")
    page = report("browse", tmp_path / "mined")
    page.get_by_label("Find").fill("bakery")
    expect(page.locator("#index tbody tr:visible")).to_have_count(1)
    page.locator("#index tbody tr:visible a").click()
    expect(page.locator(".pair:visible .text").first).to_contain_text("bakery")
    page.get_by_role("link", name="All pairs").click()
    expect(page.locator(".pair:visible")).to_have_count(0)
