"""The labelled pairs of texts that the linker learns from, and the label of a feature row."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .files import records

FOLDS = 3
# A pair with an end on a word that ECB+ leaves unmarked is most often wrong, but nobody judged it.
UNMARKED = 0.1
# 0 weighs every pair of mentions alike, and 1 every story. Tuned on the ECB+ development sets.
BALANCE = 0.6
# The words that need no counterpart, as in `text/word_lists.rs`.
_GRAMMAR = """
a an that the these this those he her him his i it its me my our she their them they us we you your there here what
which who whom whose about as at by down for from in into of off on onto out over to under up upon with also and but
or so than then am are be been being is was were did do does had has have having can could may might must shall
should will would 'd 'll 'm 're 's 've
"""
GRAMMAR = frozenset(_GRAMMAR.split())

Label = tuple[float, float]
"""Whether the row is right, and its weight. A weight of 0 means that nothing is known."""
UNKNOWN = (0.0, 0.0)


def _holder(spans: list[list[Any]], offset: int) -> int | None:
    holding = [at for at, span in enumerate(spans) if span[0] <= offset < span[1]]
    return min(holding, key=lambda at: spans[at][1] - spans[at][0], default=None)


@dataclass
class Example:
    """Two texts with nothing in common, unless a subclass knows better."""

    texts: list[str]
    fold: int
    weight: float
    gold: dict[str, Any] = field(default_factory=dict)

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        return (0.0, self.weight) if sides[0] != sides[1] else UNKNOWN

    def participants(self, sides: list[int], offsets: list[int]) -> Label:
        return UNKNOWN


class Chains(Example):
    """Two reports of one story, with chains of events and of entities."""

    def _chains(self, layer: str, sides: list[int], offsets: list[int]) -> list[str | None]:
        spans = [self.gold["ab"[side]][layer] for side in sides]
        held = [_holder(some, offset) for some, offset in zip(spans, offsets, strict=True)]
        return [None if at is None else some[at][2] for some, at in zip(spans, held, strict=True)]

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        one, other = self._chains("events", sides, offsets)
        if one and other:
            return float(one == other), self.weight
        judged = all(
            _holder(self.gold["ab"[side]]["judged"], offset) is not None
            for side, offset in zip(sides, offsets, strict=True)
        )
        return (0.0, UNMARKED * self.weight) if judged else UNKNOWN

    def participants(self, sides: list[int], offsets: list[int]) -> Label:
        entities, events = self._chains("entities", sides, offsets), self._chains("events", sides, offsets)
        one, other = (entity or event for entity, event in zip(entities, events, strict=True))
        return (float(one == other), self.weight) if one and other else UNKNOWN


class Aligned(Example):
    """Two sentences with sure and possible links between their words."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        if sides[0] == sides[1]:
            return UNKNOWN
        link = [
            _holder(self.gold["ab"[side]]["tokens"], offset)
            for side, offset in sorted(zip(sides, offsets, strict=True))
        ]
        if link in self.gold["possible"]:
            return 1.0, self.weight / 2
        return float(link in self.gold["sure"]), self.weight

    def participants(self, sides: list[int], offsets: list[int]) -> Label:
        right, weight = self.events(sides, offsets)
        # Phrases may correspond though their heads do not align, so a missing link is weak evidence.
        return right, weight / (2 if right else 6)


def labelled_set(data: Path, name: str) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    return list(
        zip(records(data / f"{name}-train.input.jsonl"), records(data / f"{name}-train.gold.jsonl"), strict=True)
    )


def topic_of(document: str) -> int:
    return int(document.split("_")[0])


def story_of(pair: str) -> tuple[int, bool]:
    return topic_of(pair), pair.endswith("plus")


def reports(data: Path) -> list[Example]:
    """ECB+, in folds by topic, so that a fold's stories are new to the trees that are fitted on the others."""
    found: list[Example] = []
    for name, weight in (("excerpts", 1.0), ("articles", 1.5)):
        pairs = labelled_set(data, f"events/ecb-{name}")
        topics = sorted({topic_of(pair["id"]) for pair, _ in pairs})
        # A story with many mentions has far more pairs of them, and would teach mostly itself.
        sizes: Counter[tuple[int, bool]] = Counter()
        for pair, gold in pairs:
            sizes[story_of(pair["id"])] += len(gold["a"]["events"]) * len(gold["b"]["events"])
        scale = sizes.total() / sum(size ** (1 - BALANCE) for size in sizes.values())
        for pair, gold in pairs:
            share = min(3.0, scale / sizes[story_of(pair["id"])] ** BALANCE)
            found.append(
                Chains([pair["a"], pair["b"]], topics.index(topic_of(pair["id"])) % FOLDS, weight * share, gold)
            )
    return found


def sentences(data: Path) -> list[Example]:
    pairs = [pair for name in ("mtc", "leagues", "msr") for pair in labelled_set(data, f"sentences/{name}")]
    return [Aligned([pair["a"], pair["b"]], at % FOLDS, 3.5, gold) for at, (pair, gold) in enumerate(pairs)]
