"""The labelled sentences that the reader reads for training, and those that thresholds are chosen on."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from .. import sample
from ..analyser import SEED
from ..verdicts import clauses, controls, edits, near_misses, own, public
from ..verdicts.labelled import SUPPORTED, Claim, Labelled, Span, overlaps

RIGHT_KEPT = 0.3
"""Most sentences of a long answer are right. This share of those is read."""
DEVELOPMENT = {
    "claims/infotabs": 1,
    "claims/paws": 1,
    "summaries/cnndm": 1,
    "claims/summedits": 1,
    "claims/summedits-wide": 2,
    "claims/rte3": 2,
    "claims/vitaminc": 2,
    "claims/wice": 2,
    "claims/ragtruth-json": 4,
    "claims/ragtruth": 6,
}
"""Of each set of claims, every so many are read."""


@dataclass
class Source:
    name: str
    pairs: list[Labelled]
    is_claims: bool


def _first(pairs: list[Labelled], sentences: int, most_a_group: int = 1000) -> list[Labelled]:
    """Groups in a seeded order, until they have so many sentences. A larger number only adds more."""
    groups: dict[str, list[Labelled]] = defaultdict(list)
    found, chance = [], random.Random(SEED)
    for pair in pairs:
        groups[pair.group] += [pair] if pair.claims else []
    wanted = sample.either(sentences, 6)
    for group in chance.sample(list(groups.values()), len(groups)):
        for pair in chance.sample(group, min(len(group), most_a_group)):
            if wanted > 0:
                found.append(pair)
                wanted -= len(pair.claims)
    return found


def _thinned(pairs: list[Labelled]) -> list[Labelled]:
    chance = random.Random(SEED)
    return [
        replace(pair, claims=[it for it in pair.claims if it.verdicts != (SUPPORTED,) or chance.random() < RIGHT_KEPT])
        for pair in pairs
    ]


def _excerpt(pair: Labelled, claim: Claim) -> Labelled:
    """A sentence with the evidence that it was labelled by, and nothing else."""
    source, there = "", list[Span]()
    for start, end in sorted(claim.evidence):
        shift = len(source) - start
        there += [(first + shift, last + shift) for first, last in claim.there if overlaps((first, last), (start, end))]
        source += pair.texts[0][start:end] + " "
    text, start = pair.texts[1][slice(*claim.span)], claim.span[0]
    marked = claim.marked and [(first - start, last - start) for first, last in claim.marked]
    return Labelled((source, text), [Claim(1, (0, len(text)), claim.verdicts, [], marked, there)], pair.group)


def training(data: Path) -> list[Source]:
    """Each set has its number of sentences, and the most pairs that one group may give. Reading is what takes time."""
    look_alikes = [_excerpt(pair, claim) for pair in own.look_alikes(data) for claim in pair.claims]
    news, written, near = public.diffs(data, "news"), own.written(), near_misses.near_misses(SEED)
    claims = {
        "written": (written, 800, 1000),
        "near misses": (near, 300, 1000),
        "paws": (public.claims(data, "paws"), 1200, 2),
        "vitaminc": (public.vitaminc(data), 900, 8),
        "infotabs": (public.claims(data, "infotabs"), 700, 3),
        "conjnli": (public.claims(data, "conjnli")[:623], 125, 2),
        "defacto": (public.summaries(data, "defacto"), 275, 2),
        "bump": (_thinned(public.summaries(data, "bump")), 200, 4),
        "ragtruth": (_thinned(public.summaries(data, "ragtruth-qa")), 250, 6),
        "json": (_thinned(public.summaries(data, "ragtruth-json")), 400, 3),
        "extracts": (edits.extracts(data, 1200, SEED), 100, 1),
        "controls": (controls.from_crawl(data, SEED), 200, 1),
    }
    reports = {
        "news": (news, 1600, 4),
        "planted": (public.planted(data), 250, 1000),
        "look-alikes": (look_alikes, 350, 1000),
        "revisions": (public.diffs(data, "revisions"), 250, 1000),
        "clauses": (clauses.clauses(SEED), 350, 1000),
    }
    return [
        Source(name, _first(pairs, count, most), sets is claims)
        for sets in (claims, reports)
        for name, (pairs, count, most) in sets.items()
    ]


def development(data: Path) -> list[Source]:
    found = [Source(name, public.judged(data, name)[::step], True) for name, step in DEVELOPMENT.items()]
    found.append(Source("news", public.diffs(data, "news", "dev"), False))
    return [replace(source, pairs=sample.some(source.pairs, 4 if source.is_claims else 2)) for source in found]
