"""Fits the trees of `implicit.safetensors`, which judge an implicit argument with its antecedent."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from .. import forests, sample
from ..forests import Forest, Shape
from ..verdicts.public import crawl
from .rows import LABELS, Exporter, table

FOLDS = 5
# There are under two thousand labels, so the trees are small and learn slowly.
TREES, SHAPE = 200, Shape(depth=4, features=0.2, rate=0.04)


def train(data: Path, exporter: Exporter, models: Path) -> None:
    """From model-labelled rows of the crawl. The scale is set on pairs of articles that the trees have not seen."""
    columns = ("predicate", "stated_predicate", "stated", "antecedent")
    labels: dict[tuple[Any, ...], int] = {
        (row["omitting"], row["stating"], *(int(row[name]) for name in columns)): int(row["usable"])
        for row in table(LABELS / "implicit-crawl.tsv")
    }
    pairs = sample.some(sorted({tuple(sorted(key[:2])) for key in labels}), 20)
    _, rows = exporter.rows([[crawl(data)[article] for article in pair] for pair in pairs])
    keys = [
        (pairs[pair][here.side], pairs[pair][there.side], here.context, there.context, there.offset, here.offset)
        for pair, here, there in rows.places
    ]
    kept = [at for at, key in enumerate(keys) if key in labels]
    print(f"implicit: {len(kept)} of the crawl's {len(labels)} labels are on rows", flush=True)
    values, usable = rows.values[kept], np.array([labels[keys[at]] for at in kept])
    folds = np.array([zlib.crc32(min(keys[at][:2]).encode()) % FOLDS for at in kept])

    def fit(without_fold: int) -> Forest:
        own = folds != without_fold
        return forests.fit(rows.names, values[own], usable[own], np.ones(own.sum()), TREES, SHAPE)

    logits = np.zeros(len(kept))
    for fold in range(FOLDS):
        logits[folds == fold] = fit(fold).logits(values[folds == fold])
    scale = LogisticRegression().fit(logits[:, None], usable)
    is_sure = scale.predict_proba(logits[:, None])[:, 1] >= 0.8
    print(f"implicit: on left-out folds, {is_sure.sum()} rows are sure, and {usable[is_sure].sum()} of those usable")
    forest = fit(FOLDS)
    forest.rescale(scale.coef_.item(), scale.intercept_.item())
    forests.write({"usable": forest}, models / "implicit.safetensors")
