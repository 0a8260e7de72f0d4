"""Single texts with entity chains: TNE (with its implicit links between noun phrases), GUM, WikiEvents and GAP."""

import ast
import csv
import gzip
import io
import json
import re
from collections import defaultdict
from typing import Any

from .folder import Folder, Record, json_lines, set_name
from .sources import Sources
from .tokens import detokenize

OPEN_GENRES = ("interview", "academic", "court", "bio", "voyage", "textbook", "speech")
JUDGED_TEXTS = 200


def write_texts(data: Folder, name: str, split: str, rows: list[Record]) -> None:
    stem = set_name("coreference", name, split)
    rows = [{"id": f"{name}-{split}-{n}", **row} for n, row in enumerate(rows)]
    if split == "train":
        data.write_records(f"{stem}.jsonl.gz", rows)
    else:
        data.write_set(stem, ({"id": row["id"], "text": row["text"]} for row in rows), rows)


def tne_row(
    text: str, spans: dict[Any, tuple[int, int]], chains: list[list[Any]], links: list[tuple[Any, str, Any]]
) -> Record:
    chain = {member: n for n, members in enumerate(chains) for member in members}
    place = {key: n for n, key in enumerate(spans)}
    return {
        "text": text,
        "mentions": [[*span, chain.get(key, len(chains) + place[key])] for key, span in spans.items()],
        "links": sorted({(place[anchor], word, chain[other]) for anchor, word, other in links if other in chain}),
    }


def build_tne(sources: Sources, data: Folder) -> None:
    rows = []
    for _, page in sources.tree("yanaiela/TNE", "data_interface/train", ".html"):
        found = dict(
            re.findall(r"^\s*var (text|nps|coref|BRIDGING_RESULTS_UNFOLDED) = (.*?);?\s*$", page.decode(), re.M)
        )
        # A page that is not a text lacks these variables.
        if len(found) == 4:
            text, phrases, chains, links = (
                ast.literal_eval(found[key]) for key in ("text", "nps", "coref", "BRIDGING_RESULTS_UNFOLDED")
            )
            spans = {p["id"]: (p["start_index"], p["end_index"]) for p in phrases}
            rows.append(
                tne_row(
                    text["raw_text"],
                    spans,
                    [c["members"] for c in chains],
                    [(k["bridge"], k["preposition"], k["complement"]) for k in links],
                )
            )
    write_texts(data, "tne", "train", rows)
    for split, file in (("dev", "dev-v1.1"), ("test", "test")):
        rows = []
        for row in map(
            json.loads,
            gzip.decompress(sources.read("yanaiela/TNE", f"data/{file}.jsonl.gz")).splitlines()[:JUDGED_TEXTS],
        ):
            spans = {
                p["id"]: (p["first_char"], p["last_char"])
                for p in (row["nps"].values() if isinstance(row["nps"], dict) else row["nps"])
            }
            rows.append(
                tne_row(
                    row["text"],
                    spans,
                    [c["members"] for c in row["coref"]],
                    [(k["anchor"], k["preposition"], k["complement"]) for k in row["np_relations"]],
                )
            )
        write_texts(data, "tne", split, rows)


def build_gum(sources: Sources, data: Folder) -> None:
    """The genres with open licences, less the news, which gum-news judges the analyser on."""
    rows = []
    for path, conllu in sources.tree("amir-zeldes/gum", "dep", ".conllu"):
        if path.split("_")[1] not in OPEN_GENRES or "GUM_" not in path:
            continue
        opened: dict[str, list[int]] = defaultdict(list)
        text, mentions = "", []
        for block in filter(str.strip, conllu.decode().split("\n\n")):
            cells = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
            sentence, spans = detokenize([cell[1] for cell in cells])
            text += "" if not text else "\n\n" if "# newpar" in block else " "
            for cell, (start, end) in zip(cells, spans, strict=True):
                marks = re.search(r"Entity=([^|]*)", cell[9])
                for opens, alone, closes in re.findall(r"\((\d+)-[^()]*(\))?|(\d+)\)", marks[1] if marks else ""):
                    if opens:
                        opened[opens].append(len(text) + start)
                    if chain := closes or (alone and opens):
                        mentions.append([opened[chain].pop(), len(text) + end, int(chain)])
            text += sentence
        rows.append({"text": text, "mentions": sorted(mentions)})
    write_texts(data, "gum", "train", rows)


def build_wikievents(sources: Sources, data: Folder) -> None:
    for split in ("dev", "test"):
        documents, chains = (
            json_lines(sources.read("raspberryice/gen-arg", f"data/wikievents/{file}"))
            for file in (f"{split}.jsonl", f"coref/{split}.jsonlines")
        )
        rows = []
        for document, clusters in zip(documents, chains, strict=True):
            text, spans = "", []
            for tokens, _ in document["sentences"]:
                for n, (word, start, _) in enumerate(tokens):
                    text += "\n\n" if n == 0 and text else " " if n and start > tokens[n - 1][2] else ""
                    spans.append((len(text), len(text) + len(word)))
                    text += word
            chain = {member: n for n, members in enumerate(clusters["clusters"]) for member in members}
            rows.append(
                {
                    "text": text,
                    "mentions": [
                        [spans[m["start"]][0], spans[m["end"] - 1][1], chain.get(m["id"], 10_000 + n)]
                        for n, m in enumerate(document["entity_mentions"])
                    ],
                }
            )
        write_texts(data, "wikievents", split, rows)


def build_gap(sources: Sources, data: Folder) -> None:
    """Only the pronoun and two names are marked."""
    rows = []
    for row in (
        row
        for file in ("development", "validation")
        for row in csv.DictReader(
            io.StringIO(sources.read("google-research-datasets/gap-coreference", f"gap-{file}.tsv").decode()),
            delimiter="\t",
            quoting=csv.QUOTE_NONE,
        )
    ):
        chains = {"Pronoun": 0, "A": 0 if row["A-coref"] == "TRUE" else 1, "B": 0 if row["B-coref"] == "TRUE" else 2}
        rows.append(
            {
                "text": row["Text"],
                "mentions": [
                    [int(row[f"{key}-offset"]), int(row[f"{key}-offset"]) + len(row[key]), chain]
                    for key, chain in chains.items()
                ],
            }
        )
    write_texts(data, "gap", "train", rows)
