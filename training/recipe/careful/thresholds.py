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
HARSH_SLACK = 0.015
"""A claim that fails is at least `partial`. This much F1 is given up so that a harsher verdict on it is surer."""
LEAST_FOR_CLAIMS = 0.42
"""Set by hand. The sets do as well here as lower down, but hardly test a wrong speaker, which may score 0.4."""
HALVINGS = 5


@dataclass
class Scored:
    """A development set's rows, with each one's odds of supported, unsupported and conflict."""

    source: Source
    rows: list[Row]
    odds: Floats

    def most_conflict(self) -> Floats:
        """For each text, its highest odds of a conflict. One with no rows is a twin."""
        found = dict.fromkeys(map(id, self.source.pairs), 0.0)
        for row, (*_, conflict) in zip(self.rows, self.odds, strict=True):
            found[id(row.pair)] = max(found[id(row.pair)], conflict)
        return np.array(list(found.values()))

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


def for_claims_in_conflict(sets: list[Scored]) -> float:
    """By the F1 of conflicts. Only some sets tell them from other faults, and each has too few to go by alone."""
    texts = [(scored.most_conflict(), scored.have(CONFLICT)) for scored in sets]
    odds, wrong = np.concatenate([own for own in texts if own[1].any()], axis=1)
    return best(lambda least: f1(odds >= least, wrong), HARSH_SLACK)


def _records(source: Source, measurer: Measurer, models: Path) -> list[dict[str, Any]]:
    folder = measurer.ask(["records"], models, source.pairs, source.is_claims)
    records: list[dict[str, Any]] = json.loads((folder / "records").read_bytes())
    return records


def for_supported_claims(sources: list[Source], measurer: Measurer, lenient: Path) -> float:
    """By the mean balanced accuracy. Code has a say too, so predalign is run, with the lowest threshold of all."""

    def least_support(record: dict[str, Any]) -> float:
        judged = [it for it in record["b"]["sentences"] if it.get("verdict")]
        return min((it["support"] if it["verdict"] == "supported" else 0.0 for it in judged), default=1.0)

    sets = [
        (
            np.array([least_support(record) for record in _records(source, measurer, lenient)]),
            np.array([pair.claims[0].verdicts == (SUPPORTED,) for pair in source.pairs]),
        )
        for source in sources
    ]
    tuned = best(lambda least: sum(balanced_accuracy(support >= least, right) for support, right in sets))
    return max(tuned, LEAST_FOR_CLAIMS)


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
    for pair, record in zip(source.pairs, _records(source, measurer, models), strict=True):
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
