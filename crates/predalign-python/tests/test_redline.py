"""The redline of two versions: in real browsers, and as a Word file that other programs read."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import predalign
import pytest
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
LEASES = [Path(__file__).parents[3] / f"examples/lease-{age}.md" for age in ("old", "new")]
CLAUSES = [f"Guests in room {n} may use the garden." for n in range(120)]
# Between them, these have a move, a split, a merge, a new row and column, a link, markup, code and awkward characters.
REVISIONS = [
    [path.read_text(encoding="utf-8") for path in LEASES],
    [
        "# Rules\n\nBikes stay in the shed. Dogs stay on a lead.\n\nThe gate shuts at ten.\n\nIt opens at six.\n\n"
        "See [the map](https://example.org/a) for *all* paths.\n\nNo fires are lit on the common at any time.\n\n"
        "| Pitch | Price |\n| --- | --- |\n| Tent | 8 |\n| Van | 15 |\n\n"
        "```\nlimit = 4\nopen = true\n```\n\nAsk <Kim> & Lee.",
        "# Rules\n\nNo fires are lit on the common at any time.\n\nBikes stay in the shed.\n\nDogs stay on a lead.\n\n"
        "The gate shuts at ten. It opens at six.\n\nSee [the map](https://example.org/b) for **all** paths.\n\n"
        "| Pitch | Power | Price |\n| --- | --- | --- |\n| Tent | No | 9 |\n| Hut | Yes | 30 |\n\n"
        "```\nlimit = 6\nopen = true\n```\n\nAsk <Kim> & Zoë 🙂.",
    ],
    ["", "# New\n\nAll of this is new."],
    ["# Old\n\nAll of this is gone.", ""],
]


@pytest.fixture(scope="module")
def compare():
    return predalign.Aligner(compared_as="versions", effort="fast").diff


@pytest.fixture(scope="module")
def lease(compare):
    return compare(*REVISIONS[0]).to_dict()


@pytest.fixture(scope="module")
def long_revision(compare):
    """Every fortieth of many clauses has a ban in place of a right."""
    banned = [own if n % 40 != 20 else own.replace("may", "must not") for n, own in enumerate(CLAUSES)]
    return compare("\n\n".join(CLAUSES), "\n\n".join(banned)).to_dict()


def words(text):
    return re.findall(r"\w+", text)


def shown_text(side):
    """A side's text less its markup."""
    marks = {at for block in side["blocks"] for mark in block.get("marks", []) for at in range(*mark.values())}
    return "".join(" " if at in marks else char for at, char in enumerate(side["text"]))


def top(locator):
    return locator.evaluate("element => element.getBoundingClientRect().top")


@pytest.mark.parametrize("revision", REVISIONS, ids=["lease", "awkward", "added", "removed"])
@pytest.mark.parametrize("view", ["Inline", "Side by side"])
def test_every_edit_of_a_revision_is_visible_in_its_report(show, compare, revision, view):
    record = compare(*revision).to_dict()
    page = show(record)
    page.get_by_role("button", name=view).click()
    for side, tag in ((record["a"], "del"), (record["b"], "ins")):
        marked = iter(words(" ".join(page.locator(f".sheet {tag}:visible").all_inner_texts())))
        for sentence in side["sentences"]:
            whole = [shown_text(side)[sentence["start"] : sentence["end"]]]
            edits = [edit["here"]["text"] for edit in sentence.get("edits", []) if edit["here"]]
            for edit in whole if sentence["change"] in ("new", "moved") else edits:
                assert all(word in marked for word in words(edit)), edit


@pytest.mark.parametrize("revision", REVISIONS[:2], ids=["lease", "awkward"])
def test_side_by_side_each_column_is_its_whole_version_and_the_two_stay_level(show, compare, revision):
    record = compare(*revision).to_dict()
    page = show(record)
    page.get_by_role("button", name="Side by side").click()
    page.get_by_label("Unchanged").check()
    page.add_style_tag(content=".sheet small { display: none }")
    for side, column in ((record["a"], ".old"), (record["b"], ".new")):
        assert words(" ".join(page.locator(column).all_inner_texts())) == words(shown_text(side))
    tops = "all => all.map(own => own.getBoundingClientRect().top)"
    assert page.locator(".old").evaluate_all(tops) == page.locator(".new").evaluate_all(tops)


def test_what_matters_comes_first_with_its_reason_and_its_place(show, lease):
    page = show(lease)
    finding = page.locator(".findings li", has_text="Service charge")
    expect(finding).to_contain_text(re.compile(r"A different number\s+2\. Rent"))
    expect(finding.locator("del, ins")).to_contain_text(["240", "310"])
    assert top(finding) < top(page.locator(".sheet"))
    expect(page.locator(".findings")).not_to_contain_text("14 days")
    expect(page.locator(".sheet").get_by_role("heading", name="2. Rent")).to_be_visible()
    expect(page.locator(".sheet").get_by_role("cell", name="Service charge")).to_be_visible()


def test_substance_wording_and_form_differ_by_more_than_colour_and_the_last_two_can_be_hidden(show, lease):
    page = show(lease)
    look = "own => { const it = getComputedStyle(own); return `${it.fontWeight} ${it.textDecorationStyle}` }"
    removed = {
        name: page.locator(f"[data-matters={name}] .both del.{name}").first for name in ("substance", "wording", "form")
    }
    assert len({mark.evaluate(look) for mark in removed.values()}) == 3
    for name in ("wording", "form"):
        expect(removed[name]).to_be_visible()
        page.get_by_label(name).and_(page.locator("input")).uncheck()
        expect(removed[name]).to_be_hidden()
    expect(removed["substance"]).to_be_visible()


def test_the_outline_counts_each_section_s_changes_and_leads_to_it(show, lease):
    page = show(lease)
    expect(page.locator(".outline a", has_text="2. Rent").locator(".substance")).to_have_text("2")
    total = sum(map(int, page.locator(".outline .substance").all_text_contents()))
    expect(page.locator(".counts .substance b")).to_have_text(str(total))
    page.locator(".outline a", has_text="1. The unit").click()
    assert 0 < top(page.locator(".both h3", has_text="1. The unit")) < 200


def test_unchanged_stretches_fold_and_open_again(show, long_revision):
    page = show(long_revision)
    clause = page.locator(".both", has_text="room 5 may")
    expect(clause).to_be_hidden()
    page.get_by_role("button", name="Show 19 unchanged").first.click()
    expect(clause).to_be_visible()
    expect(page.locator(".both", has_text="room 30 ")).to_be_hidden()


def test_the_next_change_is_the_next_from_where_the_page_is_scrolled_to(show, long_revision):
    page = show(long_revision)
    page.get_by_label("Unchanged").check()
    page.locator(".both", has_text="room 30 ").evaluate("element => element.scrollIntoView()")
    for key, room in [("n", 60), ("n", 100), ("p", 60)]:
        page.keyboard.press(key)
        chosen = page.locator(".both", has=page.locator(".chosen"))
        expect(chosen).to_contain_text(f"room {room} ")
        assert 0 < top(chosen) < DESKTOP["height"]


def test_a_finding_leads_to_its_change_which_a_reload_keeps_and_back_leaves(show, long_revision):
    page = show(long_revision)
    page.get_by_label("Unchanged").check()
    page.locator(".findings li", has_text="room 60 ").dblclick()
    chosen = page.locator(".both", has=page.locator(".chosen"))
    expect(chosen).to_contain_text("room 60 ")
    place = top(chosen)
    page.reload()
    assert top(chosen) == pytest.approx(place, abs=2)
    page.evaluate("history.back()")
    expect(page.locator(".findings li").first).to_be_in_viewport()


def test_what_was_not_read_stands_beside_the_counts(show, lease):
    record = {**lease, "b": {**lease["b"], "unread": ["a picture on page 2"], "unread_checksum": "1"}}
    expect(show(record).locator("header")).to_contain_text("a picture on page 2")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_a_redline_fits_its_window_and_axe_finds_no_serious_fault(show, axe, compare, lease, viewport, scheme):
    for record, view in [(lease, "Inline"), (compare(*REVISIONS[1]).to_dict(), "Side by side")]:
        page = show(record, viewport, color_scheme=scheme)
        page.get_by_role("button", name=view).click()
        page.keyboard.press("n")
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def installed(program):
    return shutil.which(program) or pytest.skip(f"There is no {program}.")


def pandoc(path, changes, form="plain"):
    line = [installed("pandoc"), f"--track-changes={changes}", f"--to={form}", "--wrap=none", path]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.mark.parametrize("revision", REVISIONS, ids=["lease", "awkward", "added", "removed"])
def test_rejecting_every_tracked_change_gives_the_old_text_and_accepting_gives_the_new(compare, revision, tmp_path):
    comparison, path = compare(*revision), tmp_path / "changes.docx"
    path.write_bytes(comparison.to_docx())
    for name, changes in (("a", "reject"), ("b", "accept")):
        assert words(pandoc(path, changes)) == words(shown_text(comparison.to_dict()[name]))


def test_a_word_file_keeps_the_structure_and_has_a_comment_on_each_change_of_substance(command, tmp_path):
    command("diff", *LEASES, "--output", tmp_path / "changes.docx")
    document = pandoc(tmp_path / "changes.docx", "all", "json")
    assert {"Header", "Table", "BulletList"} <= {block["t"] for block in json.loads(document)["blocks"]}
    count = re.search(r"(\d+) changes of substance", command("diff", *LEASES))[1]
    assert document.count("comment-start") == int(count)
    assert "A different number (2. Rent" in pandoc(tmp_path / "changes.docx", "all", "markdown")


def test_libreoffice_opens_a_word_file_with_its_changes_and_comments(compare, tmp_path):
    (tmp_path / "changes.docx").write_bytes(compare(*REVISIONS[1]).to_docx())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        [installed("soffice"), profile, "--headless", "--convert-to", "fodt", "changes.docx"], cwd=tmp_path, check=True
    )
    opened = (tmp_path / "changes.fodt").read_text(encoding="utf-8")
    assert all(f"<{name}" in opened for name in ("text:insertion", "text:deletion", "office:annotation", "table:table"))


def test_reports_have_no_tracked_changes():
    with pytest.raises(predalign.OptionError, match="two versions"):
        predalign.align("Dogs bark.", "Dogs bark loudly.").to_docx()


def test_two_folders_give_the_records_that_the_command_writes(command, tmp_path):
    for name, text in {"old/a.md": "Rent is $80.", "new/a.md": "Rent is $90.", "new/b.txt": "Dogs may stay."}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = predalign.Aligner(effort="fast").diff_folders(tmp_path / "old", tmp_path / "new")
    assert [own.id for own in found] == ["a.md", "b.txt"]
    written = command("diff", tmp_path / "old", tmp_path / "new", "--effort=fast", "--format=jsonl")
    assert [own.to_json() for own in found] == written.splitlines()
