"""The table of figures, against the conflicts of number and time in the gold of `diffs`.

held            conflicts with a row that differs, whose b is in the gold words and whose a is in their evidence
shown           the same, wherever its a is
differing_rows  rows that differ, for each pair; on pairs with nothing planted, this is what the table costs a reader
"""

from collections import Counter

from .common import Counts, Figures, Record, percent


def _overlaps(span: Record, start: int, end: int) -> bool:
    return bool(span["start"] < end and start < span["end"])


def tally(gold: Record, output: Record) -> Counts:
    rows = [row for row in output.get("figures", []) if not row["agree"]]
    counts: Counts = Counter(pairs=1, rows=len(rows))
    for sentence in gold["b"]["sentences"]:
        if sentence["verdict"] == "conflict" and sentence.get("kind") in ("number", "time"):
            evidence = [gold["a"]["sentences"][at] for at in sentence["evidence"]]
            shown = [row for row in rows if _overlaps(row["b"], *sentence["here"])]
            held = any(_overlaps(row["a"], own["start"], own["end"]) for row in shown for own in evidence)
            counts.update(conflicts=1, shown=bool(shown), held=held)
    return counts


def figures(counts: Counts) -> Figures:
    return {
        "held": percent(counts["held"], counts["conflicts"]),
        "shown": percent(counts["shown"], counts["conflicts"]),
        "differing_rows": round(counts["rows"] / max(counts["pairs"], 1), 2),
    }
