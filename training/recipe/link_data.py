"""The pairs of texts that the linker learns from, and the label of a feature row."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from .files import records

FOLDS = 3
# A pair with an end on a word that ECB+ leaves unmarked is most often wrong, but nobody judged it.
UNMARKED = 0.1
STRAYS = 800
# 0 weighs every pair of mentions alike, and 1 every story. Tuned on the ECB+ development sets.
BALANCE = 0.6
# The words that need no counterpart, as in `text/mod.rs`.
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

    def phrases(self, firsts: list[int], lasts: list[int]) -> Label:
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

    def phrases(self, firsts: list[int], lasts: list[int]) -> Label:
        """Right if each word of substance in either phrase has a link into the other."""
        inside = [
            {at for at, (start, end) in enumerate(self.gold[side]["tokens"]) if end > first and start <= last}
            for side, first, last in zip("ab", firsts, lasts, strict=True)
        ]
        links = [link for link in self.gold["sure"] + self.gold["possible"] if link[0] in inside[0] and link[1] in inside[1]]
        loose = [
            self.texts[side][slice(*self.gold["ab"[side]]["tokens"][at])].lower()
            for side in range(2)
            for at in inside[side] - {link[side] for link in links}
        ]
        return float(all(word in GRAMMAR or not re.search(r"\w", word) for word in loose)), self.weight


def _set(data: Path, name: str) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    return list(
        zip(records(data / f"{name}-train.input.jsonl"), records(data / f"{name}-train.gold.jsonl"), strict=True)
    )


def _topic(document: str) -> int:
    return int(document.split("_")[0])


def _story(pair: str) -> tuple[int, bool]:
    return _topic(pair), pair.endswith("plus")


def reports(data: Path) -> list[Example]:
    """ECB+, in folds by topic, so that a fold's stories are new to the trees that are fitted on the others."""
    found: list[Example] = []
    for name, weight in (("excerpts", 1.0), ("articles", 1.5)):
        pairs = _set(data, f"events/ecb-{name}")
        topics = sorted({_topic(pair["id"]) for pair, _ in pairs})
        # A story with many mentions has far more pairs of them, and would teach mostly itself.
        sizes: Counter[tuple[int, bool]] = Counter()
        for pair, gold in pairs:
            sizes[_story(pair["id"])] += len(gold["a"]["events"]) * len(gold["b"]["events"])
        scale = sizes.total() / sum(size ** (1 - BALANCE) for size in sizes.values())
        for pair, gold in pairs:
            share = min(3.0, scale / sizes[_story(pair["id"])] ** BALANCE)
            found.append(Chains([pair["a"], pair["b"]], topics.index(_topic(pair["id"])) % FOLDS, weight * share, gold))
    return found


def sentences(data: Path) -> list[Example]:
    pairs = [pair for name in ("mtc", "leagues", "msr") for pair in _set(data, f"sentences/{name}")]
    return [Aligned([pair["a"], pair["b"]], at % FOLDS, 3.5, gold) for at, (pair, gold) in enumerate(pairs)]


def _sampled(
    groups: list[list[Any]], count: int, draw: random.Random, fits: Callable[[Any, Any], bool]
) -> list[tuple[Any, Any]]:
    pairs = [(one, other) for group in groups for one, other in combinations(group, 2) if fits(one, other)]
    return draw.sample(pairs, min(count, len(pairs)))


def _like_stories(data: Path, draw: random.Random) -> list[Example]:
    """Each ECB+ topic holds two stories of one kind about other people, such as two earthquakes."""
    found = []
    for name, count in (("excerpts", 900), ("articles", 90)):
        texts = {}
        for pair, _ in _set(data, f"events/ecb-{name}"):
            texts.update(zip(pair["id"].split("+"), (pair["a"], pair["b"]), strict=True))
        topics = sorted({_topic(document) for document in texts})
        groups = [[document for document in texts if _topic(document) == topic] for topic in topics]
        like = _sampled(groups, count, draw, lambda one, other: one.endswith("plus") != other.endswith("plus"))
        unlike = _sampled([list(texts)], count // 3, draw, lambda one, other: _topic(one) != _topic(other))
        found += [
            Example([texts[one], texts[other]], topics.index(_topic(one)) % FOLDS, 0.3) for one, other in like + unlike
        ]
    return found


def _joined(first: Example, second: Example) -> Example:
    """One pair of texts that each tell two stories, in opposite orders."""
    texts, gold = [], {}
    for side, parts in enumerate(([first, second], [second, first])):
        texts.append(parts[0].texts[side] + " " + parts[1].texts[side])
        earlier, later = (part.gold["ab"[side]] for part in parts)
        shift = len(parts[0].texts[side]) + 1
        gold["ab"[side]] = {
            layer: spans + [[s[0] + shift, s[1] + shift, *s[2:]] for s in later[layer]]
            for layer, spans in earlier.items()
        }
    return Chains(texts, first.fold, 0.6, gold)


def mixtures(reports: list[Example], seed: int) -> list[Example]:
    """Texts that tell two like events about different people, which only the participants tell apart."""
    draw = random.Random(seed)
    stories = defaultdict(list)
    for example in reports:
        if max(map(len, example.texts)) < 330:
            stories[_story(example.gold["id"])].append(example)
    twins = [
        (story, stories[topic, True])
        for (topic, is_plus), story in sorted(stories.items())
        if not is_plus and stories.get((topic, True))
    ]
    return [_joined(draw.choice(one), draw.choice(other)) for one, other in twins for _ in range(25)]


class Strays(Example):
    """Two reports of one story. From the offset `gold["from"]` on, the second has sentences about something else."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        is_stray = any(side == 1 and offset >= self.gold["from"] for side, offset in zip(sides, offsets, strict=True))
        return (0.0, self.weight) if is_stray and sides[0] != sides[1] else UNKNOWN


def _news_sentences(articles: list[dict[str, Any]]) -> Iterator[tuple[dict[str, Any], str]]:
    for article in articles:
        for sentence in re.findall(r"(?<=\n\n)[A-Z][^.\n]{35,130}\.(?=\n| [A-Z])", article["text"]):
            yield article, sentence


def strays(data: Path, reports: list[Example], seed: int) -> list[Example]:
    """ECB+ marks only the sentences about a story's main event, so alone it teaches that one word is one event.

    These pairs end in sentences of other news that use the first text's event words.
    """
    draw = random.Random(seed)
    by_word = defaultdict(list)
    for _, sentence in _news_sentences(records(data / "news/crawl.jsonl.gz")):
        for word in set(re.findall(r"\b[a-z]{3,}\b", sentence)):
            by_word[word].append(sentence)
    found: list[Example] = []
    for report in draw.sample(reports, STRAYS):
        words = sorted({event[3].lower() for event in report.gold["a"]["events"]} & by_word.keys())
        added = dict.fromkeys(draw.choice(by_word[word]) for word in draw.sample(words, min(3, len(words))))
        texts = [report.texts[0], "\n\n".join([report.texts[1], *added])]
        found.append(Strays(texts, report.fold, 1.0, {"from": len(report.texts[1])}))
    return found


def _months_apart(one: dict[str, Any], other: dict[str, Any]) -> bool:
    months = [12 * int(article["date"][:4]) + int(article["date"][5:7]) for article in (one, other)]
    return abs(months[0] - months[1]) >= 3


def _unrelated_news(data: Path, draw: random.Random) -> list[Example]:
    """Articles from months apart, and sentences from them that share a verb."""
    crawl = records(data / "news/crawl.jsonl.gz")
    articles = draw.sample([article for article in crawl if len(article["text"]) < 5000], 70)
    whole = _sampled([articles], 130, draw, _months_apart)
    by_verb = defaultdict(list)
    for article, sentence in _news_sentences(draw.sample(crawl, 1500)):
        for verb in dict.fromkeys(re.findall(r"\b[a-z]{3,}ed\b", sentence)):
            by_verb[verb].append({"date": article["date"], "text": sentence})
    short = _sampled(
        [group[:4] for group in by_verb.values()],
        600,
        draw,
        lambda a, b: _months_apart(a, b) and a["text"] != b["text"],
    )
    return [Example([one["text"], other["text"]], at % FOLDS, 0.7) for at, (one, other) in enumerate(whole + short)]


def negatives(data: Path, seed: int) -> list[Example]:
    draw = random.Random(seed)
    return _like_stories(data, draw) + _unrelated_news(data, draw)
