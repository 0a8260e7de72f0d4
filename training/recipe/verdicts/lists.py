"""One list under two lead-ins, which give the same rule or opposite ones. The items alone cannot tell which."""

import random
from itertools import accumulate

from .labelled import CONFLICT, PARTIAL, Claim, Labelled, Span
from .near_misses import RIGHT, RULES

ROUNDS = 90
WRONG = (PARTIAL, CONFLICT)
LEAVE = ["may", "can", "are allowed to", "are free to"]
BAN = ["must not", "may not", "cannot", "are not allowed to", "are forbidden to"]
DUTY = ["must", "have to", "are required to"]
NO_DUTY = ["need not", "do not have to"]
SAME, OPPOSITE = [(LEAVE, LEAVE), (BAN, BAN), (DUTY, DUTY)], [(LEAVE, BAN), (DUTY, BAN), (DUTY, NO_DUTY)]


def _listed(lead_in: str, items: list[str]) -> tuple[str, list[Span]]:
    lines = [f"{lead_in}:\n\n", *(f"- {item}\n" for item in items)]
    starts = accumulate(map(len, lines), initial=0)
    return "".join(lines), [(start, start + len(line.rstrip())) for start, line in zip(starts, lines, strict=False)]


def lists(seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), []
    for _ in range(ROUNDS):
        rules, (kinds, verdicts) = chance.sample(RULES, 2), chance.choice([(SAME, RIGHT), (OPPOSITE, WRONG)])
        ours, theirs = chance.sample(chance.choice(kinds), 2)
        one = chance.choice(ours)
        other = chance.choice([verb for verb in theirs if verb != one])
        a, evidence = _listed(f"{rules[0][0]} {one}", [rule[1] for rule in rules])
        b, spans = _listed(f"{rules[0][0]} {other}", [chance.choice([rule[1], rule[1], rule[2]]) for rule in rules])
        claims = [Claim(1, span, verdicts, [there], None) for span, there in zip(spans, evidence, strict=True)]
        found.append(Labelled((a, b), claims, a))
    return found
