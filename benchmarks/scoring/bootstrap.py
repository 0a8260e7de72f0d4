"""Intervals by the percentile bootstrap.

Records of one story are alike, so whole stories are drawn. Drawing single records would give too narrow an interval.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import mul

from .common import Counts, Figures, Record, total

DRAWS = 1000
ECB_STORY = re.compile(r"(\d+)_\d+(ecb(?:plus)?)\+")


def stories(inputs: list[Record]) -> dict[str, Hashable]:
    """The story of each record, by its id. Records that share a text are of one story, and ECB+ names its own."""
    parents: dict[Hashable, Hashable] = {}

    def root(node: Hashable) -> Hashable:
        while parents.setdefault(node, node) != node:
            node = parents[node]
        return node

    for record in inputs:
        named = ECB_STORY.match(str(record["id"]))
        texts = [str(record[field]) for field in ("a", "b", "text") if field in record]
        for shared in [*texts, *([named.groups()] if named else [])]:
            parents[root(("id", record["id"]))] = root(shared)
    return {record["id"]: root(("id", record["id"])) for record in inputs}


def by_story(inputs: list[Record], tallies: Iterable[tuple[str, Counts]]) -> list[Counts]:
    """Sums the counts of records, each given with its id, for each story."""
    story, groups = stories(inputs), defaultdict(list)
    for name, tally in tallies:
        groups[story[name]].append(tally)
    return [total(group) for group in groups.values()]


def intervals(groups: list[Counts], figures: Callable[[Counts], Figures]) -> dict[str, tuple[float, float]]:
    """The middle 95% of each figure, over seeded draws of the groups with replacement."""
    if len(groups) < 2:
        return {}
    columns: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for at, group in enumerate(groups):
        for key, count in group.items():
            columns[key][0].append(at)
            columns[key][1].append(count)
    dice, values = random.Random(0), defaultdict(list)
    for _ in range(DRAWS):
        times = Counter(dice.choices(range(len(groups)), k=len(groups)))
        taken = [times[at] for at in range(len(groups))].__getitem__
        drawn = Counter({key: sum(map(mul, map(taken, places), counts)) for key, (places, counts) in columns.items()})
        for name, value in figures(drawn).items():
            values[name].append(value)
    return {
        name: (sorted(found)[len(found) // 40], sorted(found)[-1 - len(found) // 40]) for name, found in values.items()
    }
