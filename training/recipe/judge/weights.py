"""How much a sentence matters to its own text, from model-labelled grades of 0, 1 and 2."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge

from .. import forests, sample
from ..files import records
from ..forests import Floats, Forest
from ..network import MEANING
from ..verdicts.labelled import Claim, Labelled
from ..verdicts.own import LABELS
from .rows import Measurer, placed

TREES, RIDGE = 60, 1.5


def graded(data: Path, split: str) -> list[Labelled]:
    """Each graded text. A sentence's grade stands in the place of its verdict."""
    rows = records(LABELS / f"weights-{split}.jsonl")
    texts: dict[tuple[str, str], dict[str, Any]] = {}
    golds: dict[tuple[str, str], dict[str, Any]] = {}
    for name in {row["set"] for row in rows}:
        texts |= {(name, pair["id"]): pair for pair in records(data / f"diffs/{name}.input.jsonl")}
        golds |= {(name, gold["id"]): gold for gold in records(data / f"diffs/{name}.gold.jsonl")}
    found = []
    for row in rows:
        key, side = (row["set"], row["id"]), row["side"]
        pairs = zip(golds[key][side]["sentences"], row["grades"], strict=True)
        claims = [Claim(0, (sentence["start"], sentence["end"]), (int(grade),)) for sentence, grade in pairs]
        found.append(Labelled((texts[key][side], ""), claims, row["id"]))
    return found


def fit(data: Path, measurer: Measurer, judge: Path) -> tuple[Forest, Floats]:
    """The trees, and the coefficients of the meaning vector with a constant after them."""
    texts, names = sample.some(graded(data, "train"), 12), measurer.names["weight"]
    rows = placed(measurer.table("weight", judge, texts, MEANING), "weights", texts)
    table, shares = np.stack([row.features for row in rows]), np.array([row.claim.verdicts[0] / 2 for row in rows])
    features, meanings = table[:, : len(names)], table[:, len(names) :]
    # A grade of 1 is half a yes and half a no.
    labels, weights = np.repeat([1.0, 0.0], len(rows)), np.concatenate([shares, 1 - shares])
    trees = forests.fit(names, np.concatenate([features, features]), labels, weights, TREES, forests.Shape(3, 0.3, 0.1))
    line = Ridge(RIDGE).fit(meanings, shares)
    return trees, np.append(line.coef_, line.intercept_)
