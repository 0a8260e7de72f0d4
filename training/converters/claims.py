"""Sources (side a) with claims (side b) that people judged: supported, contradicted, and in which words."""

import csv
import difflib
import io
import json
import random
import re
import xml.etree.ElementTree as ET
import zipfile
import zlib
from pathlib import Path

from .folder import LABELS, Folder, Record, json_lines, set_name
from .sources import Sources
from .tokens import detokenize

JUDGED_SUMMARIES = (("summaries", "cnndm"), ("summaries", "xsum"), ("claims", "ragtruth"), ("claims", "ragtruth-json"))
GIVEN = ("id", "a", "question", "b")
SUMMEDITS_KINDS = ("ectsum", "podcast", "qmsumm", "sales_call", "sales_email", "samsum", "scitldr")


def write_claims(data: Folder, name: str, split: str, rows: list[Record]) -> None:
    """A row has a, b, supported and, where known, question, contradicted, spans and evidence."""
    stem = set_name("claims", name, split)
    rows = [{"id": f"{name}-{split}-{n}", **row} for n, row in enumerate(rows)]
    if split == "train":
        data.write_records(f"{stem}.jsonl.gz", rows)
    else:
        data.write_set(
            stem,
            ({key: row[key] for key in GIVEN if key in row} for row in rows),
            ({key: row[key] for key in row if key not in GIVEN[1:]} for row in rows),
        )


def _table(sources: Sources, repository: str, path: str) -> list[dict[str, str]]:
    text = sources.read(repository, path).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))


def _balanced(rows: list[Record], each: int) -> list[Record]:
    """So many supported rows and so many others, or all that there are, in their order."""
    order, kept = random.Random(0).sample(range(len(rows)), len(rows)), []
    for is_supported in (True, False):
        kept += [at for at in order if rows[at]["supported"] == is_supported][:each]
    return [rows[at] for at in sorted(kept)]


def changed(wrong: str, right: str) -> list[list[int]]:
    """The stretches of the wrong text that its corrected version lacks."""
    ours, theirs = (list(re.finditer(r"\w+", text)) for text in (wrong, right))
    steps = difflib.SequenceMatcher(
        None, [m[0].lower() for m in ours], [m[0].lower() for m in theirs], autojunk=False
    ).get_opcodes()
    return [[ours[i].start(), ours[j - 1].end()] for step, i, j, _, _ in steps if step != "equal" and j > i]


def build_answers(sources: Sources, data: Folder) -> None:
    """Model-written and model-labelled, so the texts lie with the labels."""
    for part in ("input", "gold"):
        name = f"claims/answers-dev.{part}.jsonl"
        data.write(name, (LABELS / name).read_bytes())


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
    def given(source: str | Record) -> Record:
        if isinstance(source, str):
            return {"a": source}
        if "question" in source:
            return {"a": source["passages"], "question": source["question"]}
        return {"a": json.dumps(source, ensure_ascii=False)}

    def rows(tasks: list[Record]) -> list[Record]:
        return [
            {
                **given(source["source"]),
                "b": answer["response"],
                "supported": not answer["labels"],
                "contradicted": any("Conflict" in label["label_type"] for label in answer["labels"]),
                "spans": [[label["start"], label["end"]] for label in answer["labels"]],
            }
            for source in tasks
            for answer in source["responses"]
        ]

    summaries, answers, records = (
        json_lines(sources.read("vectara/FaithJudge", f"eval_data/ragtruth_{task}.jsonl"))
        for task in ("summary", "qa", "data2txt")
    )
    write_claims(data, "ragtruth", "dev", rows(summaries[::2]))
    write_claims(data, "ragtruth", "test", rows(summaries[1::2]))
    write_claims(data, "ragtruth-qa", "train", rows(answers))
    for split, part in (("dev", records[:25]), ("test", records[25:50]), ("train", records[50:])):
        write_claims(data, "ragtruth-json", split, rows(part))


def build_summedits(sources: Sources, data: Folder) -> None:
    def rows(kind: str, split: str) -> list[Record]:
        edits = json.loads(sources.read("salesforce/factualNLG", f"data/summedits/summedits_{kind}.json"))
        return [{"a": e["doc"], "b": e["summary"], "supported": e["label"] == 1} for e in edits if e["split"] == split]

    for split, theirs in (("dev", "evaluation"), ("test", "test")):
        write_claims(data, "summedits", split, rows("news", theirs))
        wide = [{**row, "kind": kind} for kind in SUMMEDITS_KINDS for row in _balanced(rows(kind, theirs), 25)]
        write_claims(data, "summedits-wide", split, wide)


def build_wice(sources: Sources, data: Folder) -> None:
    """Wikipedia's claims against the pages that they cite. Training has parts of claims, with their wrong words."""

    def read(path: str) -> list[Record]:
        return json_lines(sources.read("ryokamoi/wice", f"data/{path}.jsonl"))

    def row(claim: Record) -> Record:
        starts = [0]
        for line in claim["evidence"]:
            starts.append(starts[-1] + len(line) + 1)
        lines = map(int, next(iter(claim["supporting_sentences"]), []))
        evidence = [[starts[line], starts[line + 1] - 1] for line in lines]
        page = "\n".join(claim["evidence"])
        return {"a": page, "b": claim["claim"], "supported": claim["label"] == "supported", "evidence": evidence}

    def marked(claim: Record) -> Record:
        spans, at = [], 0
        for token, is_wrong in zip(claim["claim_tokens"], claim["non_supported_spans"], strict=False):
            if (found := claim["claim"].find(token, at)) >= 0:
                at = found + len(token)
                spans += [[found, at]] * bool(is_wrong)
        return {**row(claim), "spans": spans}

    dev, test = ([row(claim) for claim in read(f"entailment_retrieval/claim/{split}")] for split in ("dev", "test"))
    write_claims(data, "wice", "train", [*map(marked, read("non_supported_tokens/train")), *dev[150:]])
    write_claims(data, "wice", "dev", dev[:150])
    write_claims(data, "wice", "test", test[:200])


def build_contracts(sources: Sources, data: Folder) -> None:
    """Only the official development and test files are to be had. Both are for training, since the 17 claims recur."""
    rows = []
    for split in ("dev", "test"):
        found = json.loads(sources.read("shu7bh/Contract-NLI", f"dataset/{split}.json"))
        rows += [
            {
                "a": contract["text"],
                "b": found["labels"][name]["hypothesis"],
                "supported": label["choice"] == "Entailment",
                "contradicted": label["choice"] == "Contradiction",
                "evidence": [contract["spans"][at] for at in label["spans"]],
            }
            for contract in found["documents"]
            for name, label in contract["annotation_sets"][0]["annotations"].items()
        ]
    write_claims(data, "contracts", "train", rows)


def build_infotabs(sources: Sources, data: Folder) -> None:
    """Wikipedia's information boxes, as Markdown tables under their titles."""

    def markdown(box: dict[str, list[str]]) -> str:
        cells = {" ".join(key.split()): " ".join(", ".join(box[key]).replace("|", "/").split()) for key in box}
        head = f"# {cells.pop('title')}\n\n| | |\n| --- | --- |\n"
        return head + "".join(f"| {key} | {value} |\n" for key, value in cells.items())

    files = sources.tree("infotabs/infotabs", "data/tables/json", ".json")
    boxes = {Path(path).stem: markdown(json.loads(box)) for path, box in files}
    for split, theirs in (("train", "train"), ("dev", "dev"), ("test", "test_alpha1")):
        rows = [
            {
                "a": boxes[row["table_id"]],
                "b": row["hypothesis"],
                "supported": row["label"] == "E",
                "contradicted": row["label"] == "C",
            }
            for row in _table(sources, "infotabs/infotabs", f"data/maindata/infotabs_{theirs}.tsv")
        ]
        write_claims(data, "infotabs", split, rows if split == "train" else _balanced(rows, 150))


def build_near_misses(sources: Sources, data: Folder) -> None:
    """Pairs that share nearly all their words: swapped words, changed conjuncts, and small edits that turn a label."""

    def paws(split: str) -> list[Record]:
        return [
            {
                "a": detokenize(row["sentence1"].split())[0],
                "b": detokenize(row["sentence2"].split())[0],
                "supported": row["label"] == "1",
            }
            for row in _table(sources, "mizt07/paraphrase-generation", f"data/paws/{split}.tsv")
        ]

    def three_way(repository: str, paths: list[str], columns: tuple[str, str, str]) -> list[Record]:
        rows = ([row[name] for name in columns] for path in paths for row in _table(sources, repository, path))
        return [
            {"a": a, "b": b, "supported": label == "entailment", "contradicted": label == "contradiction"}
            for a, b, label in rows
        ]

    write_claims(data, "paws", "train", paws("dev"))
    write_claims(data, "paws", "dev", _balanced(paws("test")[:4000], 150))
    write_claims(data, "paws", "test", _balanced(paws("test")[4000:], 150))
    paths = [f"data/NLI/{name}.tsv" for name in ("conj_dev", "adversarial_train_15k")]
    write_claims(data, "conjnli", "train", three_way("swarnaHub/ConjNLI", paths, ("Premise", "Hypothesis", "Label")))
    paths = [f"NLI/all_combined/{split}.tsv" for split in ("train", "dev", "test")]
    revised = three_way("acmi-lab/counterfactually-augmented-data", paths, ("sentence1", "sentence2", "gold_label"))
    write_claims(data, "counterfactual", "train", revised)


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
