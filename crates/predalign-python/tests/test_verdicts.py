import json
from pathlib import Path

import numpy as np
import predalign
import pytest
from predalign.ray import AlignBatch

SOURCE = "The crash injured four passengers. The ferry was towed to the harbour."
CHANGED = "The crash injured nine passengers. The ferry was towed to the harbour."
ADDED = "The ferry was towed to the harbour. A bakery in Oslo won a prize for its bread."


@pytest.mark.parametrize(("name", "source"), [("diff", SOURCE), ("check", [SOURCE, {"id": "x", "text": ADDED}])])
@pytest.mark.parametrize("effort", [None, "fast"])
def test_results_equal_the_commands(command, tmp_path, name, source, effort):
    path = tmp_path / "pairs.jsonl"
    path.write_text(json.dumps({"a": source, "b": CHANGED}))
    wanted = command(name, "--pairs", path, *(["--effort", effort] if effort else [])).strip()
    assert getattr(predalign, name)(source, CHANGED, effort=effort).to_json() == wanted
    assert [one.to_json() for one in getattr(predalign, f"{name}_many")([(source, CHANGED)], effort=effort)] == [wanted]


def test_three_texts_give_the_commands_survey_and_views(command, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text("\n".join(json.dumps({"text": text}) for text in (SOURCE, CHANGED, ADDED)))
    survey = predalign.diff(SOURCE, CHANGED, ADDED)
    assert survey.to_json() == command("diff", path, "--format=jsonl").strip()
    assert survey.to_html() == command("diff", path, "--format=html")
    assert survey.to_markdown(all=True) == command("diff", path, "--format=markdown", "--all")


def test_sources_may_be_any_list_and_a_bad_one_keeps_its_place():
    rows = [
        {"a": np.array([SOURCE, ADDED], dtype=object), "b": CHANGED},
        ([SOURCE, None], CHANGED),
        (({"text": SOURCE, "title": float("nan")},), CHANGED),
        ([], CHANGED),
    ]
    array, bad, one, empty = predalign.check_many(rows, errors="return")
    assert [array.a.text[part.start : part.end] for part in array.a.parts] == [SOURCE, ADDED]
    assert isinstance(bad, predalign.InputError) and "pair 2" in str(bad) and "item 2" in str(bad)
    assert (one.a.text, empty.a.text) == (SOURCE, "")
    with pytest.raises(predalign.InputError, match="not a list"):
        predalign.diff([SOURCE], CHANGED)


def test_the_batch_class_checks():
    batch = AlignBatch("passages", "answer", command="check")({"passages": [[SOURCE, ADDED]], "answer": [CHANGED]})
    assert batch["comparison"] == [predalign.check([SOURCE, ADDED], CHANGED).to_json()]


def test_a_record_from_release_1_loads_and_is_shown():
    old = predalign.Comparison((Path(__file__).parents[2] / "predalign/tests/fixtures/comparison-v1.json").read_text())
    sentence = old.a.sentences[0]
    assert (sentence.verdict, sentence.differences, old.a.parts, old.summary.verdicts) == (None, [], [], None)
    word = old.predicates(old.links[0])[0].text
    assert word in old.to_text(events=True) and word in old.to_html()
