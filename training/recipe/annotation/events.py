"""Trains `events.safetensors`, which tells the predicates that name events or states from the rest."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from .. import sample
from ..files import read_text, records
from ..link_data import UNKNOWN, Label, labelled_set
from ..store import Store
from ..verdicts import public
from .network import PortraitNetwork
from .rows import Array, Measurer, Rows, common_traits, numbered

LABELS = Path(__file__).resolve().parents[2] / "labels"
SEED = 1
ARTICLES, QANOM_SENTENCES = 130, 2500
EPOCHS, BATCH = 8, 256
# The probability that a predicate needs to be kept, and to be an event even if nothing is linked to it.
LEAST, SURE = 0.03, 0.5


@dataclass
class Predicate:
    text: str
    start: int
    end: int
    traits: list[str]

    def trait(self, name: str) -> str:
        return next(trait for trait in self.traits if trait.startswith(f"{name}=")).partition("=")[2]


def _predicates(texts: list[str], rows: Rows) -> list[Predicate]:
    places = zip(rows.places.tolist(), rows.traits, strict=True)
    return [Predicate(texts[number], start, end, traits) for (number, start, end), traits in places]


def articles(data: Path) -> list[str]:
    short = [text for text in public.crawl(data).values() if len(text) < 7000]
    return random.Random(SEED).sample(short, sample.either(ARTICLES, 3))


def _listed() -> dict[tuple[str, str], float]:
    """A line is `event` or `other`, a kind of entry, and some entries.

    Those are lemmas under a part of speech, words before a noun under `modifier`, and pairs of words under `phrase`.
    """
    lines = map(str.split, read_text(LABELS / "event-words.txt").splitlines())
    return {(kind, word): float(label == "event") for label, kind, *words in lines for word in words}


def _by_word(own: Predicate, listed: dict[tuple[str, str], float]) -> Label:
    """The label that a predicate has by its word, or by its word and one beside it."""
    word = own.text[own.start : own.end].lower()
    before, after = re.search(r"(\w*)[ -]?$", own.text[: own.start][-30:]), re.match(r"[ -]?(\w*)", own.text[own.end :])
    assert before and after
    pos, relation = own.trait("pos"), own.trait("relation")
    for key in (("phrase", f"{word}_{after[1].lower()}"), ("phrase", f"{before[1].lower()}_{word}")):
        if key in listed:
            return listed[key], 1.5
    label = listed.get((pos, own.trait("lemma")))
    # Before a noun, even the word for an event often only says what kind of thing that is. So do most adjectives.
    if relation in ("compound", "amod"):
        is_other = label == 0 or ("modifier", word) in listed or pos == "ADJ" and label is None
        return (0.0, 1.0) if is_other else (1.0, 0.5) if pos == "ADJ" else UNKNOWN
    if label is None:
        is_clause = pos in ("VERB", "AUX") or pos == "ADJ" and "has=cop" in own.traits
        return (1.0, 0.3) if is_clause and relation not in ("case", "mark", "fixed") else UNKNOWN
    return label, 1.0


def _crawl(data: Path, measurer: Measurer) -> tuple[Rows, list[Label]]:
    texts, listed = articles(data), _listed()
    predicates = _predicates(texts, rows := measurer.rows(texts))
    # A common word counts for less each time, or a few would be all that is learned.
    uses = Counter((own.trait("pos"), own.trait("lemma")) for own in predicates)
    scales = [min(1.0, 3 / uses[own.trait("pos"), own.trait("lemma")] ** 0.5) for own in predicates]
    labels = [_by_word(own, listed) for own in predicates]
    return rows, [(label, weight * scale) for (label, weight), scale in zip(labels, scales, strict=True)]


def _ecb(data: Path, measurer: Measurer) -> tuple[Rows, list[Label]]:
    """ECB+ leaves many states unmarked, so only an unmarked noun is taken to be no event."""
    gold = {pair[side]: marks[side] for pair, marks in labelled_set(data, "events/ecb-excerpts") for side in "ab"}

    def label(own: Predicate) -> Label:
        holding = [words for start, end, _, words in gold[own.text]["events"] if start <= own.start < end]
        if holding:
            return 1.0, 0.2 if " " in holding[0] and own.trait("relation") in ("compound", "amod") else 1.0
        return (0.0, 0.5) if own.trait("pos") == "NOUN" else UNKNOWN

    return (rows := measurer.rows(list(gold))), [label(own) for own in _predicates(list(gold), rows)]


def _qanom(data: Path, measurer: Measurer) -> tuple[Rows, list[Label]]:
    """QANom asks whether a noun is the event of its verb. One that is not may still be an event, so it counts less."""
    gold: dict[str, dict[int, Label]] = {}
    count = sample.either(QANOM_SENTENCES, 50)
    for record in random.Random(SEED).sample(records(data / "treebanks/qanom-train.jsonl.gz"), count):
        starts = np.cumsum([0, *(len(token) + 1 for token in record["tokens"])])
        marks = {"eventive": (1.0, 0.5), "not_eventive": (0.0, 0.25)}
        gold[" ".join(record["tokens"])] = {starts[at]: label for name, label in marks.items() for at in record[name]}
    rows, listed = measurer.rows(list(gold)), _listed()

    def label(own: Predicate) -> Label:
        # It takes "government" for the event of governing, where the list of words knows better.
        return UNKNOWN if ("NOUN", own.trait("lemma")) in listed else gold[own.text].get(own.start, UNKNOWN)

    return rows, [label(own) for own in _predicates(list(gold), rows)]


def _written(_: Path, measurer: Measurer) -> tuple[Rows, list[Label]]:
    """Nouns that only their context decides. `[party]` is an event, and `{party}` is none."""
    gold = {}
    for line in read_text(LABELS / "written-events.txt").splitlines():
        marks = enumerate(re.finditer(r"[\[{]", line))
        gold[re.sub(r"[][{}]", "", line)] = {mark.start() - 2 * at: (float(mark[0] == "["), 4.0) for at, mark in marks}
    rows = measurer.rows(list(gold))
    return rows, [gold[own.text].get(own.start, UNKNOWN) for own in _predicates(list(gold), rows)]


def _fit(network: PortraitNetwork, vectors: Array, traits: Array, labels: Array) -> None:
    inputs, marks, (right, weights) = (
        torch.tensor(vectors).float(),
        torch.tensor(traits),
        torch.tensor(labels).float().T,
    )
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(right)).split(BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for batch in batches:
        scores = network(inputs[batch], marks[batch])[:, 0]
        optimiser.zero_grad()
        torch.autograd.backward(functional.binary_cross_entropy_with_logits(scores, right[batch], weights[batch]))
        optimiser.step()
        schedule.step()


def write(network: PortraitNetwork, folder: Path) -> None:
    store = Store(least=LEAST, sure=SURE)
    network.add_to(store)
    store.write(folder / "events.safetensors")


def train(data: Path, program: Path, out: Path) -> None:
    torch.manual_seed(SEED)
    measurer = Measurer(program, out)
    parts = [source(data, measurer) for source in (_crawl, _ecb, _qanom, _written)]
    labels = np.array([label for _, own in parts for label in own])
    known = labels[:, 1] > 0
    vectors = np.concatenate([rows.vectors for rows, _ in parts])[known] / parts[0][0].settings["vector_steps"]
    # The lemma is given for the labels' sake. The network has only its vector.
    portraits = [[t for t in traits if not t.startswith("lemma=")] for rows, _ in parts for traits in rows.traits]
    portraits = [traits for traits, is_known in zip(portraits, known, strict=True) if is_known]
    network = PortraitNetwork(common_traits(portraits, 8), 64, 1, 0.3)
    _fit(network, vectors, numbered(portraits, network.traits), labels[known])
    write(network, out)
