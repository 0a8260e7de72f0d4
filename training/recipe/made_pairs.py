"""Pairs of texts that are put together so that their labels are known.

ECB+ pairs always share a story, are short, and mark only the sentences about its main event. Alone they would teach
that one word is one event. These pairs show what they lack.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

from .files import records
from .link_data import FOLDS, UNKNOWN, Aligned, Chains, Example, Label, labelled_set, story_of, topic_of
from .verdicts import public

Article = dict[str, Any]


def _sampled(
    groups: list[list[Any]], count: int, draw: random.Random, fits: Callable[[Any, Any], bool]
) -> list[tuple[Any, Any]]:
    pairs = [(one, other) for group in groups for one, other in combinations(group, 2) if fits(one, other)]
    return draw.sample(pairs, min(count, len(pairs)))


def _like_stories(data: Path, draw: random.Random) -> list[Example]:
    """Each ECB+ topic holds two stories of one kind about other people, such as two earthquakes."""
    found = []
    for name, count in (("excerpts", 900), ("articles", 90)):
        texts: dict[str, str] = {}
        for pair, _ in labelled_set(data, f"events/ecb-{name}"):
            texts.update(zip(pair["id"].split("+"), (pair["a"], pair["b"]), strict=True))
        topics = sorted({topic_of(document) for document in texts})
        groups = [[document for document in texts if topic_of(document) == topic] for topic in topics]
        like = _sampled(groups, count, draw, lambda one, other: one.endswith("plus") != other.endswith("plus"))
        unlike = _sampled([list(texts)], count // 3, draw, lambda one, other: topic_of(one) != topic_of(other))
        for one, other in like + unlike:
            found.append(Example([texts[one], texts[other]], topics.index(topic_of(one)) % FOLDS, 0.3))
    return found


def _shifted(spans: list[list[Any]], by: int) -> list[list[Any]]:
    return [[start + by, end + by, *rest] for start, end, *rest in spans]


def _joined(first: Example, second: Example) -> Example:
    """One pair of texts that each tell two stories, in opposite orders."""
    texts, gold = [], {}
    for side, parts in enumerate(([first, second], [second, first])):
        texts.append(parts[0].texts[side] + " " + parts[1].texts[side])
        earlier, later = (part.gold["ab"[side]] for part in parts)
        shift = len(parts[0].texts[side]) + 1
        gold["ab"[side]] = {layer: spans + _shifted(later[layer], shift) for layer, spans in earlier.items()}
    return Chains(texts, first.fold, 0.6, gold)


def mixtures(reports: list[Example], seed: int) -> list[Example]:
    """Texts that tell two like events about different people, which only the participants tell apart."""
    draw = random.Random(seed)
    stories = defaultdict(list)
    for example in reports:
        if max(map(len, example.texts)) < 330:
            stories[story_of(example.gold["id"])].append(example)
    twins = [
        (story, stories[topic, True])
        for (topic, is_plus), story in sorted(stories.items())
        if not is_plus and stories.get((topic, True))
    ]
    return [_joined(draw.choice(one), draw.choice(other)) for one, other in twins for _ in range(25)]


def _crossed(first: Example, second: Example) -> Example:
    """Two sentence pairs as one pair of texts, in opposite orders."""
    texts, gold = [], {}
    for side, parts in zip("ab", ([first, second], [second, first]), strict=True):
        earlier, later = (part.gold[side] for part in parts)
        texts.append(earlier["text"] + "\n\n" + later["text"])
        gold[side] = {"tokens": earlier["tokens"] + _shifted(later["tokens"], len(earlier["text"]) + 2)}
    a_shift, b_shift = len(first.gold["a"]["tokens"]), len(second.gold["b"]["tokens"])
    links = {
        kind: [[a, b + b_shift] for a, b in first.gold[kind]] + [[a + a_shift, b] for a, b in second.gold[kind]]
        for kind in ("sure", "possible")
    }
    return Aligned(texts, first.fold, 1.0, gold | links)


def _shared_verbs(sentences: list[Example], draw: random.Random) -> list[Example]:
    """Texts that use one predicate twice, of other participants."""
    by_word = defaultdict(list)
    for example in sentences:
        side = example.gold["a"]
        for word in sorted({side["text"][slice(*side["tokens"][at])] for at in side["predicates"]}):
            by_word[word, example.fold].append(example)
    groups = [group[:4] for group in by_word.values()]
    return [_crossed(*pair) for pair in _sampled(groups, 600, draw, lambda one, other: one.texts[0] != other.texts[0])]


def _news_sentences(articles: list[Article]) -> Iterator[tuple[Article, str]]:
    for article in articles:
        for sentence in re.findall(r"(?<=\n\n)[A-Z][^.\n]{35,130}\.(?=\n| [A-Z])", article["text"]):
            yield article, sentence


class Strays(Example):
    """Two reports of one story. From the offset `gold["from"]` on, the second has sentences about something else."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        is_stray = any(side == 1 and offset >= self.gold["from"] for side, offset in zip(sides, offsets, strict=True))
        return (0.0, self.weight) if is_stray and sides[0] != sides[1] else UNKNOWN


def _strays(reports: list[Example], crawl: list[Article], draw: random.Random) -> list[Example]:
    """Pairs that end in sentences of other news which use the first text's event words."""
    by_word = defaultdict(list)
    for _, sentence in _news_sentences(crawl):
        for word in set(re.findall(r"\b[a-z]{3,}\b", sentence)):
            by_word[word].append(sentence)
    found: list[Example] = []
    for report in draw.sample(reports, 800):
        words = sorted({event[3].lower() for event in report.gold["a"]["events"]} & by_word.keys())
        added = dict.fromkeys(draw.choice(by_word[word]) for word in draw.sample(words, min(3, len(words))))
        texts = [report.texts[0], "\n\n".join([report.texts[1], *added])]
        found.append(Strays(texts, report.fold, 1.0, {"from": len(report.texts[1])}))
    return found


def _buried(reports: list[Example], crawl: list[Article], draw: random.Random) -> list[Example]:
    """Reports of one story inside long articles about other things, so that length alone says nothing."""
    found: list[Example] = []
    for report in draw.sample([report for report in reports if len(report.gold["a"]["events"]) > 5], 260):
        texts, gold = [], {}
        for side, text in zip("ab", report.texts, strict=True):
            paragraphs = draw.choice(crawl)["text"].split("\n\n")[:14]
            cut = draw.choice([0, 0, 2, 6])
            before = "".join(paragraph + "\n\n" for paragraph in paragraphs[:cut])
            texts.append("\n\n".join([before + text, *paragraphs[cut:]]))
            gold[side] = {layer: _shifted(spans, len(before)) for layer, spans in report.gold[side].items()}
        found.append(Chains(texts, report.fold, 1.0, gold))
    return found


class Quoted(Example):
    """Two articles that have the same words at the places in `gold["runs"]`: two offsets and a length."""

    def events(self, sides: list[int], offsets: list[int]) -> Label:
        for a, b, length in self.gold["runs"] if sides == [0, 1] else []:
            if 0 <= offsets[0] - a < length and 0 <= offsets[1] - b < length:
                return float(offsets[0] - a == offsets[1] - b), self.weight
        return UNKNOWN


def _quoted(crawl: list[Article], draw: random.Random) -> list[Example]:
    """Articles of one month that quote the same words."""
    by_quotation = defaultdict(list)
    for number, article in enumerate(crawl):
        for quotation in re.finditer(r'(?<=[“"])\w[^“”"\n]{50,300}(?=[,.][”"])', article["text"]):
            by_quotation[quotation[0], article["date"][:7]].append((number, quotation.start()))
    runs = defaultdict(list)
    for (words, _), places in by_quotation.items():
        for (one, a), (other, b) in combinations(places, 2):
            if crawl[one]["source"] != crawl[other]["source"]:
                runs[one, other].append((a, b, len(words)))
    short = [pair for pair in runs if all(len(crawl[at]["text"]) < 7000 for at in pair)]
    return [
        Quoted([crawl[at]["text"] for at in pair], number % FOLDS, 2.0, {"runs": runs[pair]})
        for number, pair in enumerate(draw.sample(short, min(70, len(short))))
    ]


def _months_apart(one: Article, other: Article) -> bool:
    months = [12 * int(article["date"][:4]) + int(article["date"][5:7]) for article in (one, other)]
    return abs(months[0] - months[1]) >= 3


def _unrelated_news(crawl: list[Article], draw: random.Random) -> list[Example]:
    """Articles from months apart, and sentences from them that share a verb."""
    articles = draw.sample([article for article in crawl if len(article["text"]) < 5000], 70)
    whole = _sampled([articles], 130, draw, _months_apart)
    by_verb = defaultdict(list)
    for article, sentence in _news_sentences(draw.sample(crawl, 1500)):
        for verb in dict.fromkeys(re.findall(r"\b[a-z]{3,}ed\b", sentence)):
            by_verb[verb].append({"date": article["date"], "text": sentence})
    groups = [group[:4] for group in by_verb.values()]
    short = _sampled(groups, 600, draw, lambda a, b: _months_apart(a, b) and a["text"] != b["text"])
    # Whole articles weigh less, since a long story such as an impeachment is told again months later.
    return [
        Example([one["text"], other["text"]], at % FOLDS, 0.3 if at < len(whole) else 0.7)
        for at, (one, other) in enumerate(whole + short)
    ]


def others(data: Path, reports: list[Example], sentences: list[Example], seed: int) -> list[Example]:
    """Every kind but the mixtures."""
    draw, allowed = random.Random(seed), public.crawl(data)
    crawl = [article for article in records(data / "news/crawl.jsonl.gz") if article["id"] in allowed]
    return [
        *_like_stories(data, draw),
        *_unrelated_news(crawl, draw),
        *_strays(reports, crawl, random.Random(seed)),
        *_shared_verbs(sentences, draw),
        *_buried(reports, crawl, draw),
        *_quoted(crawl, draw),
    ]
