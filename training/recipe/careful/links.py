"""The head for links, from pairs of sentences of ECB+, and the mixture of its opinion with the linker's."""

import random
from pathlib import Path

import numpy as np

from .. import sample
from ..analyser import SEED
from ..files import records
from ..forests import Floats
from ..judge.rows import Measurer
from ..link_data import Chains, labelled_set
from ..reader.checkpoint import WIDTH
from ..verdicts.labelled import Labelled
from . import heads, mixtures
from .heads import Head, Plan

SENTENCE_PAIRS, MIXTURE_PAIRS = 800, 150
PLAN = Plan(hidden=64, epochs=4, rate=5e-4, decay=1.0, dropout=0.2)
UNLINKED_KEPT = 0.3
"""The share of the pairs of sentences with no event in common that is read."""


def _sentence_pairs(data: Path) -> list[Chains]:
    pairs, chance, found = labelled_set(data, "events/ecb-excerpts"), random.Random(SEED), list[Chains]()
    while len(found) < sample.either(SENTENCE_PAIRS, 10):
        (pair, gold), texts, own = chance.choice(pairs), [], {}
        for ours, side in zip("ab", chance.sample("ab", 2), strict=True):
            start, end = chance.choice(gold[side]["judged"])[:2]
            events = [[it[0] - start, it[1] - start, it[2]] for it in gold[side]["events"] if start <= it[0] < end]
            texts.append(pair[side][start:end])
            own[ours] = {"events": events, "judged": [[0, end - start]]}
        a, b = ({event[2] for event in own[side]["events"]} for side in "ab")
        if a and b and (a & b or chance.random() < UNLINKED_KEPT):
            found.append(Chains(texts, 0, 1.0, own))
    return found


def _table(name: str, width: int, examples: list[Chains], measurer: Measurer, models: Path) -> Floats:
    pairs = [Labelled((example.texts[0], example.texts[1]), [], "") for example in examples]
    return measurer.tables({name: width}, models, pairs)[name]


def fit_head(data: Path, measurer: Measurer, models: Path) -> Head:
    examples, rows, labels = _sentence_pairs(data), [], []
    table = _table("link_states", WIDTH, examples, measurer, models)
    for number, example in enumerate(examples):
        own = table[table[:, 0] == number]
        for one in own[own[:, 3] == 0]:
            for other in own[own[:, 3] == 1]:
                labels.append(example.events([0, 1], [int(one[1]), int(other[1])]))
                x, y = one[-WIDTH:], other[-WIDTH:]
                rows.append(np.concatenate([x * y, x + y, np.abs(x - y)]))
    answers, weights = np.array(labels).T
    return heads.fit("link", np.stack(rows), [(int(answer),) for answer in answers], weights, PLAN)


def fit_mixture(data: Path, measurer: Measurer, models: Path) -> Floats:
    """Its four numbers are chosen on the development set, since the linker is too sure of the pairs that it knows."""
    inputs, golds = (records(data / f"events/ecb-excerpts-dev.{part}.jsonl") for part in ("input", "gold"))
    every = [Chains([pair["a"], pair["b"]], 0, 1.0, gold) for pair, gold in zip(inputs, golds, strict=True)]
    examples = random.Random(SEED).sample(every, min(len(every), sample.either(MIXTURE_PAIRS, 20)))
    table = _table("link_terms", heads.MIXTURE_TERMS["link"], examples, measurer, models)
    labels = [examples[number].events([0, 1], [a, b]) for number, a, b in table[:, :3].astype(int).tolist()]
    answers, weights = np.array(labels).T
    return mixtures.fit(table[:, -heads.MIXTURE_TERMS["link"] :], answers, weights)
