"""Fits the trees of both efforts, and tunes their thresholds on folds that they have not seen."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import forests, sample
from ..forests import Floats
from . import rows
from .examples import Example, Span, labelled
from .made import made

FOLDS = 5
TREES = 220
SHAPE = forests.Shape(features=0.3, rate=0.06, least_leaf=8)
WEIGHTS = {"written": 2.0, "policies": 1.0, "iterater": 1.0, "paws": 0.4, "revisions": 1.0, "made": 0.7}
# The share of real changes of substance that must stay flagged, in each of the sets that people or real commits gave.
RECALL = 0.96
TUNED_ON = ("iterater", "policies", "written")
# The shares of the changes of substance, and of the rewordings, that the trees alone may settle wrongly.
UNREAD_SUBSTANCE, UNREAD_WORDING = 0.005, 0.03
# The reader's own probabilities, for a conflict and for one side bearing the other out.
CONFLICT, BORNE_OUT = 0.9, 0.9


@dataclass
class Case:
    """Edits of which at least one is of substance, or none is."""

    source: str
    fold: int
    is_substance: bool
    is_flagged_by_code: bool
    rows: list[int]


def _overlaps(edit: rows.Edit, spans: tuple[Span, Span]) -> bool:
    return any(
        span
        and edit["chars"][side]["start"] < min(span[1], edit["chars"][side]["end"])
        and span[0] < edit["chars"][side]["end"]
        for side, span in zip("ab", spans, strict=True)
    )


def _parts(example: Example, edits: list[rows.Edit]) -> list[tuple[bool, list[rows.Edit]]]:
    if example.is_substance is not None:
        return [(example.is_substance, edits)]
    parts = [(label, [edit for edit in edits if _overlaps(edit, (a, b))]) for label, a, b in example.edits]
    # An edit that is part of a change of substance too says nothing about wording.
    mixed = {id(edit) for label, own in parts if label == "substance" for edit in own}
    return [
        (label == "substance", own)
        for label, own in parts
        if own and label != "link" and (label == "substance" or mixed.isdisjoint(map(id, own)))
    ]


def _cases(examples: list[Example], found: list[list[rows.Edit]]) -> tuple[list[Case], Floats]:
    cases: list[Case] = []
    table: list[list[float | None]] = []
    for example, edits in zip(examples, found, strict=True):
        fold = zlib.crc32((example.document or example.texts[0]).encode()) % FOLDS
        for is_substance, own in _parts(example, edits):
            features = [edit["features"] for edit in own if edit["features"]]
            is_flagged = any(edit["matters"] == "substance" for edit in own)
            cases.append(
                Case(
                    example.source, fold, is_substance, is_flagged, list(range(len(table), len(table) + len(features)))
                )
            )
            table += features
    return cases, np.array(table, dtype=np.float32)


def _fit(names: list[str], table: Floats, cases: list[Case], guess: Floats) -> forests.Forest:
    """Of several edits that are of substance together, the one that looks most so by `guess` stands for all."""
    chosen, labels, weights = [], [], []
    for case in cases:
        own = case.rows
        if case.is_substance:
            own = [] if case.is_flagged_by_code else sorted(own, key=lambda row: -guess[row])[:1]
        chosen += own
        labels += [case.is_substance] * len(own)
        weights += [WEIGHTS[case.source] / max(len(own), 1) ** 0.5] * len(own)
    trees = sample.either(TREES, 5)
    return forests.fit(names, table[chosen], np.array(labels), np.array(weights), trees, SHAPE)


def _unseen(names: list[str], table: Floats, cases: list[Case], guess: Floats) -> Floats:
    """Each row's probability, from trees that saw no case of its fold."""
    found = np.zeros(len(table))
    for fold in range(FOLDS):
        forest = _fit(names, table, [case for case in cases if case.fold != fold], guess)
        own = [row for case in cases if case.fold == fold for row in case.rows]
        found[own] = 1 / (1 + np.exp(-forest.logits(table[own])))
    return found


def _doubts(cases: list[Case], scores: Floats, source: str, is_substance: bool) -> Floats:
    own = (case for case in cases if case.source == source and case.is_substance == is_substance)
    return np.array([1.0 if case.is_flagged_by_code else max(scores[case.rows], default=0.0) for case in own])


def _threshold(effort: str, cases: list[Case], scores: Floats) -> float:
    threshold = min(0.5, *(float(np.quantile(_doubts(cases, scores, source, True), 1 - RECALL)) for source in TUNED_ON))
    print(f"{effort}: of substance from {threshold:.3f}")
    for source in WEIGHTS:
        caught, false = (100 * np.mean(_doubts(cases, scores, source, kind) >= threshold) for kind in (True, False))
        print(f"  {source}: {caught:.1f}% of the changes of substance are flagged, and {false:.1f}% of the rest")
    return threshold


def train(data: Path, work: Path, program: Path, out: Path) -> None:
    examples = labelled(data)
    examples += made(examples)
    names, found = rows.edits(program, out, work, examples)
    cases, table = _cases(examples, found)
    fast_names, fast_table = names[: -rows.READ_FEATURES], table[:, : -rows.READ_FEATURES]
    guess = _unseen(fast_names, fast_table, cases, table[:, names.index("most_news+")])
    fast, careful = _unseen(fast_names, fast_table, cases, guess), _unseen(names, table, cases, guess)
    careful = np.where(np.isnan(table[:, -1]), fast, careful)
    open_cases = [case for case in cases if case.rows and not case.is_flagged_by_code]
    doubts = {
        kind: np.concatenate([_doubts(open_cases, fast, source, kind) for source in WEIGHTS]) for kind in (True, False)
    }
    sure = [np.quantile(doubts[True], UNREAD_SUBSTANCE), np.quantile(doubts[False], 1 - UNREAD_WORDING)]
    thresholds = [_threshold("fast", cases, fast), _threshold("careful", cases, careful), *sure, CONFLICT, BORNE_OUT]
    print(f"the reader is asked from {sure[0]:.3f} to {sure[1]:.3f}")
    fitted = {"fast": _fit(fast_names, fast_table, cases, guess), "careful": _fit(names, table, cases, guess)}
    forests.write(fitted, out / "edits.safetensors", {"thresholds": np.array(thresholds)})
