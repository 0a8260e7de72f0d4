"""Fits boosted trees, and writes them in the layout that `predalign-nn` reads."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file
from sklearn.ensemble import HistGradientBoostingClassifier

from .store import Store

Floats = NDArray[np.floating[Any]]
DEPTH = 5
SIZE = 1 << DEPTH
LARGEST = float(np.finfo(np.float32).max)


@dataclass
class Shape:
    depth: int = DEPTH
    features: float = 0.17
    """The share of the features that each split chooses from."""
    rate: float | None = None
    """By default, the fewer the trees, the higher."""
    least_leaf: int = 40


@dataclass
class Forest:
    """Complete trees, node 1 first. A column is twice its feature's index, plus one if a missing value goes right."""

    features: list[str] = field(default_factory=list)
    bias: float = 0.0
    columns: list[list[int]] = field(default_factory=list)
    thresholds: list[list[float]] = field(default_factory=list)
    leaves: list[list[float]] = field(default_factory=list)

    def add(self, nodes: NDArray[Any]) -> None:
        columns, thresholds, leaves = [0] * SIZE, [0.0] * SIZE, [0.0] * SIZE

        def place(node: int, at: int) -> None:
            own = nodes[node]
            if at >= SIZE:
                leaves[at - SIZE] = float(own["value"])
                return
            if not own["is_leaf"]:
                columns[at] = 2 * int(own["feature_idx"]) + (not own["missing_go_to_left"])
                thresholds[at] = min(float(own["num_threshold"]), LARGEST)
            for side, child in enumerate((node, node) if own["is_leaf"] else (own["left"], own["right"])):
                place(child, 2 * at + side)

        place(0, 1)
        self.columns.append(columns)
        self.thresholds.append(thresholds)
        self.leaves.append(leaves)

    def logits(self, rows: Floats) -> Floats:
        both = np.stack([np.where(np.isnan(rows), -np.inf, rows), np.where(np.isnan(rows), np.inf, rows)], 2).reshape(
            len(rows), -1
        )
        total = np.full(len(rows), self.bias)
        for columns, thresholds, leaves in zip(self.columns, self.thresholds, self.leaves, strict=True):
            at = np.ones(len(rows), dtype=np.int64)
            for _ in range(DEPTH):
                at = 2 * at + (both[np.arange(len(rows)), np.array(columns)[at]] > np.array(thresholds, np.float32)[at])
            total += np.array(leaves)[at - SIZE]
        return total

    def rescale(self, slope: float, shift: float) -> None:
        self.bias = slope * self.bias + shift
        self.leaves = [[slope * leaf for leaf in leaves] for leaves in self.leaves]


def fit(
    features: list[str], rows: Floats, labels: Floats, weights: Floats, trees: int, shape: Shape | None = None
) -> Forest:
    """A feature whose name ends in + or - may only push the score that way, which helps on other kinds of text."""
    shape = shape or Shape()
    model = HistGradientBoostingClassifier(
        learning_rate=shape.rate or max(12 / trees, 0.065),
        max_iter=trees,
        max_depth=shape.depth,
        max_leaf_nodes=None,
        min_samples_leaf=shape.least_leaf,
        l2_regularization=10.0,
        max_features=shape.features,
        max_bins=63,
        monotonic_cst=[{"+": 1, "-": -1}.get(name[-1], 0) for name in features],
        early_stopping=False,
        random_state=0,
    ).fit(rows, labels, sample_weight=weights)
    forest = Forest(features, float(model._baseline_prediction.item()))
    for (tree,) in model._predictors:
        forest.add(tree.nodes)
    gap = np.abs(forest.logits(rows[:500]) - model.decision_function(rows[:500]))
    if np.median(gap) > 1e-4:
        raise SystemExit("the exported trees differ from scikit-learn's; use the pinned version")
    return forest


def read(path: Path) -> tuple[dict[str, Forest], dict[str, Floats]]:
    """A file's forests, and its other arrays."""
    arrays, found = load_file(path), {}
    with safe_open(path, "np") as file:
        for name, shape in json.loads(file.metadata()["predalign"])["settings"].items():
            parts = (arrays.pop(f"{name}.{part}").tolist() for part in ("columns", "thresholds", "leaves"))
            found[name] = Forest(shape["features"], shape["bias"], *parts)
    return found, arrays


def write(
    forests: dict[str, Forest],
    path: Path,
    arrays: dict[str, Floats] | None = None,
    strings: dict[str, list[str]] | None = None,
    tensors: dict[str, NDArray[Any]] | None = None,
) -> None:
    """`arrays` are stored as floats, and `tensors` as they are."""
    store = Store(**{name: {"features": f.features, "depth": DEPTH, "bias": f.bias} for name, f in forests.items()})
    for name, forest in forests.items():
        store.array(f"{name}.columns", forest.columns, np.uint16)
        store.array(f"{name}.thresholds", forest.thresholds)
        store.array(f"{name}.leaves", forest.leaves)
    for name, values in (arrays or {}).items():
        store.array(name, values)
    for name, texts in (strings or {}).items():
        store.strings(name, texts)
    store.tensors |= tensors or {}
    store.write(path)
