"""Real revisions: edits whose purpose people labelled, and edits from the git history of public policies."""

import difflib
import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator

from .folder import LABELS, Folder, Record, json_lines, set_name
from .sources import Sources
from .tokens import detokenize

Change = tuple[str, str, str]
"""A repository, a commit, and the path of a file that it changed."""


def build_iterater(sources: Sources, data: Folder) -> None:
    """Split again, by document. Edits for clarity, coherence or style often drop a fact, so only training has them."""
    archive = zipfile.ZipFile(io.BytesIO(sources.read("vipulraheja/iterater", "dataset/human_sent_level.zip")))
    splits: dict[str, list[Record]] = {"train": [], "dev": [], "test": []}
    for part in ("train", "dev", "test"):
        for row in json_lines(archive.read(f"human_sent_level/{part}.json")):
            a, b = (detokenize(row[key].split())[0] for key in ("before_sent", "after_sent"))
            if a and b and a != b:
                split = {0: "dev", 1: "test"}.get(zlib.crc32(row["doc_id"].encode()) % 5, "train")
                splits[split].append({"a": a, "b": b, "purpose": row["labels"]})
    data.write_records("diffs/iterater-train.jsonl.gz", splits.pop("train"))
    for split, rows in splits.items():
        inputs, golds = [], []
        for number, row in enumerate(rows):
            if row["purpose"] in ("meaning-changed", "fluency"):
                name, whole = f"iterater-{split}-{number}", {side: [0, len(row[side])] for side in "ab"}
                inputs.append({"id": name, "a": row["a"], "b": row["b"]})
                golds.append({"id": name, "changes": [] if row["purpose"] == "fluency" else [whole]})
        data.write_set(set_name("diffs", "iterater", split), inputs, golds)


def passages(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Each run of changed lines, with a line before and after it."""
    a, b = ([line for line in text.splitlines() if line.strip()] for text in (old, new))
    for steps in difflib.SequenceMatcher(None, a, b, autojunk=False).get_grouped_opcodes(1):
        yield "\n\n".join(a[steps[0][1] : steps[-1][2]]), "\n\n".join(b[steps[0][3] : steps[-1][4]])


def _change(row: Record) -> Change:
    return row["source"]["repo"], row["source"]["commit"], row["source"]["path"]


def _versions(sources: Sources, rows: list[Record]) -> dict[Change, tuple[str, str]]:
    """The old and the new text of each file that is the `source` of a row."""
    by_repository = defaultdict(list)
    for repository, commit, path in dict.fromkeys(map(_change, rows)):
        by_repository[repository].append((commit, path))
    return {
        (repository, *file): texts
        for repository, files in by_repository.items()
        for file, texts in zip(files, sources.before_and_after(repository, files), strict=True)
    }


def _pair(gold: Record, texts: tuple[str, str]) -> Record:
    """The whole file, or the section whose offsets the source gives."""
    cut = {side: text[slice(*gold["source"].get(side, (0, None)))] for side, text in zip("ab", texts, strict=True)}
    return {"id": gold["id"], **cut}


def _policy_edits(named: list[Record], versions: dict[Change, tuple[str, str]]) -> Iterator[Record]:
    """A passage is named by its source and a checksum of its two texts, as in `labels/policy-edits.jsonl`."""
    found = {
        (change, zlib.crc32(f"{a}\0{b}".encode())): {"a": a, "b": b}
        for change in set(map(_change, named))
        for a, b in passages(*versions[change])
    }
    for row in named:
        if not (texts := found.get((_change(row), row["crc32"]))):
            raise SystemExit(f"no passage of {' '.join(_change(row))} has the checksum {row['crc32']}")
        yield {"source": row["source"], **texts}


def build_policies(sources: Sources, data: Folder) -> None:
    """Only the commits that the labels name are read. Other commits of these repositories are kept for evaluation."""
    golds = {
        stem: json_lines((LABELS / f"{stem}.gold.jsonl").read_bytes())
        for stem in ("diffs/sections-dev", "diffs/documents-dev")
    }
    named = json_lines((LABELS / "diffs/policy-edits.sources.jsonl").read_bytes())
    versions = _versions(sources, [row for rows in (*golds.values(), named) for row in rows])
    for stem, rows in golds.items():
        data.write_set(stem, (_pair(gold, versions[_change(gold)]) for gold in rows), rows)
    data.write_records("diffs/policy-edits.jsonl.gz", _policy_edits(named, versions))
