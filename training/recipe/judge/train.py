"""Fits the judge, one question after another.

A later question's features hold the answers to earlier ones. So that they look as they will on new text, each half of
the pairs is measured by a judge that was fitted to the other half. The careful verdicts are fitted only to the pairs
that the reader never saw.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from .. import forests, sample
from ..files import replacing
from ..forests import Floats, Forest, Shape
from ..verdicts.labelled import CONFLICT, SUPPORTED, UNSUPPORTED, Labelled
from . import labels, weights
from .rows import Measurer, Row, placed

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
THRESHOLDS = {"fast": [0.55, 0.42, 0.39, 0.45], "careful": [0.53, 0.45, 0.45, 0.45]}
"""For the verdicts supported, unsupported and conflict, and for a lacking word. Tuned on the dev sets of diffs."""
CAREFUL_FEATURES = {
    "supported": "read_supported+ fast_supported+ read_partial- read_conflict- read_most_lacking- read_lacking_sum- "
    "read_differing- lacking_sum- most_lacking- contrast- unknown_values- unknown_names- held+ attached+ in_sequence+ "
    "least_text_cosine+ evidence+",
    "unsupported": "read_unsupported+ fast_unsupported+ read_supported- read_partial- read_conflict- read_lacking+ "
    "evidence- best_link- borne_sum- passage_cosine-",
    "conflict": "read_conflict+ fast_conflict+ read_differing+ read_differing_there+ read_contrast+ contrast+ "
    "value_contrast+ read_supported- read_unsupported- evidence+ best_link+ held+ their_share+ missing_run- "
    "lacking_sum-",
}


@dataclass
class Judge:
    folder: Path
    trees: dict[str, Forest] = field(default_factory=dict)
    by_meaning: Floats = field(default_factory=lambda: np.zeros(1))

    def write(self) -> None:
        """A question that has no trees yet gets an empty forest."""
        names = [*STAGES, "weight", *(f"{effort}.{verdict}" for effort in THRESHOLDS for verdict in VERDICTS)]
        arrays = {f"{effort}.thresholds": np.array(least) for effort, least in THRESHOLDS.items()}
        trees = {name: self.trees.get(name, Forest()) for name in names}
        forests.write(trees, self.folder / FILE, arrays | {"weight.by_meaning": self.by_meaning})


def fit(names: list[str], rows: list[Row], label: Callable[[Row], bool | None], trees: int, shape: Shape) -> Forest:
    known = [(row, found) for row in rows if (found := label(row)) is not None]
    table, answers = np.stack([row.features for row, _ in known]), np.array([found for _, found in known])
    return forests.fit(
        names, table, answers, np.array([labels.WEIGHTS.get(row.source, 1.0) for row, _ in known]), trees, shape
    )


def fit_careful(names: list[str], rows: list[Row], verdict: str) -> Forest:
    """There are few rows, so it has few features, and each can push only one way."""
    signed = CAREFUL_FEATURES[verdict].split()
    columns = [names.index(name[:-1]) for name in signed]
    rows = [Row(row.source, row.pair, row.claim, row.here, row.there, row.features[columns]) for row in rows]
    forest = fit(signed, rows, partial(labels.verdict, wanted=VERDICTS[verdict]), 150, Shape(3, 0.35, 0.04))
    forest.features = [name[:-1] for name in signed]
    return forest


@dataclass
class Training:
    measurer: Measurer
    sources: dict[str, list[Labelled]]
    work: Path

    def __post_init__(self) -> None:
        self.halves, self.whole = [Judge(self.work / f"half-{half}") for half in (0, 1)], Judge(self.work / "whole")
        for judge in self.halves:
            judge.write()

    def rows(self, question: str) -> list[Row]:
        """A question's rows, which are kept in the work folder."""
        found = []
        for source, all_pairs in self.sources.items():
            for half, judge in enumerate(self.halves):
                pairs = [
                    pair for pair in all_pairs if pair.fold(2) == half and (question != "careful" or pair.is_held_out())
                ]
                if question == "evidence" and source not in labels.WITH_EVIDENCE:
                    continue
                path = self.work / f"{question}-{source}-{half}.npy"
                if not path.exists():
                    with replacing(path) as partial_path, partial_path.open("wb") as file:
                        np.save(file, self.measurer.table(question, judge.folder, pairs))
                found += placed(np.load(path), source, pairs)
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

    def careful(self) -> None:
        rows = self.rows("careful")
        for verdict in VERDICTS:
            self.whole.trees[f"careful.{verdict}"] = fit_careful(self.measurer.names["careful"], rows, verdict)


def train(data: Path, work: Path, programs: Path, out: Path) -> None:
    sources = {name: sample.some(pairs, 12) for name, pairs in labels.sources(data).items()}
    training = Training(Measurer(programs, out), sources, work / "judge")
    training.fast()
    training.careful()
    trees, by_meaning = weights.fit(data, training.measurer, training.whole.folder)
    Judge(out, training.whole.trees | {"weight": trees}, by_meaning).write()
