"""Sources (side a) with claims (side b) that people judged: supported, contradicted, and in which words."""

import difflib
import io
import json
import re
import xml.etree.ElementTree as ET
import zipfile
import zlib

from .folder import Folder, Record, json_lines, set_name
from .sources import Sources
from .tokens import detokenize

JUDGED_SUMMARIES = (("summaries", "cnndm"), ("summaries", "xsum"), ("claims", "ragtruth"))


def write_claims(data: Folder, name: str, split: str, rows: list[Record]) -> None:
    """A row has a, b, supported and, where known, contradicted and spans. Training sets are one compressed file."""
    stem = set_name("claims", name, split)
    rows = [{"id": f"{name}-{split}-{n}", **row} for n, row in enumerate(rows)]
    if split == "train":
        data.write_records(f"{stem}.jsonl.gz", rows)
    else:
        data.write_set(
            stem,
            ({key: row[key] for key in ("id", "a", "b")} for row in rows),
            ({key: row[key] for key in row if key not in ("a", "b")} for row in rows),
        )


def changed(wrong: str, right: str) -> list[list[int]]:
    """The stretches of the wrong text that its corrected version lacks."""
    ours, theirs = (list(re.finditer(r"\w+", text)) for text in (wrong, right))
    steps = difflib.SequenceMatcher(
        None, [m[0].lower() for m in ours], [m[0].lower() for m in theirs], autojunk=False
    ).get_opcodes()
    return [[ours[i].start(), ours[j - 1].end()] for step, i, j, _, _ in steps if step != "equal" and j > i]


def build_vitaminc(sources: Sources, data: Folder) -> None:
    """Only the official test file is to be had, so it is split again, by Wikipedia page."""
    splits: dict[str, list[Record]] = {"train": [], "dev": [], "test": []}
    for part in ("real", "synthetic"):
        archive = zipfile.ZipFile(
            io.BytesIO(sources.read("TalSchuster/talschuster.github.io", f"static/vitaminc_{part}.zip"))
        )
        for row in map(json.loads, archive.read(f"vitaminc_{part}/test.jsonl").splitlines()):
            split = {0: "dev", 1: "test"}.get(zlib.crc32(row["page"].encode()) % 30, "train")
            a, b = (detokenize(row[key].replace("\ufffd", " ").split())[0] for key in ("evidence", "claim"))
            if split == "train" or part == "real":
                splits[split].append(
                    {"a": a, "b": b, "supported": row["label"] == "SUPPORTS", "contradicted": row["label"] == "REFUTES"}
                )
    for split, rows in splits.items():
        write_claims(data, "vitaminc", split, rows)


def build_ragtruth(sources: Sources, data: Folder) -> None:
    def rows(tasks: list[Record]) -> list[Record]:
        return [
            {
                "a": source["source"] if isinstance(source["source"], str) else source["source"]["passages"],
                "b": answer["response"],
                "supported": not answer["labels"],
                "contradicted": any("Conflict" in label["label_type"] for label in answer["labels"]),
                "spans": [[label["start"], label["end"]] for label in answer["labels"]],
            }
            for source in tasks
            for answer in source["responses"]
        ]

    summaries, answers = (
        json_lines(sources.read("vectara/FaithJudge", f"eval_data/ragtruth_{task}.jsonl")) for task in ("summary", "qa")
    )
    write_claims(data, "ragtruth", "dev", rows(summaries[::2]))
    write_claims(data, "ragtruth", "test", rows(summaries[1::2]))
    write_claims(data, "ragtruth-qa", "train", rows(answers))


def build_summedits(sources: Sources, data: Folder) -> None:
    edits = json.loads(sources.read("salesforce/factualNLG", "data/summedits/summedits_news.json"))
    for split, theirs in (("dev", "evaluation"), ("test", "test")):
        write_claims(
            data,
            "summedits",
            split,
            [{"a": e["doc"], "b": e["summary"], "supported": e["label"] == 1} for e in edits if e["split"] == theirs],
        )


def build_rte(sources: Sources, data: Folder) -> None:
    """The English pairs, with the three-way labels of the French edition where the two agree on entailment."""
    for split, english, french in (
        ("dev", "RTE3_pairs_dev-set-final", "dev-set"),
        ("test", "RTE3-TEST-GOLD", "test-gold"),
    ):
        labels = {
            p.get("id"): p.get("entailment")
            for p in ET.fromstring(sources.read("mskandalis/rte3-french", f"RTE3-FR-{french}-3class.xml"))
        }
        pairs = ET.fromstring(sources.read("GitOffice/RTEFormatWork", f"RTE3-ENdata-original-format/{english}.xml"))
        write_claims(
            data,
            "rte3",
            split,
            [
                {"a": p.findtext("t"), "b": p.findtext("h"), "supported": label == "YES", "contradicted": label == "NO"}
                for p in pairs
                if ((label := labels[p.get("id")]) == "YES") == (p.get("entailment") == "YES")
            ],
        )


def build_corrections(sources: Sources, data: Folder) -> None:
    """Summaries beside their corrections. Articles that a judged set also has are left out."""

    def key(article: str) -> str:
        return re.sub(r"\W", "", article.lower().replace("cnn", ""))[:60]

    judged = [set_name(folder, name, split) for folder, name in JUDGED_SUMMARIES for split in ("dev", "test")]
    taken = {key(pair["a"]) for stem in judged for pair in data.records(f"{stem}.input.jsonl")}
    defacto: list[Record] = []
    bump: list[Record] = []
    for row in (
        json.loads(line)
        for split in ("train", "val", "test")
        for line in sources.read("microsoft/DeFacto", f"data/{split}.jsonl").splitlines()
    ):
        fixed = row["feedback"]["summary"]
        defacto.append(
            {
                "a": row["article"],
                "b": row["candidate"],
                "supported": not row["has_error"],
                "spans": changed(row["candidate"], fixed) if row["has_error"] else [],
            }
        )
        if row["has_error"]:
            defacto.append({"a": row["article"], "b": fixed, "supported": True, "spans": []})
    for row in (
        row for task in (1, 2) for row in json.loads(sources.read("dataminr-ai/BUMP", f"data/task{task}_dataset.json"))
    ):
        wrong, right = (row[name].replace(" .", ".") for name in ("edited_summary", "reference_summary"))
        bump.append(
            {
                "a": row["article"],
                "b": wrong,
                "supported": False,
                "spans": changed(wrong, right),
                "error": row.get("corrected_error_type") or row["error_type"],
            }
        )
        bump.append({"a": row["article"], "b": right, "supported": True, "spans": []})
    for name, rows in (("defacto", defacto), ("bump", bump)):
        write_claims(
            data,
            name,
            "train",
            [row for row in {(row["a"], row["b"]): row for row in rows}.values() if key(row["a"]) not in taken],
        )
