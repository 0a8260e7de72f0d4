"""Whether the omissions that are shown first are those that matter, against model-labelled grades of 0, 1 and 2.

An omission is a sentence whose gold verdict is "unsupported", so the figures do not depend on the product's verdicts.
Only texts with more than three omissions are judged. Each way of choosing takes three, the earlier one in a tie.

major   chosen omissions with the grade 2
minor   chosen omissions with the grade 0
grade   their mean grade, from 0 to 2
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .common import Counts, Figures, Record, overlap, percent

SHOWN = 3


class Omission(NamedTuple):
    start: int
    length: int
    weight: float
    grade: int


CHOICES: dict[str, Callable[[Omission], float]] = {
    "the weightiest three": lambda omission: -omission.weight,
    "the first three": lambda omission: omission.start,
    "the longest three": lambda omission: -omission.length,
    "the best possible three": lambda omission: -omission.grade,
}


def tally(choice: str, graded: Record, gold: Record, output: Record) -> Counts:
    """`graded` names a `side` of the pair, and has a digit in `grades` for each of its gold sentences."""
    omissions = []
    for sentence, grade in zip(gold[graded["side"]]["sentences"], graded["grades"], strict=True):
        if sentence["verdict"] == "unsupported":
            found = max(output[graded["side"]]["sentences"], key=lambda other: overlap(sentence, other))
            length = sentence["end"] - sentence["start"]
            omissions.append(Omission(sentence["start"], length, found.get("weight") or 0.0, int(grade)))
    chosen = sorted(omissions, key=CHOICES[choice])[:SHOWN] if len(omissions) > SHOWN else []
    return Counter(omission.grade for omission in chosen)


def figures(counts: Counts) -> Figures:
    chosen = counts.total()
    return {
        "major": percent(counts[2], chosen),
        "minor": percent(counts[0], chosen),
        "grade": round((counts[1] + 2 * counts[2]) / max(chosen, 1), 2),
        "texts": chosen // SHOWN,
    }
