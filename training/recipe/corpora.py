"""The analyser's training sentences. Each corpus labels only some layers."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from . import wordnet
from .files import read_text, records

KINDS = ("HUM", "LOC", "TIM", "NON")
# How far to trust event labels that come from WordNet or a roleset, not from a person.
WEAK = 0.25
# Close enough to UD English for corpora that give only character offsets.
TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|\d+(?:[.,:]\d+)+|\w+(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|\w+|\S")


@dataclass
class Frame:
    """A predicate with its roles, on head words (first == last) or on spans."""

    word: int
    roleset: str
    arguments: list[tuple[str, int, int]]


@dataclass
class Sentence:
    words: list[str]
    rows: list[list[str]] | None = None
    """The CoNLL-U columns, where there is a tree."""
    frames: list[Frame] = field(default_factory=list)
    all_frames: bool = False
    """Whether a word with no frame is known not to be a predicate."""
    events: dict[int, tuple[float, float]] = field(default_factory=dict)
    """Word to (is an event, weight)."""
    event_spans: list[list[int]] = field(default_factory=list)
    """Mentions of several words, of which at least one names the event."""
    kinds: dict[int, int] = field(default_factory=dict)


def _weak_events(sentence: Sentence, rows: list[list[str]], lexicon: wordnet.WordNet) -> None:
    framed = {frame.word for frame in sentence.frames}
    for at, row in enumerate(rows):
        if row[3] == "NOUN" and (share := lexicon.event_share(row[2].lower())) is not None:
            if share > 0.55:
                sentence.events[at] = (1.0, 3 * WEAK)
            elif share < 0.05 and at not in framed and sentence.all_frames:
                sentence.events[at] = (0.0, WEAK / 4)
        elif row[3] == "VERB" and row[2] not in ("be", "have", "do") and row[7] != "amod":
            sentence.events[at] = (1.0, WEAK / 4)


def ewt(data: Path, split: str) -> list[Sentence]:
    return conllu(read_text(data / f"treebanks/ewt-{split}.conllu.gz"), data)


def conllu(text: str, data: Path) -> list[Sentence]:
    sentences = []
    for block in text.split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
        if not rows:
            continue
        sentence = Sentence([row[1] for row in rows], rows, all_frames="# propbank = none" not in block)
        marked = [at for at, row in enumerate(rows) if row[10:11] not in ([], ["_"], [""])]
        for column, at in enumerate(marked, start=11):
            if rows[at][7].split(":")[0] != "aux":
                roles = [(row[column], i, i) for i, row in enumerate(rows) if row[column] not in ("_", "V")]
                sentence.frames.append(Frame(at, rows[at][10], roles))
        _weak_events(sentence, rows, wordnet.load(data))
        sentences.append(sentence)
    return sentences


def propbank_examples(data: Path) -> list[Sentence]:
    sentences = []
    for record in records(data / "treebanks/propbank-examples.jsonl.gz"):
        kept = [at for at, token in enumerate(record["tokens"]) if not re.match(r"\[?\*|0$", token)]
        place = {old: new for new, old in enumerate(kept)}
        if not record["predicate"] or record["predicate"][0] not in place:
            continue
        arguments = []
        for role, first, last in record["arguments"]:
            if inside := [place[at] for at in range(first, last + 1) if at in place]:
                arguments.append((role.replace("-PNC", "-PRP"), inside[0], inside[-1]))
        frame = Frame(place[record["predicate"][0]], record["roleset"], arguments)
        sentences.append(Sentence([record["tokens"][at] for at in kept], frames=[frame]))
    return sentences


def qanom(data: Path) -> list[Sentence]:
    return [
        Sentence(
            record["tokens"],
            events=dict.fromkeys(record["eventive"], (1.0, 0.7)) | dict.fromkeys(record["not_eventive"], (0.0, 0.5)),
        )
        for record in records(data / "treebanks/qanom-train.jsonl.gz")
    ]


def ecb(data: Path) -> list[Sentence]:
    sentences: dict[str, Sentence] = {}
    texts = records(data / "events/ecb-excerpts-train.input.jsonl")
    for pair, gold in zip(texts, records(data / "events/ecb-excerpts-train.gold.jsonl"), strict=True):
        for side in "ab":
            for start, end in gold[side]["judged"]:
                if pair[side][start:end] in sentences:
                    continue
                tokens = list(TOKEN.finditer(pair[side], start, end))
                sentence = Sentence(
                    [token[0] for token in tokens], events=dict.fromkeys(range(len(tokens)), (0.0, 1.0))
                )
                for layer in ("events", "entities"):
                    for first, last, chain, _ in gold[side][layer]:
                        inside = [at for at, token in enumerate(tokens) if first <= token.start() < last]
                        if layer == "entities" and chain[:3] in KINDS:
                            sentence.kinds.update(dict.fromkeys(inside, KINDS.index(chain[:3])))
                        elif layer == "events" and len(inside) == 1:
                            sentence.events[inside[0]] = (1.0, 1.0)
                        elif layer == "events" and inside:
                            sentence.events.update(dict.fromkeys(inside, (0.0, 0.1)))
                            sentence.event_spans.append(inside)
                sentences[pair[side][start:end]] = sentence
    return [sentence for sentence in sentences.values() if sentence.words]
