"""Claims that miss their source by a word, a condition, a speaker or a heading, each beside one that is right.

They are made from model-written lists, in the language of terms, manuals and chats.
"""

import random
from collections.abc import Callable, Iterator

from .clauses import APART
from .labelled import CONFLICT, PARTIAL, SUPPORTED, Claim, Labelled
from .own import unmarked

ROUNDS = 30
# Who, what they may do, the same in other words, and a condition.
RULES = [
    rule.split("/")
    for rule in """Tenants/keep a dog/have a dog/the landlord agrees in writing
Members/bring a guest/come with a guest/they book a day ahead
Staff/work from home/work remotely/their manager approves
Buyers/return the goods/send the goods back/the seal is unbroken
Students/resit the exam/take the exam again/they missed it through illness
Passengers/change the date/move their trip to another day/they hold a flexible ticket
Users/export their data/download their data/their account is verified
Drivers/park in the yard/leave their cars in the yard/they show a permit
Patients/stop the tablets/stop taking the tablets/the rash has cleared
Clients/end the contract/terminate the contract/they have paid all invoices
Visitors/take photographs/take pictures/the flash is off
Borrowers/repay early/pay the loan off early/they give a month's notice""".splitlines()
]
EVENTS = """the fire started in the kitchen, the driver fell asleep, the clerk took the money, a leak caused the outage,
the two firms fixed their prices, the update deleted the files, the coach knew of the bribes, the water was polluted,
the brakes failed, the mayor hid the report, a contractor cut the cable, the drug harms the liver"""
DOUBTS = "{} suspect that|{} are checking whether|{} fear that|{} have not ruled out that|{} heard rumours that"
CERTAINTIES = "{} have confirmed that|{} established that|{} found that|{} have proved that"
INQUIRERS = "Police Investigators Auditors Engineers Officials Inspectors".split()
# What is measured, and the units that might be taken for one another.
MEASURES = [
    ("The delay", "seconds milliseconds microseconds minutes"),
    ("The quota", "megabytes megabits gigabytes kilobytes"),
    ("The dose", "milligrams micrograms grams millilitres"),
    ("The gap", "millimetres centimetres inches metres"),
    ("The notice", "days weeks hours months"),
    ("The charge", "euros dollars pounds cents"),
    ("The output", "milliwatts megawatts kilowatts watts"),
    ("The angle", "degrees radians"),
]
# A sentence, and words that rule one another out in it.
SIBLINGS = [
    ("The rent is paid {}.", "weekly monthly yearly quarterly"),
    ("The list is sorted in {} order.", "ascending descending"),
    ("The limit applies to each {}.", "user project server request"),
    ("The cost of repairs falls on the {}.", "tenant landlord insurer agent"),
    ("The valve is on the {} side of the tank.", "left right"),
    ("Tax is {} in the price.", "included excluded"),
    ("The tablets are taken {} meals.", "before after between"),
    ("The {} stay is three nights.", "minimum maximum average"),
    ("Logging is {} by default.", "enabled disabled"),
    ("The tool blocks {} traffic.", "incoming outgoing"),
    ("The figures show {} profit.", "gross net"),
    ("The parcel goes by {}.", "air sea rail road"),
]
SPEAKERS = "Amara Ben Chloe Dev Elif Farid Greta Hugo".split()
TASKS = "book the room, send the invoice, call the supplier, write the minutes, order the parts, fix the login"
# Two parties to one matter, and what each holds.
SIDES = [
    sides.split("/")
    for sides in """the airline/the crew followed every rule/a passengers' group/one bag in ten arrives late
the council/the bridge is safe/an engineers' report/the cables have rusted
the hospital/waiting times have halved/a charity/30% of patients are sent home too early
the maker/the battery lasts two days/a consumer magazine/the charger overheats
the landlord/the boiler was replaced in May/the tenants' association/twelve flats have mould
the school/class sizes have fallen/a parents' poll/a third of pupils miss lunch
the bank/no money was lost/the regulator/9,000 accounts were exposed
the police/the march was peaceful/a witness/officers used tear gas
the mine's owner/the river is clean/a university study/lead levels have doubled
the club/the striker is fit/the player's agent/a transfer has been agreed
the vendor/the flaw was fixed in March/a security firm/attackers still use the flaw
the governor/the budget is balanced/an audit/$4 million is missing""".splitlines()
]
SAYINGS = "{} says {}|according to {}, {}|{} reported that {}|{} claims that {}|{} stated that {}|{} found that {}"
PLANS = ["Starter plan", "Team plan", "Day tickets", "Season tickets", "Online orders", "Shop purchases"]
ADDITIONS = "calls are recorded, the deposit is lost, we may share your address, delivery is free, prices rise in May"
Made = tuple[str, str, tuple[int, ...], str]
"""A source, a claim that is marked as in `labels/written-*.tsv`, its verdicts, and the source's differing words."""
RIGHT = (SUPPORTED,)


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",")]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _conditions(chance: random.Random) -> Iterator[Made]:
    who, deed, reworded, condition = chance.choice(RULES)
    source = f"{who} may {deed} {chance.choice(['only if', 'provided that', 'as long as', 'if'])} {condition}."
    said = chance.choice([deed, reworded])
    yield source, f"{who} {chance.choice(['may', 'can', 'are free to'])} {said}.", (PARTIAL, CONFLICT), ""
    yield source, f"If {condition}, {who.lower()} can {said}.", RIGHT, ""
    yield f"{who} may {deed}.", f"{who} are allowed to {reworded}.", RIGHT, ""


def _suspicions(chance: random.Random) -> Iterator[Made]:
    event, who = chance.choice(_items(EVENTS)), chance.choice(INQUIRERS)
    for openings, verdicts in ((DOUBTS, APART), (CERTAINTIES, RIGHT)):
        yield f"{chance.choice(openings.split('|')).format(who)} {event}.", _sentence(event), verdicts, ""


def _units(chance: random.Random) -> Iterator[Made]:
    what, units = chance.choice(MEASURES)
    right, wrong = chance.sample(units.split(), 2)
    source = chance.choice([f"{what} is given in {right}.", f"{what}, in {right}, is set in the first field."])
    verb = chance.choice(["is in", "is measured in", "is stated in"])
    yield source, f"{what} {verb} [{wrong}].", (CONFLICT,), right
    yield source, f"{what} {verb} {right}.", RIGHT, ""


def _siblings(chance: random.Random) -> Iterator[Made]:
    frame, words = chance.choice(SIBLINGS)
    right, wrong = chance.sample(words.split(), 2)
    source = f"{chance.choice(['Please note that', 'As a rule,', 'Under these terms,'])} {frame[0].lower()}{frame[1:]}"
    yield source.format(right), frame.format(f"[{wrong}]"), (CONFLICT,), right
    yield source.format(right), frame.format(right), RIGHT, ""


def _speakers(chance: random.Random) -> Iterator[Made]:
    (one, other), (first, second) = chance.sample(SPEAKERS, 2), chance.sample(_items(TASKS), 2)
    source = f"{one}: Who does what?\n{other}: Fine by me. I will {first}.\n{one}: Thanks. Then I'll {second}."
    doer, idler, task = chance.choice([(other, one, first), (one, other, second)])
    verb = chance.choice(["will", "offered to", "agreed to"])
    yield source, f"[{idler}] {verb} {task}.", (CONFLICT,), doer
    yield source, f"{doer} {verb} {task}.", RIGHT, ""


def _attributions(chance: random.Random) -> Iterator[Made]:
    one, first, other, second = chance.choice(SIDES)
    sides = chance.sample([(one, first), (other, second)], 2)
    source = " ".join(_sentence(chance.choice(SAYINGS.split("|")).format(*side)) for side in sides)
    for saying in chance.sample(SAYINGS.split("|")[:-1], 2):
        (speaker, said), (rival, _) = chance.sample(sides, 2)
        yield source, _sentence(saying.format(speaker, said)), RIGHT, ""
        yield source, _sentence(saying.format(rival, said)), (PARTIAL, CONFLICT), ""


def _lead_ins(chance: random.Random) -> Iterator[Made]:
    (who, deed, reworded, _), (_, other, *_) = chance.sample(RULES, 2)
    items, said = "\n".join(chance.sample([f"- {deed}", f"- {other}"], 2)), chance.choice([deed, reworded])
    ban, leave = (f"{who} {verb}:\n\n{items}" for verb in (chance.choice(["must not", "may not"]), "may"))
    yield ban, f"{who} [may] {said}.", (CONFLICT,), "not"
    yield chance.choice([(ban, f"{who} cannot {said}.", RIGHT, ""), (leave, f"{who} can {said}.", RIGHT, "")])


def _headings(chance: random.Random) -> Iterator[Made]:
    (one, other), (low, high) = chance.sample(PLANS, 2), chance.sample(range(10, 60), 2)
    source = f"## {one}\n\nRefunds take {low} days.\n\n## {other}\n\nRefunds take {high} days."
    yield source, f"For {one.lower()}, refunds take [{high} days].", (CONFLICT,), f"{low} days"
    yield source, f"For {other.lower()}, refunds take {high} days.", RIGHT, ""


def _additions(chance: random.Random) -> Iterator[Made]:
    (what, units), (low, high) = chance.choice(MEASURES[:6]), chance.sample(range(2, 90), 2)
    unit, addition = chance.choice(units.split()), chance.choice(_items(ADDITIONS))
    source = f"{what} is {low} {unit}."
    yield source, f"{what} is [{high} {unit}], and {addition}.", (CONFLICT,), f"{low} {unit}"
    yield source, f"{what} is {low} {unit}, and {{{addition}}}.", (PARTIAL,), ""


KINDS: tuple[Callable[[random.Random], Iterator[Made]], ...] = (
    _conditions,
    _suspicions,
    _units,
    _siblings,
    _speakers,
    _attributions,
    _lead_ins,
    _headings,
    _additions,
)


def near_misses(seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), {}
    for kind in KINDS * ROUNDS:
        for source, written, verdicts, there in kind(chance):
            text, marked = unmarked(written)
            claim = Claim(1, (0, len(text)), verdicts, marked=marked if marked or verdicts == RIGHT else None)
            claim.there = [(source.index(there), source.index(there) + len(there))] if there else []
            found[source, text] = Labelled((source, text), [claim], source)
    return list(found.values())
