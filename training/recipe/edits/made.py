"""Edits whose labels are certain, made in real sentences: near misses, and as many harmless controls."""

import random
import re
from collections.abc import Callable

from .. import sample
from .examples import Example

EACH = 45
Maker = Callable[[str, random.Random], str]


def _replacing(pattern: str, *choices: str) -> Maker:
    def make(sentence: str, chance: random.Random) -> str:
        found = list(re.finditer(pattern, sentence))
        if not found:
            return sentence
        match = chance.choice(found)
        return sentence[: match.start()] + match.expand(chance.choice(choices)) + sentence[match.end() :]

    return make


def _swapping(pairs: str) -> Maker:
    table = dict(pair.replace("_", " ").split("/") for pair in pairs.split())
    return lambda sentence, _: re.sub(rf"\b({'|'.join(table)})\b", lambda word: table[word[0]], sentence, count=1)


RARE_WORDS = "escrow lien tariff bursary annuity gasket solvent ledger warrant codicil quorum stipend turbine antigen"
NEAR_MISSES = [
    _replacing(r"\b(the|our|your) [a-z]{8,}\b", *(rf"\1 {word}" for word in RARE_WORDS.split())),
    _swapping("and/or or/and"),
    _swapping("all/some any/some every/some each/a some/all most/all certain/all only/also always/often both/either"),
    _swapping("before/after after/before within/outside from/to until/after above/below under/above against/for"),
    _swapping("if/unless unless/if when/before including/excluding except/including while/after"),
    _replacing(
        r"\b(is|are|will|must|shall|we|We) (?=[a-z]{4})", r"\1 usually ", r"\1 only ", r"\1 partly ", r"\1 promptly "
    ),
    _replacing(r" (only|reasonably|generally|directly|solely|automatically|written|prior|other)\b", ""),
    _replacing(r", [a-z]{4,}(?=,? (and|or) )", ""),
    _replacing(r" (and|or) [a-z]{5,}(?=[ ,.])", ""),
    _replacing(r",? (if|unless|when|except|where) [^,.]{8,}(?=\.$)", ""),
    _replacing(
        r"\b(the|our|your) [a-z]{5,}\b", r"\1 payment", r"\1 staff", r"\1 software", r"\1 photos", r"\1 vehicle"
    ),
    _replacing(r"\b(the|our|your) ([a-z]{5,})\b", r"\1 paid \2", r"\1 foreign \2", r"\1 former \2", r"\1 public \2"),
    _replacing(r"\b([a-z]{6,})( (?:of|to|by|for|from) (?:the )?)([a-z]{6,})\b", r"\3\2\1"),
]
CONTROLS = [
    _replacing(r"\b([a-z]{3,})([bcdfgklmnprstv])([aeiou])([a-z]{2,})\b", r"\1\3\2\4", r"\1\2\2\3\4", r"\1\2\4"),
    _replacing(r"\b([a-z]{2,})([bcdfglmprst])\2([a-z]{2,})\b", r"\1\2\3"),
    _replacing(r" the(?= [a-z])", "", " the the"),
    _swapping("do_not/don't does_not/doesn't we_will/we'll you_are/you're is_not/isn't it_is/it's cannot/can't"),
    _replacing(r"\b([a-z]{4,})(,? (?:and|or) )([a-z]{4,})(?=[.,])", r"\3\2\1"),
    _replacing(r"^(We|You|The|This) ", r"Also, \1 ", r"In addition, \1 ", r"Please note that \1 "),
    _replacing(r"(?<=[a-z]{4}),(?= (and|or|but) )", ""),
    _replacing(r"(?<=[a-z]{4}),(?= (the|we|you|it|such|so|for|please) )", ""),
]


def _from_written(examples: list[Example]) -> Maker:
    """The synonyms of the written rewordings, for use in other sentences."""
    pairs = set()
    for example in examples:
        old, new = (text.rstrip(".").split() for text in example.texts)
        changed = [(x, y) for x, y in zip(old, new, strict=False) if x != y]
        if len(old) == len(new) and len(changed) == 1 and all(re.fullmatch("[a-z]{5,}", word) for word in changed[0]):
            pairs.add("/".join(changed[0]))
    return _swapping(" ".join(sorted(pairs)) or "notify/inform")


def made(labelled: list[Example]) -> list[Example]:
    passages = (example.texts[0] for example in labelled if example.source == "policies")
    pattern = re.compile(r"(?:^|(?<=\. ))[A-Z][a-z][A-Za-z ,']{40,170}\.", re.MULTILINE)
    sentences = sorted({sentence for passage in passages for sentence in pattern.findall(passage)})
    synonyms = _from_written([own for own in labelled if own.source == "written" and not own.is_substance])
    chance, found = random.Random(0), []
    for makers, is_substance in ((NEAR_MISSES, True), ([*CONTROLS, synonyms, synonyms], False)):
        for maker in makers:
            pairs = [(old, maker(old, chance)) for old in chance.sample(sentences, len(sentences))]
            for old, new in [pair for pair in pairs if pair[0] != pair[1]][: sample.either(EACH, 3)]:
                new = re.sub(r"(?<=, )(We|You|The|This)\b|(?<=that )(We|You|The|This)\b", lambda w: w[0].lower(), new)
                texts = (old, new) if chance.random() < 0.5 else (new, old)
                found.append(Example("made", texts, is_substance, document=old))
    return found
