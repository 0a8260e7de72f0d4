"""The judge's training sets, and what each of their labels says about a row. None means that it says nothing."""

import random
from pathlib import Path

from ..analyser import SEED
from ..verdicts import clauses, controls, edits, own, public
from ..verdicts.labelled import CONFLICT, SUPPORTED, UNSUPPORTED, Labelled, overlaps
from .rows import Row, shared

WEIGHTS = {
    "news": 1.5,
    "planted": 1.0,
    "revisions": 1.5,
    "vitaminc": 0.5,
    "written": 0.7,
    "clauses": 0.5,
    "look-alikes": 1.5,
}
"""How much a row of each set counts, if not 1."""
WITH_EVIDENCE = ("news", "planted", "revisions", "extracts")


def _some(pairs: list[Labelled], most: int) -> list[Labelled]:
    """A quarter of the groups, and so many of the other pairs."""
    rest = [pair for pair in pairs if pair.fold(4)]
    return [pair for pair in pairs if not pair.fold(4)] + random.Random(SEED).sample(rest, min(most, len(rest)))


def sources(data: Path) -> dict[str, list[Labelled]]:
    news, revisions = public.diffs(data, "news"), public.diffs(data, "revisions")
    return {
        "news": news,
        "planted": public.planted(data),
        "revisions": revisions,
        "edits": edits.reworded(news + revisions, SEED),
        "extracts": edits.extracts(data, 1200, SEED),
        "vitaminc": _some([pair for pair in public.vitaminc(data) if pair.fold(3) == 0], 1500),
        "defacto": _some(public.summaries(data, "defacto"), 500),
        "bump": _some(public.summaries(data, "bump"), 250),
        "ragtruth": _some(public.summaries(data, "ragtruth-qa"), 500),
        "translations": controls.translations(data, SEED),
        "controls": controls.from_crawl(data, SEED),
        "written": own.written(),
        "clauses": clauses.clauses(SEED),
        "look-alikes": _some(own.look_alikes(data), 350),
    }


def _is_marked(row: Row) -> bool:
    return any(overlaps(span, row.here) for span in row.claim.marked or [])


def evidence(row: Row) -> bool | None:
    if not row.claim.evidence and row.claim.verdicts != (UNSUPPORTED,):
        return None
    return any(
        2 * shared(span, row.there) > min(span[1] - span[0], row.there[1] - row.there[0]) for span in row.claim.evidence
    )


def lacking(row: Row) -> bool | None:
    claim = row.claim
    if claim.verdicts == (SUPPORTED,):
        return False
    if claim.by_evidence_alone:
        return None
    if claim.verdicts == (UNSUPPORTED,) or _is_marked(row):
        return True
    # A sentence with a conflict may lack other words too, which nobody marked.
    return False if claim.marked and claim.verdicts != (CONFLICT,) else None


def contrast(row: Row) -> bool | None:
    claim = row.claim
    if CONFLICT not in claim.verdicts or (claim.marked and not _is_marked(row)):
        return False
    is_elsewhere = claim.there and not any(overlaps(span, row.there) for span in claim.there)
    return True if claim.verdicts == (CONFLICT,) and claim.marked and not is_elsewhere else None


def is_whole(row: Row) -> bool:
    """Whether a sentence's verdict is that of a passage, which may be only a part of it."""
    span = row.claim.span
    return shared(span, row.here) > 0.6 * (span[1] - span[0]) or row.claim.verdicts == (SUPPORTED,) or _is_marked(row)


def verdict(row: Row, wanted: int) -> bool | None:
    claim = row.claim
    if not is_whole(row):
        return None
    if claim.by_evidence_alone and wanted != CONFLICT and claim.verdicts not in ((SUPPORTED,), (CONFLICT,)):
        return None
    if wanted not in claim.verdicts:
        return False
    return True if len(claim.verdicts) == 1 else None
