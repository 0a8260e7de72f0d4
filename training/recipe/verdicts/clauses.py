"""Pairs of short clauses that differ in one way, made from model-written word lists.

Real text has too few of each kind of difference, and of its harmless look-alikes, for trees to learn them.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from .labelled import CONFLICT, PARTIAL, SUPPORTED, UNSUPPORTED, Claim, Labelled
from .own import unmarked

ROUNDS = 70
BODIES = "The council, The ministry, The board, The union, The airline, The trust, The regulator, The club".split(", ")
NAMES = "Torvane, Ekholm, Madsen, Quill Media, Arden Steel, Okoro, Varga, Lindqvist, Peru, Norway, Kenya".split(", ")
PEOPLE = "the nurse, the landlord, the driver, the coach, the farmer, the clerk, the tenant, the officer".split(", ")
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
PLACES = [it.split("/") for it in "Lyon/France Osaka/Japan Milan/Italy Lagos/Nigeria Munich/Germany Lima/Peru".split()]
ENDINGS = ["", "", "", " this year", " in the north", " after a long debate", ", according to a statement"]
HEDGES = ["may", "might", "could", "will", "plans to", "intends to", "is expected to", "hopes to", "is set to"]
# A row has a verb, its past, the past of a synonym, the past of an opposite, and an object.
DEEDS = """accept accepted approved refused the offer, raise raised increased lowered its fees,
open opened launched shut a depot, hire hired recruited dismissed the manager, back backed supported opposed the merger,
win won secured lost the contract, allow allowed permitted banned the march, confirm confirmed verified denied the leak,
cut cut reduced increased the budget, keep kept retained dropped the clause, pass passed adopted blocked the motion,
start started began ended the trial, join joined entered left the alliance,
praise praised commended criticised the plan, strengthen strengthened reinforced weakened the rules,
buy bought purchased sold the stadium"""
# A verb's past, its participle, and the past of a synonym.
ACTS = """sued sued prosecuted, attacked attacked assaulted, beat beaten defeated, bought bought acquired,
accused accused blamed, rescued rescued saved, replaced replaced succeeded, paid paid compensated, hit hit struck,
warned warned cautioned, hired hired employed, followed followed pursued"""
# Each says the same with the two participants in the other order.
CONVERSES = [
    ("{} sold the site to {}", "{} bought the site from {}"),
    ("{} lent the money to {}", "{} borrowed the money from {}"),
    ("{} beat {}", "{} lost to {}"),
    ("{} gave the documents to {}", "{} received the documents from {}"),
    ("{} leased the hall to {}", "{} rented the hall from {}"),
    ("{} exported the grain to {}", "{} imported the grain from {}"),
]
MOVES = [("Sales", "rose", "climbed"), ("Rents", "fell", "dropped"), ("Output", "grew", "increased")]
APART = (PARTIAL, UNSUPPORTED)


class Made(NamedTuple):
    """Two sentences, with the words that differ in square brackets. The verdicts hold in both directions."""

    one: str
    other: str
    verdicts: tuple[int, ...]


def _rows(table: str, width: int) -> list[list[str]]:
    return [row.split(maxsplit=width - 1) for row in table.split(",")]


def _tellings(chance: random.Random) -> Iterator[Made]:
    body, (verb, past, synonym, opposite, thing) = chance.choice(BODIES), chance.choice(_rows(DEEDS, 5))
    thing, either = thing + chance.choice(ENDINGS), chance.choice([past, synonym])
    one, other = chance.sample(DAYS, 2)
    for hedge in chance.sample(HEDGES, 2):
        yield Made(
            f"{body} [{hedge} {verb}] {thing}", f"{body} [{chance.choice([past, synonym])}] {thing}", (CONFLICT,)
        )
    yield Made(f"{body} [{either}] {thing}", f"{body} [{opposite}] {thing}", (CONFLICT,))
    yield Made(f"{body} [did not {verb}] {thing}", f"{body} [{either}] {thing}", (CONFLICT,))
    yield Made(f"{body} {past} {thing}", f"{body} {synonym} {thing}", (SUPPORTED,))
    yield Made(f"{body} did not {verb} {thing}", f"{body} {opposite} {thing}", (SUPPORTED, PARTIAL))
    yield Made(f"{body} did not {verb} {thing}", f"{body} failed to {verb} {thing}", (SUPPORTED,))
    first, second = chance.sample(chance.choice([HEDGES[:3], HEDGES[3:7]]), 2)
    yield Made(f"{body} {first} {verb} {thing}", f"{body} {second} {verb} {thing}", (SUPPORTED, PARTIAL))
    yield Made(f"On [{one}] {body.lower()} {past} {thing}", f"{body} {either} {thing} on [{other}]", (CONFLICT,))
    _, unrelated, _, _, elsewhere = chance.choice([row for row in _rows(DEEDS, 5) if row[0] != verb])
    yield Made(f"{body} {past} {thing} on {one}", f"{body} {unrelated} {elsewhere} on {other}", (UNSUPPORTED,))


def _roles(chance: random.Random) -> Iterator[Made]:
    x, y, z = chance.sample(chance.choice([NAMES, PEOPLE]), 3)
    (past, participle, synonym), (there, back) = chance.choice(_rows(ACTS, 3)), chance.choice(CONVERSES)
    yield Made(f"[{x}] {past} [{y}]", f"[{y}] {chance.choice([past, synonym, synonym])} [{x}]", (CONFLICT,))
    yield Made(f"[{x}] {past} [{y}]", f"[{x}] was {participle} by [{y}]", (CONFLICT,))
    yield Made(f"{x} {chance.choice([past, synonym])} {y}", f"{y} was {participle} by {x}", (SUPPORTED,))
    yield Made(there.format(x, y), back.format(y, x), (SUPPORTED,))
    yield Made(there.format(f"[{x}]", f"[{y}]"), back.format(f"[{x}]", f"[{y}]"), (CONFLICT,))
    yield Made(f"{x} did not pay {y}", f"{x} paid {z}", APART)


def _values(chance: random.Random) -> Iterator[Made]:
    (what, moved, synonym), (low, high) = chance.choice(MOVES), sorted(chance.sample(range(2, 40, 3), 2))
    (town, country), (other_town, other_country) = chance.sample(PLACES, 2)
    person, deed = chance.choice(PEOPLE), chance.choice(["was arrested", "was injured", "died", "was found"])
    yield Made(f"{what} {moved} [{low} percent]", f"{what} {synonym} [{high}%]", (CONFLICT,))
    yield Made(f"{what} {moved} by {low} percent", f"{what} {moved} to {high} percent", APART)
    yield Made(f"{person} {deed} in {town}", f"{person} {deed} in {country}", (SUPPORTED, PARTIAL))
    yield Made(f"{person} {deed} in [{country}]", f"{person} {deed} in [{other_country}]", (CONFLICT,))
    went = chance.choice(["flew", "moved", "travelled", "fled"])
    yield Made(f"{person} {went} to {town}", f"{person} {went} from {other_town}", APART)


def _sentence(clause: str) -> str:
    at = int(clause.startswith("["))
    return clause[:at] + clause[at].upper() + clause[at + 1 :] + "."


def clauses(seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), []
    made = [it for _ in range(ROUNDS) for kind in (_tellings, _roles, _values) for it in kind(chance)]
    for one, other, verdicts in dict.fromkeys(made):
        (a, in_a), (b, in_b) = unmarked(_sentence(one)), unmarked(_sentence(other))
        claims = [
            Claim(0, (0, len(a)), verdicts, [(0, len(b))], in_a or None, in_b),
            Claim(1, (0, len(b)), verdicts, [(0, len(a))], in_b or None, in_a),
        ]
        found.append(Labelled((a, b), claims, a))
    return found
