"""Our own verdicts, from `training/labels/diffs`, joined with their public texts, and the planted sets made of them."""

import copy

from .folder import LABELS, Folder, Record
from .sources import Sources


def planted(pair: Record, gold: Record) -> tuple[Record, Record]:
    """The pair with its edits made to text b. Sentences of a that rested on an edited one are no longer judged."""
    text, gold = pair["b"], copy.deepcopy(gold)
    for plant in sorted(gold.pop("plants"), key=lambda plant: -plant["start"]):
        text = text[: plant["start"]] + plant["new"] + text[plant["end"] :]
        shift = len(plant["new"]) - plant["end"] + plant["start"]
        edited = gold["b"]["sentences"][plant["b"]]
        for sentence in gold["b"]["sentences"][plant["b"] + 1 :]:
            sentence.update(start=sentence["start"] + shift, end=sentence["end"] + shift)
            for span in [*sentence.get("lacking", []), *([sentence["here"]] if "here" in sentence else [])]:
                span[:] = [span[0] + shift, span[1] + shift]
        gold["b"]["sentences"][plant["b"]] = {
            "start": edited["start"],
            "end": edited["end"] + shift,
            "verdict": "conflict",
            "evidence": [plant["a"]],
            "kind": plant["kind"],
            "here": [plant["start"], plant["end"] + shift],
        }
        for at, sentence in enumerate(gold["a"]["sentences"]):
            if at == plant["a"] or plant["b"] in sentence.get("evidence", []):
                gold["a"]["sentences"][at] = {"start": sentence["start"], "end": sentence["end"], "verdict": None}
    return {**pair, "b": text}, gold


def build(sources: Sources, data: Folder) -> None:
    for path in sorted([*LABELS.glob("diffs/news-*"), *LABELS.glob("diffs/revisions-*")]):
        data.write(f"diffs/{path.name}", path.read_bytes())
    crawl = {article["id"]: article["text"] for article in data.records("news/crawl.jsonl.gz")}
    for split in ("dev", "train"):
        ecb = {pair["id"]: pair for pair in data.records(f"events/ecb-articles-{split}.input.jsonl")}
        golds = data.records(f"diffs/news-{split}.gold.jsonl")
        # The id of a pair from the crawl is its two articles' ids.
        pairs = [
            ecb.get(gold["id"])
            or {"id": gold["id"], **dict(zip("ab", (crawl[it] for it in gold["id"].split("+")), strict=True))}
            for gold in golds
        ]
        data.write_records(f"diffs/news-{split}.input.jsonl", pairs)
        data.write_set(f"diffs/news-planted-{split}", *zip(*map(planted, pairs, golds), strict=True))
