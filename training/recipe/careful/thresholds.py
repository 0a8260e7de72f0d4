"""Chooses each job's thresholds on the development sets."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..forests import Floats
from ..judge.rows import Measurer, Row, shared
from ..verdicts.labelled import CONFLICT, PARTIAL, SUPPORTED, UNSUPPORTED
from .sources import Source

GRID = np.arange(0.2, 0.9, 0.01)
SMOOTHING = 7
"""A figure is averaged over so many neighbouring thresholds, since the sets are small."""
MOST_FALSE_CONFLICTS = 0.25
"""For each pair of real reports."""
SUPPORTED_SLACK = 0.004
"""Macro F1 hardly moves with the threshold of `supported`, so this much of it is given up for a surer all-clear."""
HALVINGS = 5


@dataclass
class Scored:
    """A development set's rows, with each one's odds of supported, unsupported and conflict."""

    source: Source
    rows: list[Row]
    odds: Floats

    def by_text(self) -> Floats:
        """For each text, its least odds of supported and its highest of a conflict. One with no rows is a twin."""
        found, place = np.tile([1.0, 0.0], (len(self.source.pairs), 1)), {}
        for at, pair in enumerate(self.source.pairs):
            place[id(pair)] = at
        for row, (supported, _, conflict) in zip(self.rows, self.odds, strict=True):
            own = found[place[id(row.pair)]]
            own[:] = min(own[0], supported), max(own[1], conflict)
        return found

    def have(self, verdict: int) -> Floats:
        return np.array([pair.claims[0].verdicts == (verdict,) for pair in self.source.pairs])


def best(figure: Callable[[float], float], slack: float = 0.0) -> float:
    """The highest threshold whose figure is within `slack` of the best."""
    figures = np.pad([figure(least) for least in GRID], SMOOTHING // 2, "edge")
    smoothed = np.convolve(figures, np.ones(SMOOTHING) / SMOOTHING, "valid")
    return float(GRID[smoothed >= smoothed.max() - slack][-1])


def f1(given: NDArray[Any], wanted: NDArray[Any]) -> float:
    return float(2 * (given * wanted).sum() / max(given.sum() + wanted.sum(), 1))


def balanced_accuracy(given: NDArray[Any], wanted: NDArray[Any]) -> float:
    return float(np.mean([np.mean(given[wanted == answer] == answer) for answer in np.unique(wanted)]))


def for_claims(sets: list[Scored]) -> list[float]:
    """The thresholds of supported and of conflict: by the mean balanced accuracy, and by the F1 of conflicts."""
    texts = [(scored.by_text(), scored.have(SUPPORTED), scored.have(CONFLICT)) for scored in sets]
    # Only some sets tell conflicts from other faults, and each has too few to go by alone.
    told = np.concatenate([np.column_stack([odds[:, 1], wrong]) for odds, _, wrong in texts if wrong.any()])
    conflict = best(lambda least: f1(told[:, 0] >= least, told[:, 1]))
    passed = [(np.where(odds[:, 1] < conflict, odds[:, 0], 0), right) for odds, right, _ in texts]
    return [best(lambda least: sum(balanced_accuracy(odds >= least, right) for odds, right in passed)), conflict]


def for_reports(scored: Scored) -> list[float]:
    """The thresholds of supported and of unsupported, by the mean F1 of three. A conflict counts as partial."""
    wanted = np.array([row.claim.verdicts[0] for row in scored.rows])
    wanted[wanted == CONFLICT] = PARTIAL

    def figure(supported: float, unsupported: float) -> float:
        given = np.select(
            [scored.odds[:, 0] >= supported, scored.odds[:, 1] >= unsupported], [SUPPORTED, UNSUPPORTED], PARTIAL
        )
        return sum(f1(given == verdict, wanted == verdict) for verdict in (SUPPORTED, PARTIAL, UNSUPPORTED)) / 3

    unsupported = best(lambda least: figure(0.5, least))
    return [best(lambda least: figure(least, unsupported), SUPPORTED_SLACK), unsupported]


def _false_conflicts(source: Source, measurer: Measurer, models: Path) -> float:
    found = 0
    records = json.loads((measurer.ask(["records"], models, source.pairs, False) / "records").read_bytes())
    for pair, record in zip(source.pairs, records, strict=True):
        spans = [(it["start"], it["end"]) for it in record["b"]["sentences"] if it.get("verdict") == "conflict"]
        for claim in (claim for claim in pair.claims if claim.side == 1 and claim.verdicts != (CONFLICT,)):
            found += any(2 * shared(span, claim.span) > claim.span[1] - claim.span[0] for span in spans)
    return found / len(source.pairs)


def for_conflicts(source: Source, measurer: Measurer, models_with: Callable[[float], Path]) -> float:
    """The lowest threshold that raises few enough false conflicts. Both sides have a say, so predalign is run."""
    low, high = 0.4, 0.72
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        are_few = _false_conflicts(source, measurer, models_with(middle)) <= MOST_FALSE_CONFLICTS
        low, high = (low, middle) if are_few else (middle, high)
    return high
