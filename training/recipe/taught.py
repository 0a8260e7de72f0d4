"""Pairs that teach the linker what its labelled sets lack: short written ones, and news that the reader labelled."""

import math
import random
import re
from collections.abc import Callable

from . import sample
from .files import read_text
from .forests import Floats
from .link_data import FOLDS, UNKNOWN, Chains, Example, Label
from .verdicts import own
from .verdicts.labelled import Labelled

ARTICLE_PAIRS, LONGEST_ARTICLE = 120, 7000
WEIGHT, WRITTEN_WEIGHT = 0.3, 4.0
_MARK = re.compile(r"\[([^|]*)\|(\d+)\]")


class Written(Chains):
    """Only the words that are marked alike tell one event."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        one, other = self._chains("events", sides, offsets)
        return float(one is not None and one == other), self.weight


def written() -> list[Example]:
    """A line has two texts, and `[sold|1]` marks a mention of their event 1."""
    found: list[Example] = []
    for number, line in enumerate(read_text(own.LABELS / "written-links.txt").splitlines()):
        marked, gold = line.split("\t"), {}
        for side, text in zip("ab", marked, strict=True):
            starts = ((len(_MARK.sub(r"\1", text[: mark.start()])), mark) for mark in _MARK.finditer(text))
            gold[side] = {"events": [[start, start + len(mark[1]), mark[2]] for start, mark in starts]}
        found.append(Written([_MARK.sub(r"\1", text) for text in marked], number % FOLDS, WRITTEN_WEIGHT, gold))
    return found


class Read(Example):
    """Two texts, with a label for some pairs of offsets in `gold["linked"]`."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        is_linked = self.gold["linked"].get(tuple(offsets)) if sides == [0, 1] else None
        return UNKNOWN if is_linked is None else (float(is_linked), self.weight)


def by_the_reader(pairs: list[Labelled], read: Callable[[list[Example]], Floats], seed: int) -> list[Example]:
    """Reports of one story, whole and as two sentences that look alike.

    `read` gives the places of links and their log odds. Each label is drawn at those odds, so that doubt is taught too.
    """
    short = [pair for pair in pairs if max(map(len, pair.texts)) < LONGEST_ARTICLE]
    whole = [(list(pair.texts), pair) for pair in random.Random(seed).sample(short, min(ARTICLE_PAIRS, len(short)))]
    sentences = [
        ([pair.texts[0][slice(*claim.evidence[0])], pair.texts[1][slice(*claim.span)]], pair)
        for pair in pairs
        for claim in pair.claims
        if claim.evidence
    ]
    drawn = sample.some(whole, 3) + sample.some(sentences, 20)
    found: list[Example] = [Read(texts, pair.fold(FOLDS), WEIGHT, {"linked": {}}) for texts, pair in drawn]
    chance = random.Random(seed)
    for number, a, b, odds in read(found).tolist():
        found[int(number)].gold["linked"][int(a), int(b)] = chance.random() < 1 / (1 + math.exp(-odds))
    return found
