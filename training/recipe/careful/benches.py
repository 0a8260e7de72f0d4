"""The trees for the verdicts of `careful`, for either job."""

from dataclasses import replace

import numpy as np

from .. import forests
from ..forests import Forest, Shape
from ..judge import labels
from ..judge.rows import Row
from ..judge.train import VERDICTS

FAST_FEATURES = {
    "supported": "fast_supported+ lacking_sum- most_lacking- contrast- unknown_values- missing_values- unknown_names- "
    "held+ in_best+ attached+ detached- in_sequence+ out_of_slot- least_text_cosine+ evidence+ evidence_adds- "
    "content_words",
    "unsupported": "fast_unsupported+ evidence- best_link- borne_sum- passage_cosine- held-",
    "conflict": "fast_conflict+ contrast+ value_contrast+ evidence+ best_link+ held+ their_share+ missing_run-",
}
READ_FEATURES = {
    "supported": "read_supported+ read_entailment+ read_contradiction- read_partial- read_conflict- read_most_wrong- "
    "read_lacking_sum- read_differing- other_speaker- other_referent- "
    "substitute- substitute_slot- substitute_marked-",
    "unsupported": "read_unsupported+ read_supported- read_partial- read_conflict- read_lacking+ read_least_lacking+ "
    "read_entailment- read_contradiction-",
    "conflict": "read_conflict+ read_contradiction+ read_differing+ read_differing_there+ marked_contrast+ "
    "read_supported- read_unsupported- read_entailment-",
}
"""There are few rows, so each forest has few features, and nearly all can push only one way."""
TREES, SHAPE = 200, Shape(depth=3, features=0.3, rate=0.04)
OTHER_JOB_WEIGHT = 0.1
WEIGHTS = {"news": 3.0, "planted": 3.0, "look-alikes": 2.0, "clauses": 0.5, "substitutes": 2.0}
"""How much a row of each set counts, if not 1."""


def fit(names: list[str], rows: list[Row], own_sources: set[str]) -> dict[str, Forest]:
    """A forest for each verdict of one job. It also learns a little from the other job's rows."""
    found = {}
    for verdict, wanted in VERDICTS.items():
        signed = FAST_FEATURES[verdict].split() + READ_FEATURES[verdict].split()
        plain = [name.rstrip("+-") for name in signed]
        known = [(row, answer) for row in rows if (answer := labels.verdict(row, wanted)) is not None]
        table = np.stack([row.features for row, _ in known])[:, [names.index(name) for name in plain]]
        weights = [
            WEIGHTS.get(row.source, 1) * (1 if row.source in own_sources else OTHER_JOB_WEIGHT) for row, _ in known
        ]
        answers = np.array([answer for _, answer in known])
        found[verdict] = replace(forests.fit(signed, table, answers, np.array(weights), TREES, SHAPE), features=plain)
    return found


def odds(bench: dict[str, Forest], names: list[str], rows: list[Row]) -> forests.Floats:
    """For each row, the probability of each of `VERDICTS`."""
    table = np.stack([row.features for row in rows])
    logits = [forest.logits(table[:, [names.index(name) for name in forest.features]]) for forest in bench.values()]
    return np.asarray(1 / (1 + np.exp(-np.stack(logits, 1))))
