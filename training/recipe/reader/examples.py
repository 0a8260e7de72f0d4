"""Labelled sentences as the reader sees them: a start mark, the evidence, a mark, the sentence and a mark."""

import math
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ..link_data import labelled_set
from ..verdicts.labelled import CONFLICT, PARTIAL, UNSUPPORTED, Claim, Labelled, Span, overlaps, sentences
from .network import WINDOW
from .pieces import END, START, Piece, Vocabulary

# These follow `verdicts/evidence.rs`, which chooses better, since it has the alignment to go by.
EVIDENCE_SENTENCES, EVIDENCE_WORDS = 4, 95
LEAST_GAIN = 0.07
Allowed = tuple[int, ...]
"""The labels that count as right. None are given where nothing is known."""


@dataclass
class Example:
    numbers: list[int]
    verdicts: Allowed = ()
    marks: list[Allowed] = field(default_factory=list)
    links: list[tuple[int, int, bool]] = field(default_factory=list)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w+", text.lower())}


def _mark(claim: Claim, piece: Piece) -> Allowed:
    if claim.marked is None or claim.verdicts == (UNSUPPORTED,):
        return ()
    if any(overlaps(span, (piece.start, piece.end)) for span in claim.marked):
        return tuple(mark for mark, verdict in ((1, PARTIAL), (2, CONFLICT)) if verdict in claim.verdicts)
    # A sentence with a conflict may lack other words too, which nobody marked.
    return (0, 1) if claim.verdicts == (CONFLICT,) else (0,)


def _evidence_mark(claim: Claim, piece: Piece) -> Allowed:
    if not claim.there:
        return ()
    return (2,) if any(overlaps(span, (piece.start, piece.end)) for span in claim.there) else (0,)


def _lower(text: str) -> str:
    return text.lower() if len(text.lower()) == len(text) else text


class Maker:
    def __init__(self, vocabulary: Vocabulary, texts: list[str]) -> None:
        self.vocabulary = vocabulary
        counts = Counter(stem for text in texts for stem in _stems(text))
        self.rarest = math.log(len(texts))
        self.rarity = {stem: self.rarest - math.log(count) for stem, count in counts.items()}

    def _weight(self, stems: set[str]) -> float:
        return math.fsum(self.rarity.get(stem, self.rarest) for stem in stems)

    def _evidence(self, sentence: str, source: str, given: list[Span]) -> list[Span]:
        """The labelled evidence, then the sentences that add the most rare words."""
        wanted = _stems(sentence)
        options = {span: _stems(source[slice(*span)]) & wanted for span in sentences(source)}
        chosen, least = list(given), LEAST_GAIN * self._weight(wanted)
        while len(chosen) < EVIDENCE_SENTENCES:
            covered = set().union(*(_stems(source[slice(*span)]) for span in chosen))
            room = EVIDENCE_WORDS - sum(len(source[slice(*span)].split()) for span in chosen)
            gains = {
                span: self._weight(stems - covered) + 0.15 * self._weight(stems)
                for span, stems in options.items()
                if not any(overlaps(span, old) for old in chosen)
                and (not chosen or len(source[slice(*span)].split()) <= room)
            }
            if not gains or (chosen and max(gains.values()) < least):
                break
            chosen.append(max(gains, key=gains.__getitem__))
        return sorted(chosen)

    def _numbers(self, first: list[Piece], second: list[Piece]) -> list[int]:
        start, end = (self.vocabulary.numbers[mark] for mark in (START, END))
        return [start, *(piece.number for piece in first), end, *(piece.number for piece in second), end]

    def verdict(self, pair: Labelled, claim: Claim, chance: random.Random) -> Example | None:
        """None if it is over the window. Some are in lower case, as some systems' summaries are."""
        text, source, draw = pair.texts[claim.side], pair.texts[1 - claim.side], chance.random()
        spans = sorted(claim.evidence)
        if not claim.by_evidence_alone:
            spans = self._evidence(text[slice(*claim.span)], source, spans)
        text, source = _lower(text) if draw < 0.06 else text, _lower(source) if draw < 0.02 else source
        evidence = [piece for span in spans for piece in self.vocabulary.encode(source, *span)]
        own = self.vocabulary.encode(text, *claim.span)
        marks = [(), *(_evidence_mark(claim, piece) for piece in evidence), (), *(_mark(claim, p) for p in own), ()]
        return Example(self._numbers(evidence, own), claim.verdicts, marks) if len(marks) <= WINDOW else None

    def links(self, data: Path, count: int, chance: random.Random) -> list[Example]:
        """Pairs of sentences from ECB+, three in four of which share an event."""
        pairs, found = labelled_set(data, "events/ecb-excerpts"), list[Example]()
        while len(found) < count:
            pair, gold = chance.choice(pairs)
            sides, events, first = [], [], 1
            for side in chance.sample("ab", 2):
                span = chance.choice(gold[side]["judged"])
                own = self.vocabulary.encode(pair[side], span[0], span[1])
                held = [event for event in gold[side]["events"] if own and span[0] <= event[0] < own[-1].end]
                events.append([(first + sum(piece.end <= event[0] for piece in own), event[2]) for event in held])
                sides.append(own)
                first += len(own) + 1
            links = [(one, other, chain == rival) for one, chain in events[0] for other, rival in events[1]]
            if links and first <= WINDOW and (any(link[2] for link in links) or chance.random() < 0.3):
                found.append(Example(self._numbers(*sides), links=links))
        return found
