from collections import Counter

from scoring import bootstrap, cases, claims, weights
from scoring.common import percent, total


def checked(support, verdict):
    return {
        "b": {"sentences": [{"support": support, "verdict": verdict}]},
        "summary": {"b_supported": None},
        "conflicts": [],
    }


def test_auc_counts_a_tie_as_half():
    texts = [(True, 0.9, "supported"), (True, 0.4, "partial"), (False, 0.4, "partial"), (False, 0.1, "conflict")]
    counts = total(claims.tally({"supported": good}, checked(*answer)) for good, *answer in texts)
    assert claims.figures(counts) == {"auc": 87.5, "balanced_accuracy": 75.0, "false_alarms": 0.0}


def test_the_far_span_of_a_difference_is_checked_against_the_other_text():
    def faults(there):
        difference = {"here": {"start": 0, "end": 4, "text": "Nine"}, "there": {"start": 0, "end": 4, "text": there}}
        output = {"a": {"sentences": []}, "b": {"sentences": [{"differences": [difference]}]}}
        return list(cases.faults({"a": "Four fell.", "b": "Nine fell."}, output))

    assert faults("Four") == []
    assert faults("Nine") == ["offsets of 'Nine'"]


def test_only_gold_omissions_are_ranked():
    spans = [{"start": 10 * at, "end": 10 * at + 9 - at} for at in range(5)]
    gold = {
        "a": {"sentences": [{**span, "verdict": "unsupported" if at else "supported"} for at, span in enumerate(spans)]}
    }
    output = {"a": {"sentences": [{**span, "weight": at / 10} for at, span in enumerate(spans)]}}
    graded = {"side": "a", "grades": "20122"}
    found = {
        choice: weights.figures(weights.tally(choice, graded, gold, output))["grade"] for choice in weights.CHOICES
    }
    assert list(found.values()) == [1.67, 1.0, 1.0, 1.67]


def test_pairs_that_share_a_text_or_an_ecb_story_are_drawn_together():
    names = ["1", "2", "3", "5_1ecb+5_2ecb", "5_3ecb+5_4ecb", "5_1ecbplus+5_2ecbplus"]
    pairs = [
        {"id": name, "a": a, "b": b} for name, (a, b) in zip(names, ["pq", "qr", "st", "uv", "wx", "yz"], strict=True)
    ]
    groups = bootstrap.by_story(pairs, ((name, Counter(pairs=1)) for name in names))
    assert [group["pairs"] for group in groups] == [2, 1, 2, 1]


def test_the_interval_of_a_share_is_near_that_of_the_binomial():
    groups = [Counter(right=at % 2, all=1) for at in range(400)]
    low, high = bootstrap.intervals(groups, lambda counts: {"share": percent(counts["right"], counts["all"])})["share"]
    # 50 ± 1.96 × 50 / √400
    assert abs(low - 45.1) < 1 and abs(high - 54.9) < 1
