"""Sentences that differ from their source in a word or two and are still right, and splices that only look so."""

import random
import re
from pathlib import Path

from ..link_data import labelled_set
from .labelled import CONFLICT, PARTIAL, SUPPORTED, UNSUPPORTED, Claim, Labelled, Span, sentences
from .public import crawl

_TITLED = re.compile(
    r"(?<![A-Za-z] [A-Z])\b"
    r"(Senator|Judge|Mayor|Governor|Speaker|Sheriff|Officer|Chairman|Director|Professor|Ambassador)"
    r" [A-Z][a-z]+ ([A-Z][a-z]{2,})\b(?! [A-Z])"
)
_APPOSED = re.compile(
    r"\b[A-Z][a-z]+ ([A-Z][a-z]{2,}), (?:a|an|the) ((?:[a-z]+ )?[a-z]+(?:er|or|ist|man|ent))(?= (?:at|for|of|with)\b|,)"
)
_TOWN = re.compile(r"(?<= in )[A-Z][a-z]+, ([A-Z][a-z]{3,})(?=[,.] )")
_PIVOTS = ("was", "were", "has", "had", "is", "will", "said", "in", "on")


def _pair(source: str, sentence: str, verdicts: tuple[int, ...], evidence: list[Span], group: str) -> Labelled:
    marked: list[Span] | None = [] if verdicts == (SUPPORTED,) else None
    return Labelled((source, sentence), [Claim(1, (0, len(sentence)), verdicts, evidence, marked)], group)


def translations(data: Path, seed: int) -> list[Labelled]:
    """Two translations of one sentence, and each with a word or two of the other in the place of its own."""
    chance, found = random.Random(seed), []
    for pair, gold in labelled_set(data, "sentences/mtc") + labelled_set(data, "sentences/leagues"):
        for own, other, turn in (("a", "b", 1), ("b", "a", -1)):
            source, links = pair[own], [link[::turn] for link in gold["sure"]]
            single = [(x, y) for x, y in links if sum(x == link[0] or y == link[1] for link in links) == 1]
            swaps = [(gold[own]["tokens"][x], pair[other][slice(*gold[other]["tokens"][y])]) for x, y in single]
            swaps = [
                (span, word)
                for span, word in swaps
                if word.isalpha() and word.islower() and len(word) > 2 and word not in source
            ]
            if source != pair[other]:
                found.append(_pair(source, pair[other], (SUPPORTED, PARTIAL), [], pair["id"]))
            for (start, end), word in chance.sample(swaps, min(2, len(swaps))):
                found.append(_pair(source, source[:start] + word + source[end:], (SUPPORTED,), [], pair["id"]))
    return found


def _described(text: str, spans: list[Span], chance: random.Random) -> Labelled | None:
    """A name gives way to the description that the source introduces it with."""
    titled, apposed = _TITLED.search(text), _APPOSED.search(text)
    found = titled or apposed
    if not found:
        return None
    role, name = (found[1].lower(), found[2]) if titled else (found[2], found[1])
    bare = re.compile(rf"(?:^|(?<=[a-z,”\"] )){name}\b(?! [A-Z])")
    first = [text[slice(*span)] for span in spans if span[0] <= found.start() < span[1]]
    later = [text[slice(*span)] for span in spans if span[0] > found.end() and bare.search(text[slice(*span)])]
    later = [sentence for sentence in later if len(sentence) < 200 and not re.search(rf"[A-Z]\w+\.? {name}", sentence)]
    if not first or not later or len(first[0]) > 260:
        return None
    named = chance.choice(later)
    described = bare.sub(lambda at: f"{'the' if at.start() else 'The'} {role}", named, count=1)
    given, claimed = (named, described) if chance.random() < 0.6 else (described, named)
    return _pair(f"{first[0]} {given}", claimed, (SUPPORTED,), [], text[:200])


def _located(text: str, spans: list[Span], chance: random.Random) -> Labelled | None:
    """A town gives way to its state or country, or to a part of that."""
    sentence = next((text[slice(*span)] + " " for span in spans if _TOWN.search(text[slice(*span)] + " ")), "")
    if not 0 < len(sentence) < 240:
        return None
    part = chance.choice(["", "", "northern ", "western ", "central ", "rural "])
    changed = _TOWN.sub(lambda found: part + found[1], sentence, count=1).strip()
    return _pair(sentence.strip(), changed, (SUPPORTED, PARTIAL) if part else (SUPPORTED,), [], text[:200])


def _spliced(text: str, spans: list[Span], chance: random.Random) -> Labelled | None:
    """The start of one sentence with the end of another, or as a control a sentence with a part cut out."""
    usable = [span for span in spans[:7] if 70 < span[1] - span[0] < 230 and not re.search('["“”]', text[slice(*span)])]
    if len(usable) < 3:
        return None
    source, (one, two) = text[: spans[:7][-1][1]], chance.sample(usable, 2)
    first, second = text[slice(*one)].split(), text[slice(*two)].split()
    if chance.random() < 0.5:
        ends = [
            at for at in range(8, len(first) - 2) if first[at] in ("and", "after", "but", "while", "because", "when")
        ]
        starts = [
            at + 1
            for at, word in enumerate(first[:7])
            if word.endswith(",") and first[0] in ("In", "On", "But", "Last", "After")
        ]
        if not ends and not starts:
            return None
        kept = " ".join(first[min(starts, default=0) : chance.choice(ends) if ends else None]).rstrip(",.")
        return _pair(source, f"{kept[:1].upper()}{kept[1:]}.", (SUPPORTED,), [one], source)
    joints = [
        (x, y) for x in range(2, len(first) - 2) for y in range(2, len(second) - 3) if first[x] == second[y] in _PIVOTS
    ]
    if not joints:
        return None
    x, y = chance.choice(joints)
    subjects = [{word.lower() for word in words} - {"the", "a"} for words in (first[:x], second[:y])]
    if subjects[0] & subjects[1] or (subjects[0] | subjects[1]) & {"he", "she", "it", "they"}:
        return None
    return _pair(source, " ".join(first[:x] + second[y:]), (PARTIAL, UNSUPPORTED, CONFLICT), [one, two], source)


def from_crawl(data: Path, seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), list[Labelled]()
    texts = chance.sample(list(crawl(data).values()), len(crawl(data)))
    for make, count in ((_described, 400), (_located, 200), (_spliced, 1000)):
        made = (pair for text in texts if (pair := make(text, sentences(text), chance)))
        found += [pair for _, pair in zip(range(count), made, strict=False)]
    return found
