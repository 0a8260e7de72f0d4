"""The HTML report, in real browsers. Most records here have given verdicts, so that no test depends on a model's."""

import html
import json
import re

import pytest
from playwright.sync_api import expect
from predalign import Comparison

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


def side(name, sentences):
    """A text with a paragraph for each sentence. [Brackets] mark the words that are lacking, or that differ."""
    text, records = "", []
    for words, fields in sentences:
        start, plain = len(text), re.sub(r"[][]", "", words)
        marks = [
            {"start": start + found.start(), "end": start + found.end() - 2, "text": found[1]}
            for found in re.finditer(r"\[(.*?)\]", words)
        ]
        records.append({"start": start, "end": start + len(plain), "weight": 0.5, "lacking": marks, **fields})
        text += plain + "\n\n"
    return {"id": name, "text": text, "sentences": records, "predicates": []}


def judged(a, b, is_check=False):
    """A record of two texts. A conflict's marked words differ from those of its evidence."""
    a, b = side("a.txt", a), side("b.txt", b)
    conflicts = [(own, other) for text, other in ((a, b), (b, a)) for own in text["sentences"] if is_conflict(own)]
    for own, other in conflicts:
        there = other["sentences"][own["evidence"][0]]["lacking"][0]
        own["differences"] = [{"kind": "number", "here": own["lacking"][0], "there": there}]
    counts = dict.fromkeys(["supported", "partial", "unsupported", "conflict"], 0)
    summary = dict.fromkeys(["agree", "conflict", "a_only", "b_only"], 0)
    summary["verdicts"] = {"a": None if is_check else counts, "b": counts}
    empty = {"links": [], "events": [], "conflicts": []}
    return {"version": 1, "id": 1, "method": "learned", "a": a, "b": b, "summary": summary, **empty}


def is_conflict(sentence):
    return sentence.get("verdict") == "conflict"


def verdict(name, *evidence, **fields):
    return {"verdict": name, "evidence": evidence, **fields}


def ferry(padding=60):
    """B has its evidence after so many shared sentences, and A has eight omissions of rising weight."""
    a = [
        ("A ferry ran aground.", verdict("supported", padding)),
        ("The crash injured [four] passengers.", verdict("conflict", padding + 1)),
        *[(f"Detail {n} is known.", verdict("unsupported", weight=n / 10)) for n in range(1, 9)],
        ("Sign up for our newsletter.", {"boilerplate": True}),
    ]
    b = [
        *[(f"The ferry was aground at minute {n}.", verdict("supported", 0)) for n in range(padding)],
        ("A ferry hit a reef [in thick fog].", verdict("partial", 0)),
        ("[Nine] passengers were hurt.", verdict("conflict", 1)),
    ]
    return judged(a, b)


def refunds():
    source = [("Refunds take [30] days.", {}), ("Shipping is free.", {})]
    text = [
        ("Delivery costs nothing.", verdict("supported", 1)),
        ("Gift cards never expire.", verdict("unsupported")),
        ("Refunds take [60] days.", verdict("conflict", 0)),
    ]
    record = judged(source, text, is_check=True)
    places = zip(["terms.txt", "faq.txt"], record["a"]["sentences"], strict=True)
    record["a"]["parts"] = [{"id": name, "start": at["start"], "end": at["end"]} for name, at in places]
    return record


def without_verdicts(record):
    """The record as release 1 wrote it."""
    del record["summary"]["verdicts"]
    for own in (record["a"], record["b"]):
        own["sentences"] = [{"start": sentence["start"], "end": sentence["end"]} for sentence in own["sentences"]]
    return record


@pytest.fixture(scope="module")
def aligned(command, examples):
    """Returns the record of the first two examples."""
    record = command("align", *examples[:2], "--explain", "--format", "jsonl")
    return lambda: json.loads(record)


@pytest.fixture(scope="module")
def five_texts(command, examples, tmp_path_factory):
    copies = [tmp_path_factory.mktemp("texts") / f"a-long-name-for-the-{n}th-source.txt" for n in (4, 5)]
    for copy, example in zip(copies, examples, strict=False):
        copy.write_text(example.read_text())
    return command("align", *examples, *copies, "--format", "html")


@pytest.fixture(scope="module")
def browsed(command, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browse") / "harbour-news"
    command("mine", corpus, "--out", folder)
    return command("browse", folder)


def sentence(page, words):
    return page.locator(".text .s", has_text=words)


def top(locator):
    return locator.evaluate("element => element.getBoundingClientRect().top")


def scroll_offsets(page):
    return page.evaluate("[scrollY, ...[...document.querySelectorAll('.scroll')].map(pane => pane.scrollTop)]")


def test_it_opens_with_the_counts_the_conflicts_and_the_weightiest_omissions(show):
    page = show(ferry())
    expect(page.locator(".counts li")).to_contain_text(["1 conflict", "8 only in A", "0 only in B", "1 partly"])
    expect(page.locator(".conflicts mark")).to_have_text(["four", "Nine"])
    omissions = page.locator(".omissions").first.locator("li:visible")
    expect(omissions).to_contain_text([f"Detail {n}" for n in (8, 7, 6, 5, 4)])
    assert top(omissions.last) < DESKTOP["height"]
    page.get_by_role("button", name="Show 3 more").click()
    expect(omissions).to_have_count(8)


@pytest.mark.parametrize(
    ("chosen", "evidence"), [("injured four", "Nine passengers"), ("in thick fog", "A ferry ran aground")]
)
def test_choosing_a_sentence_brings_its_evidence_level_with_it_even_at_an_end_of_the_text(show, chosen, evidence):
    page = show(ferry())
    sentence(page, chosen).click()
    assert top(sentence(page, evidence)) == pytest.approx(top(sentence(page, chosen)), abs=2)
    expect(page.locator(".card .quote")).to_contain_text([chosen, evidence])


def test_the_pointer_scrolls_nothing_and_back_undoes_a_click(show):
    page = show(ferry())
    page.get_by_label("Events").check()
    sentence(page, "injured four").scroll_into_view_if_needed()
    before = pytest.approx(scroll_offsets(page), abs=1)
    sentence(page, "injured four").hover()
    assert scroll_offsets(page) == before
    sentence(page, "injured four").click()
    assert scroll_offsets(page) != before
    page.get_by_role("button", name="Back").click()
    assert scroll_offsets(page) == before


def test_a_finding_leads_to_its_sentence_and_back_to_the_list(show):
    page = show(ferry())
    page.locator(".conflicts").get_by_role("link", name="B62").click()
    expect(page.locator(".chosen")).to_have_text("Nine passengers were hurt.")
    assert 0 < top(page.locator(".chosen")) < DESKTOP["height"]
    page.keyboard.press("b")
    expect(page.locator(".conflicts").get_by_role("link", name="B62")).to_be_focused()
    assert scroll_offsets(page) == [0, 0, 0]


def test_the_browser_s_back_returns_to_the_list_and_a_reload_keeps_the_place(show):
    page = show(ferry())
    page.locator(".conflicts").get_by_role("link", name="B62").click()
    place = pytest.approx(scroll_offsets(page), abs=2)
    page.reload()
    expect(page.locator(".chosen")).to_have_text("Nine passengers were hurt.")
    assert scroll_offsets(page) == place
    page.evaluate("history.back()")
    expect(page.locator(".chosen")).to_have_count(0)
    assert scroll_offsets(page) == [0, 0, 0]


def test_a_double_click_on_a_finding_chooses_that_finding(show):
    page = show(ferry())
    page.locator(".omissions .quote", has_text="Detail 5").dblclick()
    expect(page.locator(".chosen")).to_have_text("Detail 5 is known.")


def test_the_next_change_is_the_next_from_where_the_text_is_scrolled_to(show):
    lines = [(f"Sentence {n} is here.", verdict("supported" if n % 50 else "unsupported", n)) for n in range(200)]
    page = show(judged(lines, lines))
    sentence(page, "Sentence 110 ").last.evaluate("element => element.scrollIntoView()")
    page.get_by_role("button", name="Next change").click()
    expect(page.locator("article").last.locator(".chosen")).to_contain_text("Sentence 150 ")


def test_a_walk_through_the_changes_meets_a_conflict_once(show):
    page, met = show(ferry()), []
    for _ in range(11):
        page.keyboard.press("n")
        met.append(page.locator(".chosen").text_content())
    assert len(set(met)) == 10 and met[0] == met[-1] and "Nine passengers were hurt." not in met


def test_a_finding_of_more_detail_shows_the_sentence_that_lacks_it(show):
    expect(show(ferry()).locator(".details .quote")).to_contain_text(["in thick fog", "A ferry ran aground."])


def test_reports_show_their_headings_lists_and_tables(show, command, tmp_path):
    text = "# Prices\n\n- Dogs are **welcome**.\n\n| Room | Price |\n| --- | --- |\n| Attic | $40 |\n"
    (tmp_path / "pair.jsonl").write_text(json.dumps({"a": text, "b": "The attic costs $40."}))
    page = show(command("align", "--pairs", tmp_path / "pair.jsonl", "--format", "html"))
    expect(page.locator(".text").get_by_role("heading")).to_have_text("Prices")
    expect(page.locator(".text .bullet")).to_have_text("Dogs are welcome.")
    page.locator(".text").get_by_role("cell", name="Attic").click()
    expect(page.locator(".card .quote").first).to_contain_text("Attic | $40")


def test_controls_in_a_text_or_a_name_are_spelled_out(show, command, tmp_path):
    text = "The fee is \u202e19\u202c dollars\x1b[2J."
    (tmp_path / "pair.jsonl").write_text(json.dumps({"a": {"id": "a\u202etxt.exe", "text": text}, "b": text}))
    page = show(command("align", "--pairs", tmp_path / "pair.jsonl", "--format", "html"))
    page.locator(".text .s").first.click()
    assert not set(page.content()) & set("\u202e\u202c\x1b")
    expect(page.locator(".names")).to_contain_text(r"a\u{202e}txt.exe")
    expect(page.locator(".card")).to_contain_text(r"dollars\u{1b}[2J")


def test_each_mention_of_an_event_shows_its_own_link_with_both_sentences(show, aligned):
    record = aligned()
    words = {name: {own["text"]: at for at, own in enumerate(record[name]["predicates"])} for name in "ab"}
    ends = [(words["a"]["bought"], words["b"]["sold"]), (words["a"]["seized"], words["b"]["confiscated"])]
    record["links"] = [link for link in record["links"] if (link["a"], link["b"]) in ends]
    record["events"], record["conflicts"] = [{"a": [a for a, _ in ends], "b": [b for _, b in ends]}], []
    page = show(record)
    page.get_by_label("Events").check()
    for word, partner, role in [("seized", "confiscated", "recorder"), ("bought", "sold", "buyer")]:
        page.locator(".text [data-word]", has_text=word).click()
        expect(page.locator(".card h3")).to_have_text(f"{word} ↔ {partner}")
        expect(page.locator(".card .quote")).to_contain_text([word, partner])
        expect(page.locator(".card table")).to_contain_text([role, "normalised"])
        marked = page.locator(".text .active")
        expect(marked).to_have_text([word, partner])
        assert top(marked.first) == pytest.approx(top(marked.last), abs=2)


def test_roles_and_fragments_lie_one_step_below_a_sentence(show, command, examples):
    page = show(command("align", *examples[:2], "--format", "html"))
    assert "ARG" not in page.locator("main").inner_text()
    sentence(page, "Inspectors have seized").dispatch_event("click")
    expect(page.locator(".card")).to_contain_text("In other words")
    page.locator(".card").get_by_role("button", name="seized ↔ confiscated").click()
    expect(page.locator(".card table")).to_contain_text("ARG0")


def test_counts_lists_and_bars_follow_the_least_weight_which_spares_conflicts(show):
    page = show(ferry())
    page.get_by_label("Least weight").fill("0.7")
    expect(page.locator(".counts li")).to_contain_text(["1 conflict", "2 only in A", "0 only in B", "0 partly"])
    expect(page.locator(".omissions li:visible")).to_contain_text(["Detail 8", "Detail 7"])
    expect(page.locator(".list li:visible")).to_have_count(3)
    expect(page.locator(".bar").first.locator("i")).to_have_count(3)


def test_a_record_of_release_1_opens_on_its_events_whose_counts_and_lists_follow_the_least_score(show, aligned):
    record = without_verdicts(aligned())
    record["conflicts"] = []
    for link in record["links"]:
        link["score"] = 0.9 if record["a"]["predicates"][link["a"]]["text"] == "bought" else 0.5
    shared = sum(bool(event["a"] and event["b"]) for event in record["events"])
    in_a = sum(bool(event["a"]) for event in record["events"])
    page = show(record)
    expect(page.locator(".counts li")).to_contain_text([f"{shared} shared events", f"{in_a - shared} only in A"])
    page.get_by_label("Least link score").fill("0.8")
    expect(page.locator(".counts li")).to_contain_text(["= 1 shared event", f"{in_a - 1} only in A"])
    expect(page.locator(".event-lists button", has_text="↔")).to_have_text(["bought ↔ sold"])
    expect(page.locator(".text .linked")).to_have_count(2)


def test_the_keyboard_has_few_tab_stops_and_keys_for_the_changes(show):
    page = show(ferry())
    stops = "[...document.querySelectorAll('main *')].filter(own => own.tabIndex >= 0 && own.offsetParent).length"
    assert page.evaluate(stops) <= 12
    for key, words in [("n", "injured four"), ("n", "Detail 1"), ("p", "injured four"), ("p", "thick fog")]:
        page.keyboard.press(key)
        expect(page.locator(".chosen")).to_contain_text(words)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chosen")).to_contain_text("Nine passengers")
    page.locator(".omissions a").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".chosen")).to_contain_text("Detail 7")


def test_a_click_on_the_bar_goes_to_the_nearest_change(show):
    page = show(ferry())
    page.locator(".bar").last.click()
    expect(page.locator(".chosen")).to_contain_text("thick fog")


def test_changes_have_signs_and_underlines_and_boilerplate_is_dimmed_but_not_struck(show):
    page = show(ferry())

    def style(selector, name, part=None):
        element = page.locator(f".text {selector}").first
        return element.evaluate("(own, [name, part]) => getComputedStyle(own, part)[name]", [name, part])

    signs = page.locator(".text [data-sign]").evaluate_all("all => all.map(own => own.dataset.sign)")
    assert set(signs) == {"≠", "+", "±"} and style(".conflict", "content", "::before") != "none"
    assert style(".lacking", "textDecorationStyle") != style(".differing", "textDecorationStyle")
    assert style(".boilerplate", "textDecorationLine") == "none"
    assert style(".boilerplate", "color") != style(".supported", "color")


def test_a_check_names_each_source_and_leads_from_it_back_to_the_text(show):
    page = show(refunds())
    expect(page.locator(".counts li")).to_contain_text(["1 conflict", "1 not in the source", "0 partly", "1 supported"])
    expect(page.locator(".conflicts .quote")).to_contain_text(["60", "terms.txt"])
    expect(page.locator(".text h4")).to_have_text(["terms.txt", "faq.txt"])
    sentence(page, "Shipping is free").click()
    expect(page.locator(".card .quote")).to_contain_text(["Shipping is free", "Delivery costs nothing"])


def test_a_phone_shows_one_text_at_a_time_with_the_evidence_on_the_card(show):
    page = show(ferry(), PHONE)
    sentence(page, "injured four").click()
    expect(page.locator("article:visible")).to_have_count(1)
    page.locator(".card .quote", has_text="Nine passengers").click()
    expect(page.locator("article:visible .chosen")).to_have_text("Nine passengers were hurt.")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_five_texts_get_rows_that_read_as_claims_with_each_source_s_value(show, five_texts, viewport):
    page = show(five_texts, viewport)
    row = page.locator(".claims tbody tr", has_text="The crash injured four passengers.").first
    expect(row.locator("td")).to_contain_text(["four", "Nine", "Four", "four", "Nine"])
    assert row.locator("th").bounding_box()["width"] > 280
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    row.locator("td").last.click()
    expect(page.locator("article:visible .chosen")).to_contain_text("Nine passengers")


def test_print_has_every_finding_and_then_all_of_each_text(show, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium can be told to use a page's print styles.")
    page = show(ferry(), PHONE, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator(".list li:visible")).to_have_count(10)
    parts = [page.locator(".conflicts"), page.locator(".omissions li").last]
    parts += [sentence(page, words) for words in ("ferry ran aground", "newsletter", "minute 0", "Nine passengers")]
    tops = [top(part) for part in parts]
    assert tops == sorted(set(tops))
    assert page.locator(".scroll").evaluate_all("all => all.every(own => own.scrollHeight <= own.clientHeight)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_texts_of_fifty_thousand_words_open_and_their_last_change_is_one_key_away(show):
    lines = [
        (f"Sentence {n} {'goes on ' * 9}here.", verdict("partial" if n % 2 else "supported", n)) for n in range(2400)
    ]
    page = show(judged(lines, lines))
    page.keyboard.press("p")
    expect(page.locator("article").last.locator(".chosen")).to_contain_text("Sentence 2399 ")
    assert top(page.locator(".evidence")) == pytest.approx(top(page.locator(".chosen")), abs=2)


def test_markup_in_texts_and_ids_stays_text(show, command, tmp_path):
    attack = "Kim wrote </script><!--<img src=x onerror=\"document.title='lost'\"> & left."
    pair = {"id": attack, "a": {"text": attack, "title": attack}, "b": attack}
    (tmp_path / "pairs.jsonl").write_text((json.dumps(pair) + "\n") * 2)
    page = show(command("align", "--pairs", tmp_path / "pairs.jsonl", "--format", "html"))
    page.get_by_role("link", name="Kim wrote").first.click()
    page.locator(".current").get_by_label("Events").check()
    page.locator(".current [data-word]", has_text="wrote").first.click()
    expect(page.locator(".current .card")).to_contain_text("</script>")
    assert page.locator(".text").first.text_content().strip() == attack
    assert page.locator("img").count() == 0 and page.title().startswith(attack)


def test_the_report_works_in_a_sandboxed_frame_as_in_a_notebook(show):
    report = html.escape(Comparison(ferry()).to_html())
    page = show(
        f'<meta charset="utf-8"><iframe sandbox="allow-scripts" width="1100" height="700" srcdoc="{report}"></iframe>'
    )
    frame = page.frame_locator("iframe")
    frame.locator(".conflicts a").first.click()
    expect(frame.locator(".card")).to_contain_text("Nine passengers")


def test_the_index_has_a_title_links_counts_and_keeps_its_filter(show, browsed):
    page = show(browsed)
    assert "harbour-news" in page.title()
    page.get_by_label("Find").fill("bakery")
    rows = page.locator("#index tbody tr:visible")
    expect(rows).to_have_count(1)
    counts = rows.locator(".number b").all_text_contents()
    for leave in (page.go_back, page.get_by_role("link", name="All pairs").click):
        page.get_by_role("link", name="bakery").click()
        expect(page.locator(".pair:visible .text").first).to_contain_text("bakery")
        expect(page.locator(".pair:visible .counts b")).to_have_text([count.lstrip("≠ ") for count in counts])
        leave()
        expect(rows).to_have_count(1)
    page.reload()
    expect(page.get_by_label("Find")).to_have_value("bakery")
    expect(rows).to_have_count(1)


def test_a_pair_has_the_same_number_in_the_index_and_on_its_page(show, browsed):
    page = show(browsed)
    row = page.locator("#index tbody tr").nth(1)
    number = row.locator("td").first.text_content()
    row.get_by_role("link").click()
    expect(page.locator(".current .up")).to_contain_text(f"Pair {number}")


def test_the_index_sorts_by_a_column_in_both_directions(show, browsed):
    page = show(browsed)
    for is_descending in (True, False):
        page.get_by_role("button", name="Only in A").click()
        cells = page.locator("#index td.number", has_text="only in A")
        counts = [int(count) for count in cells.locator("b").all_text_contents()]
        assert counts == sorted(counts, reverse=is_descending) and len(set(counts)) > 1


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_every_kind_of_page_fits_its_window_and_axe_finds_no_serious_fault(
    show, browser, axe, aligned, five_texts, browsed, viewport, scheme
):
    # Only Chromium can be told to prefer the dark.
    is_dark = scheme == "dark" and browser.browser_type.name == "chromium"
    for report, keys in [(ferry(3), "n"), (refunds(), "n"), (aligned(), "ne"), (five_texts, "n"), (browsed, "")]:
        page = show(report, viewport, color_scheme=scheme)
        for key in keys:
            page.keyboard.press(key)
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        red = page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
        assert (red < 64) == is_dark
