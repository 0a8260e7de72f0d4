"""Sentence pairs: with gold word alignments (Edinburgh, MultiMWA), and without (MSR, MSVD, TACoS)."""

import io
import itertools
import json
import random
import re
import tarfile
from collections import defaultdict

from .folder import LABELS, Folder, set_name
from .sources import Sources

JACANA = "xuchen/jacana"
PARAPHRASES = "wasiahmad/paraphrase_identification"
# Token numbers of the verb and noun predicates that a MiniLM model trained on EWT was sure of, by record id.
PREDICATES = json.loads((LABELS / "sentence-predicates.json").read_text())
PAPER_NAMES = {"mtc": "mtc", "novels": "leagues", "news": "msr"}


def links(pharaoh: str) -> list[tuple[int, ...]]:
    return sorted({tuple(map(int, link.split("-"))) for link in pharaoh.split()})


def write_aligned(data: Folder, stem: str, rows: list[tuple[str, str, str, str, str]]) -> None:
    def tokens(text: str) -> list[tuple[int, int]]:
        return [match.span() for match in re.finditer(r"\S+", text)]

    data.write_set(
        stem,
        ({"id": i, "a": a, "b": b} for i, a, b, _, _ in rows),
        (
            {
                "id": i,
                **{
                    s: {"text": t, "tokens": tokens(t), "predicates": p}
                    for s, t, p in zip("ab", (a, b), PREDICATES[i], strict=True)
                },
                "sure": links(sure),
                "possible": sorted(set(links(possible)) - set(links(sure))),
            }
            for i, a, b, sure, possible in rows
        ),
    )


def build_edinburgh(sources: Sources, data: Folder) -> None:
    for split in ("train", "test"):
        sure, both = (
            json.loads(sources.read(JACANA, f"alignment-data/edinburgh/gold.{split}.{k}.json"))
            for k in ("sure", "sure+poss")
        )
        rows = defaultdict(list)
        for s, p in zip(sure, both, strict=True):
            corpus = PAPER_NAMES[s["id"].split("-")[0]]
            rows[corpus].append(
                (s["id"], s["source"], s["target"], s["sureAlign"], p["sureAlign"] + " " + p["possibleAlign"])
            )
        for corpus, found in rows.items():
            write_aligned(data, set_name("sentences", corpus, split), found)


def build_mtref(sources: Sources, data: Folder) -> None:
    """Each set drops the pairs that share a sentence with an earlier one."""

    def plain(text: str) -> str:
        return re.sub(r"\W", "", text.lower())

    seen = {plain(pair[side]) for pair in data.records("sentences/mtc-train.input.jsonl") for side in "ab"}
    for split in ("dev", "test"):
        lines = (
            sources.read("chaojiang06/neural-Jacana", f"MultiMWA-data/MultiMWA-MTRef/mtref-{split}.tsv")
            .decode()
            .splitlines()
        )
        cells = [line.split("\t") + [""] for line in lines if line.strip()]
        write_aligned(
            data,
            set_name("sentences", "mtref", split),
            [
                (f"mtref-{split}-{n}", c[1], c[3], c[7], c[8])
                for n, c in enumerate(cells)
                if not {plain(c[1]), plain(c[3])} & seen
            ],
        )
        seen |= {plain(c[column]) for c in cells for column in (1, 3)}


def build_unaligned(sources: Sources, data: Folder) -> None:
    msr = sources.read(PARAPHRASES, "dataset/msr-paraphrase-corpus/msr_paraphrase_test.txt")
    data.write("sentences/msr_paraphrase_test.txt", msr)
    packed = io.BytesIO(sources.read(PARAPHRASES, "dataset/msr-video-paraphrase-corpus/train.tgz"))
    with tarfile.open(fileobj=packed) as videos:
        files = {entry.name: file.read() for entry in videos if (file := videos.extractfile(entry))}
    texts, scores = (files[f"train/STS.{kind}.MSRvid.txt"].decode().splitlines() for kind in ("input", "gs"))
    close = [line.split("\t") for line, score in zip(texts, scores, strict=True) if float(score) >= 3]
    data.write_records(
        "sentences/msvd.input.jsonl", ({"id": f"msvd-{n}", "a": a, "b": b} for n, (a, b) in enumerate(close))
    )
    same_span = defaultdict(set)
    for video, entry in json.loads(sources.read("microsoft/2D-TAN", "data/TACoS/train.json")).items():
        for span, sentence in zip(entry["timestamps"], entry["sentences"], strict=False):
            same_span[video, span[0], span[1]].add(sentence)
    pairs = [pair for key in sorted(same_span) for pair in itertools.combinations(sorted(same_span[key]), 2)]
    chosen = random.Random(0).sample(pairs, 1000)
    data.write_records(
        "sentences/tacos.input.jsonl", ({"id": f"tacos-{n}", "a": a, "b": b} for n, (a, b) in enumerate(chosen))
    )


def build_phrases(sources: Sources, data: Folder) -> None:
    for split in ("train", "test"):
        rows = ["relation\ta\tb"]
        for genre, kind in itertools.product(("headlines", "images"), ("positives", "negatives")):
            text = sources.read(
                "ilopezgazpio/PhrasIS-baselines", f"dataset/PhrasIS.{split}.{genre}.{kind}.txt"
            ).decode()
            rows += [
                "\t".join(cell.strip() for cell in line.split("\t")[1:4]) for line in text.splitlines() if line.strip()
            ]
        data.write(set_name("sentences", "phrasis", split) + ".tsv", ("\n".join(rows) + "\n").encode())
