"""Makes revisions of Markdown documents into Word files, web pages and PDFs, and measures how alike they read.

It needs pandoc, libreoffice, chromium and pdftotext.
The files are kept in the work folder, so a second run only measures.
"""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from . import speed
from .changes import Differ, changed, missed
from .converting import MARKDOWN, NAMES, PAGE, PAGE_PDF, WORD, WORD_PDF, convert, write_source

ROOT = Path(__file__).resolve().parents[2]
PARTS = ("found", "false", "speed")
# Each file against the one that it was made from, and then against others.
CROSSINGS = ((WORD, WORD_PDF), (PAGE, PAGE_PDF), (MARKDOWN, WORD), (MARKDOWN, PAGE), (WORD, PAGE), (WORD_PDF, PAGE_PDF))
Revision = tuple[Path, Path]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def _list(kind: str, file: Path, sentences: Sequence[str]) -> None:
    for sentence in sentences:
        print(f"{kind}: {file.name}: {sentence!r}", file=sys.stderr)


def _found(differ: Differ, revisions: Sequence[Revision]) -> Iterator[Sequence[object]]:
    wanted = [differ.diff(old, new) for old, new in revisions]
    total = sum(len(changed(record, side)) for record in wanted for side in "ab")
    for ending in (WORD, PAGE, WORD_PDF, PAGE_PDF):
        found = total
        for (old, new), record in zip(revisions, wanted, strict=True):
            lacking = missed(record, differ.diff(old.with_suffix(ending), new.with_suffix(ending)))
            _list("missed", new.with_suffix(ending), lacking)
            found -= len(lacking)
        yield NAMES[ending], f"{found} of {total}", f"{found / max(total, 1):.1%}"


def _false(differ: Differ, revisions: Sequence[Revision]) -> Iterator[Sequence[object]]:
    """An edit that marks a sentence on each side counts twice."""
    for one, other in CROSSINGS:
        words, counts = 0, []
        for _, new in revisions:
            record = differ.diff(new.with_suffix(one), new.with_suffix(other))
            for side, ending in zip("ab", (one, other), strict=True):
                _list(f"false, {one} against {other}", new.with_suffix(ending), changed(record, side))
            counts.append(len(changed(record, "a")) + len(changed(record, "b")))
            words += len(record["a"]["text"].split())
        clean = f"{counts.count(0)} of {len(counts)}"
        yield NAMES[one], NAMES[other], sum(counts), f"{2000 * sum(counts) / words:.2f}", clean


def _long_pdfs(revisions: Sequence[Revision], work: Path) -> list[Path]:
    """All the texts in one document, by each program. Their front matter would end it."""
    texts = (path.read_text(encoding="utf-8").split("---\n", 2)[-1] for revision in revisions for path in revision)
    whole = write_source(work / "all.md", "\n\n".join(texts).replace("\n---\n", "\n***\n"))
    convert([whole])
    return [whole.with_suffix(WORD_PDF), whole.with_suffix(PAGE_PDF)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/formats", description=__doc__)
    add = parser.add_argument
    add("revisions", type=Path, help="pairs of Markdown texts, such as DATA/diffs/documents-dev.input.jsonl")
    add("program", type=Path, nargs="?", default=ROOT / "target/release/predalign", help="(default: the release build)")
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--pdfs", nargs="+", type=Path, metavar="FILE", help="the PDFs to time (default: all the texts as one)")
    add("--effort", choices=("fast", "careful"), default="careful")
    add("--work", type=Path, default=ROOT / "target/formats", metavar="DIR", help="(default: target/formats)")
    given = parser.parse_args()
    work = given.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    revisions = []
    for record in map(json.loads, given.revisions.read_text(encoding="utf-8").splitlines()):
        old, new = (write_source(work / f"{record['id']}-{side}.md", record[side]) for side in "ab")
        revisions.append((old, new))
    differ = Differ(given.program.resolve(), [f"--effort={given.effort}"])
    if "found" in given.parts:
        convert([path for revision in revisions for path in revision])
        _table(["Format", "Markdown's changed sentences found", "Share"], _found(differ, revisions))
    if "false" in given.parts:
        convert([new for _, new in revisions])
        header = ["One version as", "Against itself as", "Changed sentences", "In 2,000 words", "Documents with none"]
        _table(header, _false(differ, revisions))
    if "speed" in given.parts:
        rows = (speed.row(differ.program, pdf) for pdf in given.pdfs or _long_pdfs(revisions, work))
        _table(["PDF", "Pages", "`predalign text`, seconds", "`pdftotext`, seconds", "Ratio"], rows)


if __name__ == "__main__":
    main()
