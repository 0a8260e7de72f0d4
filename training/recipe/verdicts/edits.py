"""Conflicts made by changing one detail of a sentence that its evidence bears out, and unchanged controls."""

import random
import re
from collections.abc import Callable
from pathlib import Path

from .labelled import CONFLICT, PARTIAL, SUPPORTED, UNSUPPORTED, Claim, Labelled, Span, sentences
from .public import crawl

_SETS = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "January February March April June July August September October November December",
    "two three four five six seven eight nine ten twelve",
    "second third fourth fifth",
    "million billion",
    "days weeks months years",
    "before after",
    "Republicans Democrats",
    "men women",
    "north south east west",
    "increase decrease",
    "won lost",
)
ALTERNATIVES = {word: group.split() for group in _SETS for word in group.split()}
_DETAIL = re.compile(rf"(?<![\w.,])\d+(?:[.,]\d+)*(?!\w)|\b(?:{'|'.join(ALTERNATIVES)})\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*")
_NEGATION = re.compile(r"\b(?:is|was|were|are|has|have|had|will|would|could)( not)?(?= [a-z]+(?:ed|ing)\b| be\b)")
_JOINT = re.compile(r" (?:said|was|were|has|had|is|will) ")
Edit = tuple[Span, str, str]
"""The words to replace, what replaces them, and the words of the evidence that they then contradict."""


def _detail(sentence: str, evidence: str, source: str, chance: random.Random) -> Edit | None:
    shared = [found for found in _DETAIL.finditer(sentence) if found[0] in _DETAIL.findall(evidence)]
    if not shared:
        return None
    old = chance.choice(shared)
    if old[0] in ALTERNATIVES:
        return old.span(), chance.choice([word for word in ALTERNATIVES[old[0]] if word != old[0]]), old[0]
    if re.search(r"(?:than|least|over|up to|most|under) \W?$", sentence[: old.start()]):
        return None
    at = 3 if re.fullmatch(r"(?:19|20)\d\d", old[0]) else 0
    digit = chance.choice([digit for digit in "123456789" if abs(int(digit) - int(old[0][at])) > 1])
    return old.span(), old[0][:at] + digit + old[0][at + 1 :], old[0]


def _name(sentence: str, evidence: str, source: str, chance: random.Random) -> Edit | None:
    shared = [found for found in _NAME.finditer(sentence) if found[0] in evidence and found[0] not in ALTERNATIVES]
    if not shared:
        return None
    old = chance.choice(shared)
    others = [
        name
        for name in _NAME.findall(source)
        if name.count(" ") == old[0].count(" ")
        and not any(word in sentence or word in ALTERNATIVES for word in name.split())
    ]
    return (old.span(), chance.choice(others), old[0]) if others else None


def _negation(sentence: str, evidence: str, source: str, chance: random.Random) -> Edit | None:
    found = _NEGATION.search(sentence)
    if not found or (phrase := " ".join(sentence[found.start() :].split()[: 2 + bool(found[1])])) not in evidence:
        return None
    return found.span(), found[0].removesuffix(" not") if found[1] else f"{found[0]} not", phrase


EDITS: tuple[Callable[[str, str, str, random.Random], Edit | None], ...] = (_detail, _detail, _name, _name, _negation)


def edited(pair: Labelled, claim: Claim, chance: random.Random) -> Labelled | None:
    source, sentence = pair.texts[1 - claim.side], pair.texts[claim.side][slice(*claim.span)]
    evidence = " ".join(source[slice(*span)] for span in claim.evidence)
    edit = chance.choice(EDITS)(sentence, evidence, source, chance)
    if not edit:
        return None
    (start, end), new, old = edit
    sentence = sentence[:start] + new + sentence[end:]
    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
    there = [found.span() for span in claim.evidence for found in pattern.finditer(source, *span)]
    made = Claim(1, (0, len(sentence)), (CONFLICT,), claim.evidence, [(start, start + len(new))], there)
    return Labelled((source, sentence), [made], pair.group)


def reworded(pairs: list[Labelled], seed: int) -> list[Labelled]:
    """Edits to supported sentences, which differ from their evidence in wording too."""
    chance = random.Random(seed)
    claims = [(pair, claim) for pair in pairs for claim in pair.claims if claim.verdicts == (SUPPORTED,)]
    return [made for pair, claim in claims if claim.evidence and (made := edited(pair, claim, chance))]


def _extract(source: str, spans: list[Span], chance: random.Random) -> Labelled | None:
    """A sentence cut down as an extractive summary would, and at times edited, or spliced with another."""
    span, other = chance.sample(spans, 2)
    sentence = source[slice(*span)]
    if chance.random() < 0.3:
        one, two = _JOINT.search(sentence), _JOINT.search(source, *other)
        if not one or not two or set(sentence[: one.start()].split()) & set(source[other[0] : two.start()].split()):
            return None
        if re.search(
            r"\b(?:he|she|it|they|we|i)\b", f"{sentence[: one.start()]} {source[other[0] : two.start()]}", re.I
        ):
            return None
        sentence = sentence[: one.start()] + source[two.start() : other[1]]
        claim = Claim(1, (0, len(sentence)), (PARTIAL, UNSUPPORTED, CONFLICT), [span, other])
        return Labelled((source, sentence), [claim], source)
    sentence = re.sub(r", (?:who|which|according to|including) [^,]*(?:,|(?=\.$))", "", sentence)
    sentence = re.sub(r"(?<=.{40}), (?:and|but|saying|adding|while) .*", ".", sentence)
    control = Labelled((source, sentence), [Claim(1, (0, len(sentence)), (SUPPORTED,), [span], [])], source)
    if chance.random() < 0.7:
        return edited(control, control.claims[0], chance)
    return control


def extracts(data: Path, count: int, seed: int) -> list[Labelled]:
    """The openings of articles, each with one sentence that is taken from it."""
    chance, texts, found = random.Random(seed), list(crawl(data).values()), list[Labelled]()
    while len(found) < count:
        text = chance.choice(texts)
        opening = sentences(text)[:6]
        spans = [span for span in opening if 50 < span[1] - span[0] < 230 and text[span[1] - 1] == "."]
        if len(spans) > 2 and (made := _extract(text[: opening[-1][1]], spans, chance)):
            found.append(made)
    return found
