"""Labelled pairs of an old and a new text."""

import random
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from .. import sample
from ..files import read_text, records

LABELS = Path(__file__).resolve().parents[2] / "labels"
EDIT = re.compile(r"\{([^|}]*)\|([^}]*)\}")
PAWS_PAIRS = 700
Span = tuple[int, int] | None


@dataclass
class Example:
    source: str
    texts: tuple[str, str]
    is_substance: bool | None = None
    """Whether some edit of the pair is of substance, if that is all that is known."""
    edits: list[tuple[str, Span, Span]] = field(default_factory=list)
    """Or else each edit's label, and its offsets on each side."""
    document: str = ""
    """Examples of one document stay in one fold."""


def written() -> list[Example]:
    found = []
    for line in read_text(LABELS / "written-edits.txt").splitlines()[1:]:
        label, text = line.split(" ", 1)
        found.append(Example("written", (EDIT.sub(r"\1", text), EDIT.sub(r"\2", text)), label == "s"))
    return found


def policies(data: Path) -> list[Example]:
    passages = {
        (row["source"]["commit"], zlib.crc32(f"{row['a']}\0{row['b']}".encode())): row
        for row in records(data / "diffs/policy-edits.jsonl.gz")
    }
    found = []
    for labels in records(LABELS / "policy-edits.jsonl"):
        if row := passages.get((labels["source"]["commit"], labels["crc32"])):
            edits = [(label, a, b) for label, a, b in labels["edits"]]
            found.append(Example("policies", (row["a"], row["b"]), edits=edits, document=row["source"]["commit"]))
    if not found:
        raise SystemExit(f"{data}/diffs/policy-edits.jsonl.gz has none of the labelled passages")
    return found


def iterater(data: Path) -> list[Example]:
    """Edits for clarity, coherence or style may or may not drop a fact, so they have no label."""
    rows = records(data / "diffs/iterater-train.jsonl.gz")
    labels = {"meaning-changed": True, "fluency": False}
    return [
        Example("iterater", (row["a"], row["b"]), labels[row["purpose"]]) for row in rows if row["purpose"] in labels
    ]


def paws(data: Path) -> list[Example]:
    rows = random.Random(0).sample(records(data / "claims/paws-train.jsonl.gz"), PAWS_PAIRS)
    return [Example("paws", (row["a"], row["b"]), not row["supported"]) for row in rows]


def revisions(data: Path) -> list[Example]:
    """The sentences of reworded documents that are each other's only evidence."""
    found = []
    inputs, golds = (records(data / f"diffs/revisions-train.{part}.jsonl") for part in ("input", "gold"))
    for pair, gold in zip(inputs, golds, strict=True):
        for at, new in enumerate(gold["b"]["sentences"]):
            evidence = new.get("evidence") or []
            old = gold["a"]["sentences"][evidence[0]] if len(evidence) == 1 else None
            if old and old.get("evidence") == [at]:
                texts = (pair["a"][old["start"] : old["end"]], pair["b"][new["start"] : new["end"]])
                is_substance = {old["verdict"], new["verdict"]} != {"supported"}
                found.append(Example("revisions", texts, is_substance, document=pair["id"]))
    return found


def labelled(data: Path) -> list[Example]:
    sets = [written(), policies(data), iterater(data), paws(data), revisions(data)]
    return [example for examples in sets for example in sample.some(examples, 60)]
