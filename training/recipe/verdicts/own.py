"""The project's own labels, in `training/labels`. They are model-written and model-labelled."""

import re
from collections import defaultdict
from pathlib import Path

from ..files import read_text, records
from .labelled import UNSUPPORTED, VERDICTS, Claim, Labelled, Span
from .public import crawl

LABELS = Path(__file__).resolve().parents[2] / "labels"
_MARK = re.compile(r"\[([^\]]*)\]|\{([^}]*)\}")


def unmarked(text: str) -> tuple[str, list[Span]]:
    spans = [(mark.start() - 2 * at, mark.end() - 2 * at - 2) for at, mark in enumerate(_MARK.finditer(text))]
    return _MARK.sub(lambda mark: mark[0][1:-1], text), spans


def _judged(source: str, line: str, place: str) -> Labelled:
    verdict, text, there = [*line.split("\t"), "", ""][:3]
    phrases = [phrase for phrase in there.split(" | ") if phrase]
    if verdict not in VERDICTS or any(phrase not in source for phrase in phrases):
        raise SystemExit(f"{place}: expected a verdict, a sentence, and words of the source")
    text, marked = unmarked(text)
    claim = Claim(1, (0, len(text)), (VERDICTS.index(verdict),), [(0, len(source))], marked)
    claim.there = [(source.index(phrase), source.index(phrase) + len(phrase)) for phrase in phrases]
    return Labelled((source, text), [claim], source)


def written() -> list[Labelled]:
    """Short sources, each followed by sentences that are judged against it."""
    found, source = [], ""
    for path in sorted(LABELS.glob("written-*.tsv")):
        for number, line in enumerate(read_text(path).splitlines()[1:], start=2):
            if line.startswith("source\t"):
                source = line.split("\t")[1]
            else:
                found.append(_judged(source, line, f"{path}:{number}"))
    return found


def answers() -> list[Labelled]:
    """The same for sources of several lines, such as records, chats and tables, and for an assistant's statements."""
    found = []
    for path in sorted(LABELS.glob("written-answers-*.txt")):
        for part in read_text(path).split("=== source\n")[1:]:
            source, _, lines = part.partition("\n=== statements\n")
            found += [_judged(source, line, f"{path}: {line}") for line in lines.splitlines() if line]
    return found


def look_alikes(data: Path) -> list[Labelled]:
    """Sentences of the crawl that resemble one in another report of their story, but may count or name other things."""
    by_pair = defaultdict(list)
    for row in (row for path in sorted(LABELS.glob("crawl-*.jsonl")) for row in records(path)):
        verdicts = tuple(VERDICTS.index(name) for name in row["verdicts"])
        claim = Claim(
            1, tuple(row["sentence"]), verdicts, [tuple(span) for span in row["evidence"]], by_evidence_alone=True
        )
        if "marked" in row and verdicts != (UNSUPPORTED,):
            claim.marked = [tuple(span) for span in row["marked"]]
        claim.there = [tuple(span) for span in row.get("there", [])]
        by_pair[row["a"], row["b"]].append(claim)
    texts = crawl(data)
    return [Labelled((texts[a], texts[b]), claims, "+".join(sorted((a, b)))) for (a, b), claims in by_pair.items()]
