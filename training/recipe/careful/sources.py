"""The labelled sentences that the reader reads for training, and those that thresholds are chosen on."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from .. import sample
from ..analyser import SEED
from ..verdicts import antecedents, attributions, clauses, controls, edits, lists, near_misses, own, public, substitutes
from ..verdicts.labelled import SUPPORTED, Claim, Labelled, Span, overlaps

RIGHT_KEPT = 0.3
"""Most sentences of a long answer are right. This share of those is read."""
DEVELOPMENT = (
    *(f"claims/{name}" for name in ("infotabs", "paws", "summedits", "summedits-wide", "rte3", "vitaminc", "wice")),
    "claims/ragtruth",
    "claims/ragtruth-json",
    "summaries/cnndm",
)


@dataclass
class Source:
    name: str
    pairs: list[Labelled]
    is_claims: bool


def _drawn(pairs: list[Labelled], amounts: tuple[int, int], most_a_group: int) -> list[list[Labelled]]:
    """Groups in a seeded order, until they have so many sentences; and then other groups, for the second amount."""
    groups: dict[str, list[Labelled]] = defaultdict(list)
    found, chance = list[list[Labelled]](), random.Random(SEED)
    for pair in pairs:
        groups[pair.group] += [pair] if pair.claims else []
    left = chance.sample(list(groups.values()), len(groups))
    for amount in amounts:
        wanted = min(amount, sample.either(amount, 6))
        found.append([])
        while left and wanted > 0:
            group = left.pop(0)
            found[-1] += (own := chance.sample(group, min(len(group), most_a_group)))[: sample.either(len(own), 2)]
            wanted -= sum(len(pair.claims) for pair in own)
    return found


def _thinned(pairs: list[Labelled]) -> list[Labelled]:
    chance = random.Random(SEED)
    return [
        replace(pair, claims=[it for it in pair.claims if it.verdicts != (SUPPORTED,) or chance.random() < RIGHT_KEPT])
        for pair in pairs
    ]


def _evened(pairs: list[Labelled]) -> list[Labelled]:
    """For a set with few right claims, whose kind of text must not come to mean a fault."""
    right = [pair for pair in pairs if all(claim.verdicts == (SUPPORTED,) for claim in pair.claims)]
    return right + random.Random(SEED).sample([pair for pair in pairs if pair not in right], 2 * len(right))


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


@cache
def _sets(data: Path) -> list[list[Source]]:
    """Each set has its numbers of sentences for `training` and for `tuning`, and the most pairs that a group may give.

    Reading is what takes time.
    """
    look_alikes = [_excerpt(pair, claim) for pair in own.look_alikes(data) for claim in pair.claims]
    claims = {
        "written": (own.written(), (500, 2400), 1000),
        "answers": (own.answers(), (720, 2000), 1000),
        "near misses": (near_misses.near_misses(SEED), (170, 380), 1000),
        "attributions": (attributions.attributions(data, SEED), (400, 0), 2),
        "antecedents": (antecedents.antecedents(SEED), (220, 0), 1000),
        "substitutes": (substitutes.substitutes(SEED), (700, 0), 1000),
        "paws": (public.claims(data, "paws"), (600, 6000), 2),
        "vitaminc": (public.vitaminc(data), (700, 6000), 60),
        "infotabs": (public.claims(data, "infotabs"), (400, 2400), 3),
        "conjnli": (public.claims(data, "conjnli")[:623], (100, 520), 3),
        "counterfactual": (public.claims(data, "counterfactual"), (0, 600), 4),
        "defacto": (public.summaries(data, "defacto"), (200, 800), 2),
        "bump": (_thinned(public.summaries(data, "bump")), (250, 700), 6),
        "ragtruth": (_thinned(public.summaries(data, "ragtruth-qa")), (300, 1200), 6),
        "json": (_thinned(public.summaries(data, "ragtruth-json")), (400, 1500), 6),
        "wice": (_evened(public.summaries(data, "wice")), (70, 150), 6),
        "extracts": (edits.extracts(data, 1200, SEED), (100, 150), 1),
        "controls": (controls.from_crawl(data, SEED), (150, 150), 1),
    }
    reports = {
        "news": (public.diffs(data, "news"), (1600, 2200), 4),
        "planted": (public.planted(data), (220, 430), 1000),
        "look-alikes": (look_alikes, (350, 500), 1000),
        "revisions": (public.diffs(data, "revisions"), (250, 500), 1000),
        "clauses": (clauses.clauses(SEED), (300, 300), 1000),
        "lists": (lists.lists(SEED), (270, 0), 1000),
    }
    return [
        [Source(name, drawn, sets is claims) for drawn in _drawn(*plan)]
        for sets in (claims, reports)
        for name, plan in sets.items()
    ]


def training(data: Path) -> list[Source]:
    """For the heads and the trees."""
    return [source for source, _ in _sets(data) if source.pairs]


def tuning(data: Path) -> list[Source]:
    """For the reader's top layers. A story that one set gives to `training` is left out of every set here."""
    taken = {pair.group for source in training(data) for pair in source.pairs}
    return [replace(it, pairs=[pair for pair in it.pairs if pair.group not in taken]) for _, it in _sets(data)]


def development(data: Path) -> list[Source]:
    found = [Source(name, public.judged(data, name), True) for name in DEVELOPMENT]
    found.append(Source("news", public.diffs(data, "news", "dev"), False))
    return [replace(source, pairs=sample.some(source.pairs, 4 if source.is_claims else 2)) for source in found]
