"""Plants conflicts whose labels are certain: a figure that two reports share is changed in one of them."""

import random
import re
from typing import Any

Record = dict[str, Any]
SMALL = "two three four five six seven eight nine ten eleven twelve".split()
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April June July August September October November December".split()
FIGURE = re.compile(r"(?<![\w.,])\d(?:[\d,.]*\d)?|\b(?:" + "|".join(SMALL + WEEKDAYS + MONTHS) + r")\b")
MOST_PLANTED = 4


def _other(figure: str, chance: random.Random) -> str:
    """Another figure of the same kind and of a like size."""
    for names in (SMALL, WEEKDAYS, MONTHS):
        if figure in names:
            return chance.choice([name for name in names if name != figure])
    if re.fullmatch(r"(19|20)\d\d", figure):
        return str(int(figure) + chance.choice([-7, -4, -2, -1, 1, 2, 3]))
    if not re.fullmatch(r"[\d,]+(\.\d+)?", figure):
        return figure
    value = float(figure.replace(",", "")) * 2 ** (chance.choice([-1, 1]) * chance.uniform(0.15, 1.3))
    return f"{value:{',' if ',' in figure else ''}.{len(figure.partition('.')[2])}f}"


def plant(a: str, b: str, chance: random.Random) -> tuple[str, list[Record]]:
    """Text b with some figures changed, and for each its new place and the places in a of the figure that it was."""
    places: dict[str, list[tuple[int, int]]] = {}
    for found in FIGURE.finditer(a):
        places.setdefault(found[0], []).append(found.span())
    # The smaller a figure, the likelier that two texts have it for different things.
    shared = [own for own in FIGURE.finditer(b) if 0 < len(places.get(own[0], [])) <= (3 if len(own[0]) > 1 else 1)]
    chosen = sorted(chance.sample(shared, min(MOST_PLANTED, (len(shared) + 2) // 3)), key=lambda own: own.start())
    text, done, conflicts = "", 0, []
    for own in chosen:
        other = _other(own[0], chance)
        text += b[done : own.start()] + other
        done = own.end()
        if other != own[0]:
            conflicts.append({"here": (len(text) - len(other), len(text)), "there": places[own[0]]})
    return text + b[done:], conflicts
