"""What `diff` finds between the files of a revision, in one format and across two."""

import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Grams = set[tuple[str, ...]]
LINK_TARGET = re.compile(r"\]\([^)]*\)")


@dataclass(frozen=True)
class Differ:
    program: Path
    flags: Sequence[str]

    def diff(self, old: Path, new: Path) -> Record:
        command = [str(self.program), "diff", str(old), str(new), "--as=versions", "--format=jsonl", "--quiet"]
        record: Record = json.loads(subprocess.run([*command, *self.flags], stdout=subprocess.PIPE, check=True).stdout)
        return record


def changed(record: Record, side: str) -> list[str]:
    """A side's sentences with a change of substance: those that `--fail-on partial` stops."""
    text, sentences = record[side]["text"], record[side]["sentences"]
    return [text[it["start"] : it["end"]] for it in sentences if it.get("verdict") not in (None, "supported")]


def _grams(sentence: str) -> Grams:
    """Its pairs of words, or its only word."""
    words = re.findall(r"[^\W_]+", LINK_TARGET.sub(" ", sentence).lower())
    return set(pairwise(words)) or {tuple(words)}


def missed(wanted: Record, found: Record) -> list[str]:
    """The changed sentences of one diff that another lacks. It has one if its own changed sentences, on the same side,
    hold at least half of that one's pairs of words, since formats may end a sentence in different places."""
    lacking = []
    for side in "ab":
        held = {gram for sentence in changed(found, side) for gram in _grams(sentence)}
        held |= {(word,) for gram in held for word in gram}
        lacking += [it for it in changed(wanted, side) if 2 * len(_grams(it) & held) < len(_grams(it))]
    return lacking
