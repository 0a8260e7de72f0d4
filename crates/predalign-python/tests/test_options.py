import inspect
import pickle
import re
from decimal import Decimal

import numpy as np
import predalign
import pytest

BOUGHT, ACQUIRED = "Zoë Brill bought the dairy. Read more.", "The dairy was acquired by Zoë Brill."


@pytest.mark.parametrize(("call", "not_mirrored"), [(predalign.pair, {"format", "output"}), (predalign.mine, set())])
def test_every_flag_is_a_typed_keyword(command, call, not_mirrored):
    flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", command(call.__name__, "--help"), re.MULTILINE)
    keywords = set(inspect.signature(call).parameters) - {"corpus", "unknown"}
    assert keywords == {flag.replace("-", "_") for flag in flags} - {"help"} - not_mirrored


def test_numbers_of_any_type_and_values_as_typed_on_a_command_line_serve():
    def diff(**options):
        return predalign.align(BOUGHT, ACQUIRED, method="mincut", explain=True, **options)

    plain = diff(weights=[1, 2, 1, 1], threshold=0.5, boilerplate=["dairy was"])
    assert plain.b.sentences[0].boilerplate
    assert plain == diff(weights="1,2,1,1", threshold="0.5", boilerplate="dairy was", model=False)
    assert plain == diff(weights=(1, 2, 1, 1), threshold=Decimal("0.5"), boilerplate=("dairy was",), threads=np.int8(1))


def test_a_threshold_of_0_means_the_preset_for_sentences():
    def diff(**options):
        return predalign.align(BOUGHT, ACQUIRED, method="greedy", **options)

    assert diff(threshold=0) == diff(preset="sentences") != diff(threshold=0, preset="texts")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"threads": 0}, "threads cannot be 0"),
        ({"min_score": "high"}, "min_score cannot be high"),
        ({"weights": [1, 2], "method": "mincut"}, "four numbers"),
        ({"weights": [1, 1, 1, 1]}, "mincut and greedy"),
        ({"explain": "no"}, "True or False"),
        ({"max_document_mb": 0}, "max_document_mb cannot be 0"),
    ],
)
def test_a_bad_option_is_named_by_its_keyword(options, cause):
    with pytest.raises(predalign.OptionError, match=cause):
        predalign.Aligner(**options)


def test_pair_and_mine_refuse_wrong_calls(corpus, tmp_path):
    with pytest.raises(predalign.OptionError, match="no option 'windows'"):
        predalign.pair(corpus, windows=3)
    with pytest.raises(predalign.OptionError, match="not both"):
        predalign.mine(corpus, pairs=corpus, out=tmp_path)
    with pytest.raises(predalign.OptionError, match="min_implicit_score cannot be 2"):
        predalign.mine(corpus, out=tmp_path, min_implicit_score=2)
    with pytest.warns(UserWarning, match="no effect"):
        assert list(predalign.pair(corpus, format="csv")) == list(predalign.pair(corpus))


@pytest.mark.parametrize("limit", ["max_document_mb", "max_record_mb", "max_depth"])
def test_each_size_limit_holds_and_survives_pickling(limit):
    aligner = pickle.loads(pickle.dumps(predalign.Aligner(**{limit: 1 if limit == "max_depth" else 2e-5})))
    with pytest.raises(predalign.InputError, match=f"raise it with {limit}"):
        aligner.align({"text": BOUGHT}, ACQUIRED)


def test_a_size_limit_holds_for_a_corpus(corpus):
    with pytest.raises(predalign.InputError, match=r"corpus\.jsonl:1: .* max_document_mb"):
        list(predalign.pair(corpus, max_document_mb=2e-5))
