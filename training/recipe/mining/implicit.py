"""Fits the trees of `implicit.safetensors`, which judge an implicit argument with its antecedent."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from .. import forests, sample
from ..forests import Floats, Forest, Shape
from ..verdicts.public import crawl
from .rows import LABELS, Exporter, Rows, table

FILE, FOLDS = "implicit.safetensors", 5
# There are a few thousand labels, so the trees are small and learn slowly.
TREES, SHAPE = 300, Shape(depth=4, features=0.2, rate=0.04)


@dataclass
class Labels:
    """Model-labelled rows of the crawl, with the ids of their pairs of articles."""

    pairs: list[tuple[str, ...]]
    rows: Rows
    usable: NDArray[Any]

    def only(self, kept: list[int]) -> "Labels":
        rows = Rows(self.rows.names, self.rows.values[kept], [self.rows.places[at] for at in kept])
        return Labels(self.pairs, rows, self.usable[kept])


def labelled(data: Path, exporter: Exporter) -> Labels:
    columns = ("predicate", "stated_predicate", "stated", "antecedent")
    labels: dict[tuple[Any, ...], int] = {
        (row["omitting"], row["stating"], *(int(row[name]) for name in columns)): int(row["usable"])
        for row in table(LABELS / "implicit-crawl.tsv")
    }
    pairs = sample.some(sorted({tuple(sorted(key[:2])) for key in labels}), 30)
    _, rows = exporter.rows([[crawl(data)[article] for article in pair] for pair in pairs])
    keys = [
        (pairs[pair][here.side], pairs[pair][there.side], here.context, there.context, there.offset, here.offset)
        for pair, here, there in rows.places
    ]
    kept = [at for at, key in enumerate(keys) if key in labels]
    print(f"implicit: {len(kept)} of the crawl's {len(labels)} labels are on rows", flush=True)
    return Labels(pairs, rows, np.array([labels.get(key, 0) for key in keys])).only(kept)


def fit(names: list[str], values: Floats, labels: Labels, trees: int, shape: Shape) -> tuple[Forest, Floats]:
    """The trees, and each row's log odds from trees that have not seen its articles. The scale is set on those."""
    folds = np.array([zlib.crc32(labels.pairs[pair][0].encode()) % FOLDS for pair, _, _ in labels.rows.places])

    def without(fold: int) -> Forest:
        own = folds != fold
        return forests.fit(names, values[own], labels.usable[own], np.ones(own.sum()), trees, shape)

    logits = np.zeros(len(folds))
    for fold in np.unique(folds):
        logits[folds == fold] = without(fold).logits(values[folds == fold])
    scale, forest = LogisticRegression().fit(logits[:, None], labels.usable), without(FOLDS)
    forest.rescale(scale.coef_.item(), scale.intercept_.item())
    sure = labels.usable[scale.predict_proba(logits[:, None])[:, 1] >= 0.8]
    auc = roc_auc_score(labels.usable, logits)
    print(f"on left-out folds: AUC {auc:.3f}; {len(sure)} of {len(folds)} are sure, and {sure.sum()} of those usable")
    return forest, scale.decision_function(logits[:, None])


def train(data: Path, exporter: Exporter, models: Path) -> None:
    labels = labelled(data, exporter)
    forest, _ = fit(labels.rows.names, labels.rows.values, labels, TREES, SHAPE)
    forests.write(forests.read(models / FILE)[0] | {"usable": forest}, models / FILE)
