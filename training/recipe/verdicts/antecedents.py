"""A source tells of two things, and goes on about one with a pronoun. The claim names that one, or the other."""

import random

from .labelled import CONFLICT, PARTIAL, SUPPORTED, Claim, Labelled

ROUNDS = 110
# The names; what is first said of each; and what is then said of one, as the source and as the claim put it.
SUBJECTS = [
    (
        "Brenna Foods, Calder Rail, Dovrik, Elmsworth Bank, Fenwick Tools, Gallia Air, Hestia Labs, Ironbay",
        "was founded in 1988|sells to schools|reported a loss|opened a depot in Leeds|is owned by its staff",
        """It employs 300 people/{} has 300 employees|Its profits doubled last year/{}'s profits doubled last year
It will close two sites in May/{} will close two sites in May|It was fined for late accounts/{} was fined
Its founder lives in Oslo/The founder of {} lives in Oslo""",
    ),
    (
        "Anna Rusk, Beth Okoro, Carla Dunn, Mrs Ivers, Julia Sand, Maria Toft",
        "chairs the committee|joined in March|runs the night shift|wrote the first draft|teaches chemistry",
        """She will retire next year/{} retires next year
Her office is on the third floor/{}'s office is on the third floor
She speaks four languages/{} speaks four languages|She objected to the budget/{} opposed the budget""",
    ),
    (
        "David Orr, Mr Pell, Peter Lasko, John Amadi, Thomas Reeve, Paul Vick",
        "drove the first van|coaches the juniors|signed the lease|arrived at noon|keeps the accounts",
        """He was injured in the fall/{} was hurt in the fall|His contract ends in June/{}'s contract ends in June
He holds the spare key/{} has the spare key|He won the county prize/{} won the county prize""",
    ),
    (
        "The Aster, The Birch, The Cedar, The Dahlia, The Juniper, The Larch",
        "is our cheapest model|is made of steel|came out in 2021|is meant for travel|comes in three colours",
        """It weighs two kilograms/{} weighs two kilograms|Its battery lasts nine hours/{} has a nine-hour battery
It has a five-year warranty/{} is under warranty for five years|It is out of stock/{} is out of stock""",
    ),
]


def antecedents(seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), []
    for _ in range(ROUNDS):
        names, firsts, thens = chance.choice(SUBJECTS)
        (meant, other), (ours, theirs) = chance.sample(names.split(", "), 2), chance.sample(firsts.split("|"), 2)
        then, retold = chance.choice(thens.replace("\n", "|").split("|")).split("/")
        source = " ".join(chance.sample([f"{meant} {ours}. {then}.", f"{other} {theirs}."], 2))
        for name, verdicts in ((meant, (SUPPORTED,)), (other, (PARTIAL, CONFLICT))):
            text = retold.format(name) + "."
            found.append(Labelled((source, text), [Claim(1, (0, len(text)), verdicts)], then))
    return found
