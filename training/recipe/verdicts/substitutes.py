"""A sentence of the source with a word replaced: by one for the same thing, or by a neighbour that means another."""

import random
import re

from ..files import read_text
from .labelled import CONFLICT, PARTIAL, SUPPORTED, Claim, Labelled
from .own import LABELS

_CHOICE = re.compile(r"\{(?P<word>[^=!]+) (?:= (?P<same>[^!]+) )?! (?P<other>[^}]+)\}")
MOST_OTHERS = 2


def substitutes(seed: int) -> list[Labelled]:
    chance, found = random.Random(seed), []
    lines = read_text(LABELS / "written-substitutes.txt").splitlines()[1:]
    for line in lines:
        if not (choice := _CHOICE.search(line)):
            raise SystemExit(f"written-substitutes.txt: expected a word and its substitutes in: {line}")
        before, after = line[: choice.start()], line[choice.end() :]
        # The sentence stands among others, so that a short source does not come to mean a fault.
        earlier = "".join(_CHOICE.sub(r"\g<word>", own) + " " for own in chance.sample(lines, chance.randrange(3)))
        source, start = earlier + before + choice["word"] + after, len(earlier + before)
        for word in choice["same"].split(", ") if choice["same"] else []:
            text = before + word + after
            found.append(Labelled((source, text), [Claim(1, (0, len(text)), (SUPPORTED,), marked=[])], line))
        for word in choice["other"].split(", ")[:MOST_OTHERS]:
            text, marked = before + word + after, [(len(before), len(before + word))]
            claim = Claim(1, (0, len(text)), (PARTIAL, CONFLICT), marked=marked)
            claim.there = [(start, start + len(choice["word"]))]
            found.append(Labelled((source, text), [claim], line))
    return found
