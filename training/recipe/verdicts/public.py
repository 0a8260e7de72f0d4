"""The data folder's `diffs` and `claims` sets, and its crawl."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from ..files import records
from .labelled import (
    CONFLICT,
    PARTIAL,
    SUPPORTED,
    UNSUPPORTED,
    VERDICTS,
    WORD,
    Claim,
    Labelled,
    Span,
    changed,
    overlaps,
    sentences,
)

# The claims about one Wikipedia page lie together in the file, so a run of this many is held out as one.
VITAMINC_RUN = 100


@cache
def crawl(data: Path) -> dict[str, str]:
    """Each article's text by its id, less the articles of `news-dev`."""
    reserved = {part for pair in records(data / "diffs/news-dev.input.jsonl") for part in pair["id"].split("+")}
    return {
        found["id"]: found["text"] for found in records(data / "news/crawl.jsonl.gz") if found["id"] not in reserved
    }


def _claim(side: int, own: dict[str, Any], others: list[dict[str, Any]]) -> Claim:
    evidence = [others[at] for at in own.get("evidence", [])]
    marked = [own["here"]] if own["verdict"] == "conflict" else own.get("lacking", [])
    return Claim(
        side,
        (own["start"], own["end"]),
        (VERDICTS.index(own["verdict"]),),
        [(other["start"], other["end"]) for other in evidence],
        [(start, end) for start, end in marked],
        [tuple(other["here"]) for other in evidence if "here" in other and "here" in own],
    )


def diffs(data: Path, name: str, split: str = "train") -> list[Labelled]:
    found = []
    inputs, golds = (records(data / f"diffs/{name}-{split}.{part}.jsonl") for part in ("input", "gold"))
    for pair, gold in zip(inputs, golds, strict=True):
        sides = [gold[side]["sentences"] for side in "ab"]
        claims = [_claim(side, own, sides[1 - side]) for side in (0, 1) for own in sides[side] if own["verdict"]]
        # The reports of ECB+ have ids such as 14_2ecb, whose first number is the topic.
        group = pair["id"].split("_")[0] if "ecb" in pair["id"] else pair["id"]
        found.append(Labelled((pair["a"], pair["b"]), claims, group))
    return found


def planted(data: Path) -> list[Labelled]:
    """The planted conflicts alone. The words that an edit replaced show where the evidence differs."""
    found = diffs(data, "news-planted")
    for pair, original in zip(found, diffs(data, "news"), strict=True):
        before = [claim for claim in original.claims if claim.side == 1]
        for claim, old in zip(pair.claims, before if len(before) == len(pair.claims) else [], strict=False):
            was = original.texts[1][slice(*old.span)]
            lost = [was[slice(*span)].lower() for span in changed(was, pair.texts[1][slice(*claim.span)])]
            wanted = {word for phrase in lost for word in WORD.findall(phrase) if len(word) > 3 or word.isdigit()}
            words = [word for span in claim.evidence for word in WORD.finditer(pair.texts[0], *span)]
            claim.there = claim.there or [word.span() for word in words if word[0].lower() in wanted]
        pair.claims = [claim for claim in pair.claims if claim.verdicts == (CONFLICT,)]
    return found


def _wrong(record: dict[str, Any]) -> tuple[int, ...]:
    error = record.get("error", "")
    if "Intrinsic" in error or "Coreference" in error:
        return (CONFLICT,)
    if error or record.get("contradicted"):
        return (PARTIAL, CONFLICT)
    return (PARTIAL, UNSUPPORTED) if "contradicted" in record else (PARTIAL, UNSUPPORTED, CONFLICT)


def summaries(data: Path, name: str) -> list[Labelled]:
    """Summaries and answers whose unfaithful words are marked."""
    found = []
    for record in records(data / f"claims/{name}-train.jsonl.gz"):
        spans, claims = sentences(record["b"]), []
        for span in spans:
            marked = [(start, end) for start, end in record.get("spans", []) if overlaps(span, (start, end))]
            if marked or (not record["supported"] and len(spans) == 1):
                claims.append(Claim(1, span, _wrong(record), marked=marked or None))
            elif record["supported"] or record.get("spans"):
                claims.append(Claim(1, span, (SUPPORTED,), marked=[]))
        found.append(Labelled((record["a"], record["b"]), claims, record["a"][:200]))
    return found


def claims(data: Path, name: str) -> list[Labelled]:
    """Claims that are judged as wholes. Those of one source are one group."""
    found = []
    for record in records(data / f"claims/{name}-train.jsonl.gz"):
        claim = Claim(1, (0, len(record["b"])), (SUPPORTED,), marked=[])
        if not record["supported"]:
            claim.verdicts, claim.marked = (CONFLICT,) if record.get("contradicted") else _wrong(record), None
        found.append(Labelled((record["a"], record["b"]), [claim], record["a"][:200]))
    return found


def judged(data: Path, name: str) -> list[Labelled]:
    """A development set whose second texts are judged as wholes. `name` includes its folder."""
    found = []
    for pair, gold in zip(*(records(data / f"{name}-dev.{part}.jsonl") for part in ("input", "gold")), strict=True):
        claim = Claim(1, (0, len(pair["b"])), (SUPPORTED,) if gold["supported"] else (PARTIAL, UNSUPPORTED, CONFLICT))
        if gold.get("contradicted"):
            claim.verdicts = (CONFLICT,)
        claim.marked = [(start, end) for start, end in gold["spans"]] if "spans" in gold else None
        found.append(Labelled((pair["a"], pair["b"]), [claim], pair["a"][:200]))
    return found


def _brief(text: str, versions: list[str]) -> list[Span]:
    """Where a text differs from a close version of it, if that is only a few words."""
    options = [changed(text, version) for version in versions[:2]]
    return next((spans for spans in options if 0 < sum(end - start for start, end in spans) < 30), [])


def vitaminc(data: Path) -> list[Labelled]:
    """Each claim comes with a passage that bears it out and a revision that does not, so the two show what differs."""
    rows = records(data / "claims/vitaminc-train.jsonl.gz")
    right_claims, right_passages = defaultdict(list), defaultdict(list)
    for row in rows:
        if row["supported"]:
            right_claims[row["a"]].append(row["b"])
            right_passages[row["b"]].append(row["a"])
    found = []
    for at, row in enumerate(rows[::3]):
        claim = Claim(1, (0, len(row["b"])), (PARTIAL, UNSUPPORTED), [(0, len(row["a"]))])
        if row["supported"]:
            claim.verdicts, claim.marked = (SUPPORTED,), []
        elif row["contradicted"]:
            claim.verdicts, claim.marked = (CONFLICT,), _brief(row["b"], right_claims[row["a"]]) or None
            claim.there = _brief(row["a"], right_passages[row["b"]])
        found.append(Labelled((row["a"], row["b"]), [claim], f"vitaminc {at // VITAMINC_RUN}"))
    return found
