"""Logistic regressions that mix the reader's opinion with that of trees."""

from collections.abc import Callable

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..forests import Floats
from ..judge.rows import Row


def fit(terms: Floats, answers: Floats, weights: Floats | None = None) -> Floats:
    """A weight for each term, and then a bias."""
    model = LogisticRegression().fit(terms, answers, sample_weight=weights)
    return np.append(model.coef_[0], model.intercept_)


def known(rows: list[Row], label: Callable[[Row], bool | None]) -> tuple[Floats, Floats]:
    """The features and the labels of the rows that have one."""
    labelled = [(row.features, answer) for row in rows if (answer := label(row)) is not None]
    return np.stack([features for features, _ in labelled]), np.array([answer for _, answer in labelled], float)


def probabilities(mixture: Floats, terms: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-terms @ mixture[:-1] - mixture[-1])))
