"""Two statements of a news article, each by another speaker, told again in the right mouth or in the wrong one."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from .labelled import CONFLICT, PARTIAL, SUPPORTED, Claim, Labelled, sentences
from .public import crawl

_NAME = r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}"
_SPEAKER = rf"(?P<speaker>(?:[Tt]he|[Aa]n?) (?:[A-Za-z]+ )?[A-Za-z]+|{_NAME})"
_SAID = r"(?P<said>(?!that |(?i:he|she|it|they|we|but|and|in|on|to)\b)\w[^\"“”?]{25,150})"
_VERB = "(?:said|says|found|reported|claimed|argued|showed|shows|estimates|concluded|warned|noted)"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_SPEAKER} {_VERB} (?:that |(?=the |an? )){_SAID}\.",
        rf"According to {_SPEAKER}, {_SAID}\.",
        rf"{_SAID}, according to {_SPEAKER}(?<=\w{{4}})\.",
        rf"{_SAID}, {_SPEAKER} {_VERB}\.",
    )
]
_RETOLD = [
    "{0} said that {1}",
    "according to {0}, {1}",
    "{1}, according to {0}",
    "{0} reported that {1}",
    "{1}, {0} said",
]
_PRONOUNS = {"he", "she", "it", "they", "we", "this", "that", "some", "others", "one", "but", "and"}
_ARTICLES = {"the", "a", "an"}


def _within(phrase: str, text: str) -> str:
    """With a small first letter, unless the text never has its first word so."""
    return phrase[0].lower() + phrase[1:] if f" {phrase.split()[0].lower()} " in text else phrase


def _statements(text: str) -> Iterator[tuple[str, str, str]]:
    """Each sentence that names its speaker, with the speaker and what was said, as they would stand in a sentence."""
    for sentence in (text[start:end] for start, end in sentences(text)):
        found = next(filter(None, (form.fullmatch(sentence) for form in _FORMS)), None)
        if found and found["speaker"].split()[0].lower() not in _PRONOUNS:
            yield sentence, _within(found["speaker"], text), _within(found["said"], text)


def attributions(data: Path, seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), []
    for text in crawl(data).values():
        own = list(_statements(text))
        if len(own) < 2:
            continue
        (sentence, speaker, said), (other, rival, _) = chance.sample(own, 2)
        if (set(rival.lower().split()) - _ARTICLES) & set(re.findall(r"\w+", sentence.lower())):
            continue
        source = " ".join(chance.sample([sentence, other], 2))
        for who, verdicts in ((speaker, (SUPPORTED,)), (rival, (PARTIAL, CONFLICT))):
            told = chance.choice(_RETOLD).format(who, said)
            claim = Claim(1, (0, len(told) + 1), verdicts, marked=[] if who == speaker else None)
            found.append(Labelled((source, f"{told[0].upper()}{told[1:]}."), [claim], text[:200]))
    return found
