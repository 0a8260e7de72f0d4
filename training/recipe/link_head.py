"""The reader's head for links. It reads a layer that is never tuned, and is stored with the linker."""

import random
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import sample
from .analyser import SEED
from .careful import heads
from .careful.heads import Plan
from .judge.rows import Measurer
from .link_data import Chains, Example
from .reader.checkpoint import WIDTH
from .store import Store
from .verdicts.labelled import Labelled

SENTENCE_PAIRS = 2600
PLAN = Plan(hidden=64, epochs=3, rate=5e-4, decay=1.0, dropout=0.2)
UNLINKED_KEPT = 0.3
"""The share of the pairs of sentences with no event in common that is read."""
Tensors = dict[str, NDArray[Any]]


def sentence_pairs(reports: list[Example]) -> list[Example]:
    chance, found = random.Random(SEED), list[Example]()
    while len(found) < sample.either(SENTENCE_PAIRS, 10):
        report, texts, own = chance.choice(reports), [], {}
        for ours, side in zip("ab", chance.sample("ab", 2), strict=True):
            gold = report.gold[side]
            start, end = chance.choice(gold["judged"])[:2]
            events = [[it[0] - start, it[1] - start, it[2]] for it in gold["events"] if start <= it[0] < end]
            texts.append(report.texts["ab".index(side)][start:end])
            own[ours] = {"events": events, "judged": [[0, end - start]]}
        a, b = ({event[2] for event in own[side]["events"]} for side in "ab")
        if a and b and (a & b or chance.random() < UNLINKED_KEPT):
            found.append(Chains(texts, report.fold, 1.0, own))
    return found


def fit(examples: list[Example], measurer: Measurer, models: Path) -> Tensors:
    """Each example is two sentences, or two short texts, and counts as much as any other."""
    pairs = [Labelled((example.texts[0], example.texts[1]), [], "") for example in examples]
    table, rows, labels = measurer.tables({"link_states": WIDTH}, models, pairs)["link_states"], [], []
    for own in np.split(table, np.flatnonzero(np.diff(table[:, 0])) + 1):
        example = examples[int(own[0, 0])]
        for one in own[own[:, 3] == 0]:
            for other in own[own[:, 3] == 1]:
                answer, weight = example.events([0, 1], [int(one[1]), int(other[1])])
                x, y = one[-WIDTH:], other[-WIDTH:]
                labels.append((answer, weight / example.weight))
                rows.append(np.concatenate([x * y, x + y, np.abs(x - y)]))
    (answers, weights), store = np.array(labels).T, Store()
    heads.fit("link", np.stack(rows), [(int(answer),) for answer in answers], weights, PLAN).write(store, "head")
    return store.tensors
