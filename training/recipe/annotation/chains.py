"""The texts with entity chains that coreference learns from."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .. import wordnet
from ..files import read_text, records
from ..link_data import labelled_set

WRITTEN = Path(__file__).resolve().parents[2] / "labels/written-chains.txt"
PRONOUNS = re.compile(r"he|him|she|her|they|them|i|me|(him|her|it)self", re.IGNORECASE)
PERSON_FILE, TIME_FILE = 18, 28
# A mention may become a pronoun if its chain was mentioned at most so many characters before.
NEAR = 130
EXCERPTS = 1000

Mention = tuple[int, int, object]


@dataclass
class Labelled:
    source: str
    text: str
    mentions: list[Mention]
    """A start, an end and a chain."""
    weight: float = 1.0
    is_complete: bool = True
    """Whether a noun phrase that is left unmarked can be taken to be in none of the chains."""
    only: set[int] | None = None
    """The starts of the mentions to learn from, if not all."""


def _read(data: Path, name: str) -> list[Labelled]:
    found = records(data / f"coreference/{name}-train.jsonl.gz")
    return [Labelled(name, record["text"], sorted(map(tuple, record["mentions"]))) for record in found]


def _tne(data: Path) -> list[Labelled]:
    """TNE leaves some pronouns in no chain, which says nothing of them."""
    texts = _read(data, "tne")
    for own in texts:
        sizes = Counter(chain for *_, chain in own.mentions)
        own.mentions = [m for m in own.mentions if sizes[m[2]] > 1 or not PRONOUNS.fullmatch(own.text[m[0] : m[1]])]
    return texts


def _gap(data: Path) -> list[Labelled]:
    """Only the pronoun is learned from, and only where it stands for one of the two marked names."""
    found = []
    for own in _read(data, "gap"):
        sizes = Counter(chain for *_, chain in own.mentions)
        is_pronoun = re.compile("he|him|his|she|her|hers", re.IGNORECASE).fullmatch
        only = {start for start, end, chain in own.mentions if sizes[chain] > 1 and is_pronoun(own.text[start:end])}
        found += [Labelled("gap", own.text, own.mentions, 2.0, False, only)] if only else []
    return found


def _ecb(data: Path) -> list[Labelled]:
    texts = {
        pair[side]: sorted((start, end, chain) for start, end, chain, _ in gold[side]["entities"])
        for pair, gold in labelled_set(data, "events/ecb-excerpts")
        for side in "ab"
    }
    return [Labelled("ecb", text, mentions, 0.7, False) for text, mentions in texts.items()]


def _pronoun(text: str, start: int, end: int, lexicon: wordnet.WordNet) -> str | None:
    """The pronoun that could stand in the place of a description such as "the bill" or "the soldiers"."""
    words, after = text[start:end].split(), text[end : end + 8]
    noun = words[-1]
    if words[0].lower() != "the" or not noun.islower() or re.match(r" (of|that|which|who|for|between)\b|-| \(", after):
        return None
    is_plural = noun.endswith("s") and any((noun[:-cut], "n") in lexicon.senses for cut in (1, 2))
    senses = lexicon.senses.get((noun, "n"))
    if not is_plural and (not senses or lexicon.synsets[senses[0]].lexfile in (PERSON_FILE, TIME_FILE)):
        return None
    opens_clause = re.search(r"([.,\"“\n]|\b(that|because|and|but|when|if|said|says|while))\s*$", text[:start][-12:])
    pronoun = "it" if not is_plural and noun not in ("police", "people") else "they" if opens_clause else "them"
    if re.match(r"['’]s? ", after):
        return None
    return pronoun.capitalize() if words[0] == "The" else pronoun


def _with_pronouns(own: Labelled, lexicon: wordnet.WordNet, draw: random.Random) -> Labelled | None:
    """TNE never marks "it". Here a description that soon follows another mention of its chain becomes a pronoun."""
    text, mentions, only, copied = "", [], set(), 0
    last: dict[object, int] = {}
    for start, end, chain in own.mentions:
        if start < copied:
            continue
        is_near = chain in last and start - last[chain] <= NEAR and "\n\n" not in own.text[last[chain] : start]
        pronoun = _pronoun(own.text, start, end, lexicon) if is_near and draw.random() < 0.85 else None
        text += own.text[copied:start]
        only |= {len(text)} if pronoun else set()
        mentions.append((len(text), len(text := text + (pronoun or own.text[start:end])), chain))
        copied = last[chain] = end
    if not only:
        return None
    # The rest of the text is of no use, and would only take time to analyse.
    ending = re.compile(r"[.!?]\s|$").search(text := text + own.text[copied:], max(only))
    text = text[: ending.end() if ending else None]
    return Labelled("pronouns", text, [m for m in mentions if m[1] <= len(text)], 0.7, True, only)


def _excerpts(texts: list[Labelled], draw: random.Random) -> list[Labelled]:
    """Two sentences from inside a text. Like a summary, they say "the" of things that they have not named."""
    found = []
    for own in draw.sample(texts, EXCERPTS):
        starts = [gap.end() for gap in re.finditer(r"(?<=[a-z]{3}\.)\s+(?=[A-Z])", own.text)] + [len(own.text)]
        if len(starts) > 2:
            at = draw.randrange(len(starts) - 2)
            first, last = starts[at], starts[at + 2]
            mentions = [(s - first, e - first, chain) for s, e, chain in own.mentions if first <= s and e <= last]
            found.append(Labelled("excerpts", own.text[first:last], mentions, 2.0))
    return found


def written() -> list[Labelled]:
    """A line is a text. `[the mayor|1]` is a mention in chain 1, and a noun phrase outside brackets is in none."""
    found = []
    for line in read_text(WRITTEN).splitlines():
        text, mentions = "", []
        for before, words, chain in re.findall(r"([^\[]*)(?:\[([^|]*)\|(\d+)\])?", line):
            text += before + words
            mentions += [(len(text) - len(words), len(text), chain)] if words else []
        found.append(Labelled("written", text, list(mentions), 4.0))
    return found


def texts(data: Path, seed: int) -> list[Labelled]:
    tne, gum, draw = _tne(data), _read(data, "gum"), random.Random(seed)
    made = [found for own in tne if (found := _with_pronouns(own, wordnet.load(data), draw))]
    return tne + gum + _gap(data) + _ecb(data) + made + _excerpts(tne, random.Random(seed)) + written()
