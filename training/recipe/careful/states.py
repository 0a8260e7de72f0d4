"""Fits the heads for verdicts, for leaving early and for marks, to the states that the Rust code exports."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from ..judge.labels import is_whole
from ..judge.rows import Measurer, Row, placed
from ..verdicts.labelled import UNSUPPORTED
from . import heads
from .heads import SIZES, Allowed, Head, Heads, Plan
from .sources import Source

PLANS = {
    "verdict": Plan(hidden=0, epochs=12, rate=6e-4, decay=5.0, gains=(1.0, 0.3, 0.2)),
    "exit": Plan(hidden=0, epochs=6, rate=4e-4, decay=5.0),
    "mark": Plan(hidden=64, epochs=2, rate=1e-3, decay=0.3, dropout=0.1),
}
DIFFERING_WEIGHT = 3.0
"""Differing words are few, and would be drowned by the rest."""
EXIT_PRECISION = 0.97
"""Of the sentences that leave after the lower layers, this share must get the same verdict from all the layers."""


@dataclass
class States:
    summaries: list[Row] = field(default_factory=list)
    pieces: list[tuple[Row, Allowed]] = field(default_factory=list)

    def add(self, source: Source, measurer: Measurer, models: Path) -> None:
        for has_there in (False, True):
            pairs = [pair for pair in source.pairs if any(claim.there for claim in pair.claims) == has_there]
            markers = {"own_pieces": heads.own_mark} | ({"their_pieces": heads.their_mark} if has_there else {})
            widths = {"summary": SIZES["verdict"][0]} | dict.fromkeys(markers, SIZES["mark"][0])
            tables = measurer.tables(widths, models, pairs, source.is_claims)
            self.summaries += filter(is_whole, placed(tables["summary"], source.name, pairs))
            for name, marker in markers.items():
                self.pieces += [
                    (row, mark) for row in placed(tables[name], source.name, pairs) if (mark := marker(row))
                ]


def _of_summaries(name: str, rows: list[Row]) -> Head:
    """The head for leaving early reads only the summary's end, which is known after half of the layers."""
    table = np.stack([row.features[-SIZES[name][0] :] for row in rows])
    return heads.fit(name, table, [row.claim.verdicts for row in rows], np.ones(len(rows)), PLANS[name])


def fit(states: States, without_half: int | None) -> Heads:
    summaries = [row for row in states.summaries if row.pair.fold(2) != without_half]
    networks = {name: _of_summaries(name, summaries) for name in ("verdict", "exit")}
    pieces = [(row, mark) for row, mark in states.pieces if row.pair.fold(2) != without_half]
    table, marks = np.stack([row.features for row, _ in pieces]), [mark for _, mark in pieces]
    weights = np.array([DIFFERING_WEIGHT if 2 in mark else 1.0 for mark in marks])
    return Heads(networks | {"mark": heads.fit("mark", table, marks, weights, PLANS["mark"])})


@torch.no_grad()
def exit_least(rows: list[Row], are_unsupported: list[bool], halves: list[Heads]) -> list[float]:
    """For each verdict, how sure of it the lower layers must be. Each row is scored by the head that never saw it.

    Only an unsupported sentence may leave: the lower layers do not see a near miss.
    """
    if not rows:
        return Heads().exit_least
    table = torch.from_numpy(np.stack([row.features[-SIZES["exit"][0] :] for row in rows]))
    by_half = torch.stack([half.networks["exit"](table).softmax(1) for half in halves]).numpy()
    found, least = by_half[[row.pair.fold(2) for row in rows], range(len(rows))], Heads().exit_least
    order = np.argsort(-found[:, UNSUPPORTED])
    precisions = np.cumsum([are_unsupported[at] for at in order]) / (1 + np.arange(len(rows)))
    if len(enough := order[precisions >= EXIT_PRECISION]):
        least[UNSUPPORTED] = float(found[enough[-1], UNSUPPORTED])
    return least
