"""Fits the judge, one question after another.

A later question's features hold the answers to earlier ones. So that they look as they will on new text, each half of
the pairs is measured by a judge that was fitted to the other half. The step `careful` adds all that depends
on the reader.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from .. import forests, sample
from ..forests import Floats, Forest, Shape
from ..verdicts.labelled import CONFLICT, SUPPORTED, UNSUPPORTED, Labelled
from . import labels, weights
from .rows import Measurer, Row, model_folder, placed

FILE = "judge.safetensors"
VERDICTS = {"supported": SUPPORTED, "unsupported": UNSUPPORTED, "conflict": CONFLICT}
STAGES: dict[str, tuple[Callable[[Row], bool | None], int]] = {
    "evidence": (labels.evidence, 80),
    "lacking": (labels.lacking, 80),
    "contrast": (labels.contrast, 300),
}
"""The questions before the verdict, each with its labels and its number of trees."""
SHAPES = {"contrast": Shape(5, 0.3, 0.12)}
"""A difference shows in several features together, so its trees choose among more of them."""
THRESHOLDS = [0.55, 0.42, 0.39, 0.45]
"""For the verdicts supported, unsupported and conflict, and for a lacking word. Tuned on the dev sets of diffs."""
SETTINGS = [0.46, 0.15, 0.6]
"""The fields of `Settings` in `verdicts/judge.rs`, in order. Tuned on the same sets."""
EFFORTS = ("fast", "careful")


@dataclass
class Judge:
    folder: Path
    trees: dict[str, Forest] = field(default_factory=dict)
    by_meaning: Floats = field(default_factory=lambda: np.zeros(1))

    def write(self) -> None:
        """A question that has no trees yet gets an empty forest."""
        names = [*STAGES, "weight", *(f"{effort}.{verdict}" for effort in EFFORTS for verdict in VERDICTS)]
        arrays = {f"{effort}.thresholds": np.array(THRESHOLDS) for effort in EFFORTS} | {"settings": np.array(SETTINGS)}
        trees = {name: self.trees.get(name, Forest()) for name in names}
        forests.write(trees, self.folder / FILE, arrays | {"weight.by_meaning": self.by_meaning})


def fit(names: list[str], rows: list[Row], label: Callable[[Row], bool | None], trees: int, shape: Shape) -> Forest:
    known = [(row, found) for row in rows if (found := label(row)) is not None]
    table, answers = np.stack([row.features for row, _ in known]), np.array([found for _, found in known])
    return forests.fit(
        names, table, answers, np.array([labels.WEIGHTS.get(row.source, 1.0) for row, _ in known]), trees, shape
    )


@dataclass
class Training:
    measurer: Measurer
    sources: dict[str, list[Labelled]]
    work: Path
    models: Path

    def __post_init__(self) -> None:
        names = ("half-0", "half-1", "whole")
        *self.halves, self.whole = (Judge(model_folder(self.work / name, self.models, "judge")) for name in names)
        for judge in self.halves:
            judge.write()

    def rows(self, question: str) -> list[Row]:
        found = []
        for source, all_pairs in self.sources.items():
            for half, judge in enumerate(self.halves):
                pairs = [pair for pair in all_pairs if pair.fold(2) == half]
                if question != "evidence" or source in labels.WITH_EVIDENCE:
                    found += placed(self.measurer.table(question, judge.folder, pairs), source, pairs)
        print(f"{question}: {len(found)} rows", flush=True)
        return found

    def cross_fit(self, name: str, rows: list[Row], label: Callable[[Row], bool | None], trees: int) -> None:
        names = self.measurer.names[name.split(".")[0]]
        for half, judge in enumerate([*self.halves, self.whole]):
            own = [row for row in rows if row.pair.fold(2) != half]
            judge.trees[name] = fit(names, own, label, trees, SHAPES.get(name, Shape()))
            judge.write()

    def fast(self) -> None:
        for question, (label, trees) in STAGES.items():
            self.cross_fit(question, self.rows(question), label, trees)
        rows = self.rows("fast")
        for verdict, wanted in VERDICTS.items():
            self.cross_fit(f"fast.{verdict}", rows, partial(labels.verdict, wanted=wanted), 150)


def train(data: Path, work: Path, programs: Path, out: Path) -> None:
    sources = {name: sample.some(pairs, 12) for name, pairs in labels.sources(data).items()}
    training = Training(Measurer(programs, out, work.parent / "measured"), sources, work, out)
    training.fast()
    trees, by_meaning = weights.fit(data, training.measurer, training.whole.folder)
    Judge(out, training.whole.trees | {"weight": trees}, by_meaning).write()
