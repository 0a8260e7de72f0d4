"""Trees for whether two figures are of one thing, from conflicts of number and time planted in reports."""

import json
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import forests, sample
from .files import records
from .forests import Floats
from .planting import plant

Record = dict[str, Any]
TREES, FOLDS, PLANTINGS = 150, 5, 3
SHAPE = forests.Shape(depth=4, features=0.3, rate=0.05)
ROWS_A_PAIR = 2.8
"""The least score is set so that an untouched pair of reports gets so many rows that differ."""
AGREEING_KEPT = 0.95
"""The least score of a row that agrees keeps this share of the figures that were known to agree before the planting."""


@dataclass
class Pair:
    """A pair of texts, with the candidates whose figures differ, or else with those that agree."""

    candidates: list[Record]
    conflicts: list[Record]

    def rows(self, width: int) -> Floats:
        return np.array([own["features"] for own in self.candidates], dtype=np.float32).reshape(-1, width)

    def labels(self) -> list[bool]:
        return [any(_holds(own, conflict) for conflict in self.conflicts) for own in self.candidates]


def _overlaps(span: Record, start: int, end: int) -> bool:
    return bool(span["start"] < end and start < span["end"])


def _holds(candidate: Record, conflict: Record) -> bool:
    a, b = candidate["spans"]["a"], candidate["spans"]["b"]
    return _overlaps(b, *conflict["here"]) and any(_overlaps(a, *sentence) for sentence in conflict["there"])


def _conflicts(gold: Record) -> list[Record]:
    """Each conflict of number or time: its words in b, and the sentences of a that it is with."""
    sentences = gold["a"]["sentences"]
    return [
        {"here": own["here"], "there": [(sentences[at]["start"], sentences[at]["end"]) for at in own["evidence"]]}
        for own in gold["b"]["sentences"]
        if own["verdict"] == "conflict" and own.get("kind") in ("number", "time")
    ]


def _chosen(pair: Pair, scores: Floats) -> list[tuple[float, Record]]:
    """The rows of the table at any least score: the best candidates that share no figure."""
    taken: set[tuple[str, int]] = set()
    chosen = []
    for at in np.argsort(-scores, kind="stable"):
        ends = {(side, span["start"]) for side, span in pair.candidates[at]["spans"].items()}
        if not ends & taken:
            taken |= ends
            chosen.append((float(scores[at]), pair.candidates[at]))
    return chosen


def _examples(pair: Pair) -> list[tuple[Record, bool]]:
    """Of a planted pair, only the candidates with a planted figure or its partner; the untouched pair has the rest.

    A planted figure is not taught to shun another mention of its partner's value, which is likely of the same thing.
    """
    labelled = list(zip(pair.candidates, pair.labels(), strict=True))
    if not pair.conflicts:
        return labelled
    held = [own["spans"] for own, label in labelled if label]

    def is_telling(spans: Record) -> bool:
        is_repeat = any(spans["b"] == it["b"] and spans["a"]["text"].lower() == it["a"]["text"].lower() for it in held)
        return not is_repeat and any(spans[side] == it[side] for it in held for side in "ab")

    return [(own, label) for own, label in labelled if label or is_telling(own["spans"])]


def _fit(names: list[str], stories: list[list[Pair]]) -> forests.Forest:
    pairs = [pair for variants in stories for at, pair in enumerate(variants) if at == 0 or pair.conflicts]
    examples = [example for pair in pairs for example in _examples(pair)]
    rows = np.array([own["features"] for own, _ in examples], dtype=np.float32)
    labels = np.array([label for _, label in examples], dtype=np.float32)
    return forests.fit(names, rows, labels, np.where(labels, 3.0, 1.0), TREES, SHAPE)


def _scores(forest: forests.Forest, pair: Pair) -> Floats:
    if not pair.candidates:
        return np.zeros(0)
    scores: Floats = 1 / (1 + np.exp(-forest.logits(pair.rows(len(forest.features)))))
    return scores


def export(data: Path, program: Path, model: Path) -> Record:
    """For each pair of reports, its variants: untouched, with the set's own conflicts, and with more planted here."""
    gold = sample.some(records(data / "diffs/news-planted-train.gold.jsonl"), 20)
    untouched, planted = (_documents(data, name) for name in ("news-train", "news-planted-train"))
    texts, conflicts, chance = [], [], random.Random(0)
    for own in gold:
        a, b = untouched[own["id"]]
        texts += [[a, b], planted[own["id"]]]
        conflicts += [[], _conflicts(own)]
        for _ in range(PLANTINGS):
            text, more = plant(a["text"], b["text"], chance)
            texts.append([a, {**b, "text": text}])
            conflicts.append(more)
    run = subprocess.run([program, model], input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    return {**json.loads(run.stdout), "conflicts": conflicts}


def _documents(data: Path, name: str) -> dict[str, list[Record]]:
    pairs = records(data / f"diffs/{name}.input.jsonl")
    return {own["id"]: [{"text": own[it]} if isinstance(own[it], str) else own[it] for it in "ab"] for own in pairs}


def _replaced(before: list[Record], planted: Pair) -> Pair:
    """The candidates that agreed in an untouched pair, where its planted pair has a conflict with the same figure."""
    held = (own for own, label in zip(planted.candidates, planted.labels(), strict=True) if label)
    starts = {own["spans"]["a"]["start"] for own in held}
    return Pair([own for own in before if own["agree"] and own["spans"]["a"]["start"] in starts], [])


def fit(exported: Record, out: Path) -> None:
    names, size = exported["features"], 2 + PLANTINGS
    differing = ([own for own in pair if not own["agree"]] for pair in exported["pairs"])
    pairs = [Pair(*both) for both in zip(differing, exported["conflicts"], strict=True)]
    stories = [pairs[at : at + size] for at in range(0, len(pairs), size)]
    found, untouched, agreeing = [], [], []
    # The least scores come from pairs that the trees have not seen.
    for fold in range(FOLDS):
        forest = _fit(names, [story for at, story in enumerate(stories) if at % FOLDS != fold])
        for at in range(fold, len(stories), FOLDS):
            before, planted, *_ = stories[at]
            rows = _chosen(planted, _scores(forest, planted))
            for conflict in planted.conflicts:
                found.append(max((score for score, row in rows if _holds(row, conflict)), default=0.0))
            untouched += [score for score, _ in _chosen(before, _scores(forest, before))]
            replaced = _replaced(exported["pairs"][at * size], planted)
            agreeing += [score for score, _ in _chosen(replaced, _scores(forest, replaced))]
    least = sorted(untouched, reverse=True)[: round(ROWS_A_PAIR * len(stories))][-1]
    print(f"held out, the table has {np.mean(np.array(found) >= least):.1%} of {len(found)} planted conflicts")
    arrays: dict[str, Floats] = {"least": np.array([least, np.quantile(agreeing, 1 - AGREEING_KEPT)])}
    forests.write({"figure": _fit(names, stories)}, out / "figures.safetensors", arrays)


def train(data: Path, program: Path, out: Path) -> None:
    fit(export(data, program, out), out)
