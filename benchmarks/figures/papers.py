"""Our rows of the tables in docs/papers.md."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scoring import sentences, sheets
from scoring.common import records

from .product import FRAGMENT_COLUMNS, PAPER_FRAGMENTS, RATES, fragment_rows, linked
from .rows import Column, Row, Table, scored, summed
from .runs import Runs

LABELS = Path(__file__).resolve().parents[1] / "labels"
METHODS = ("lemma", "greedy", "word-align", "mincut")
CORPORA = {"msr": "msr_paraphrase_test.txt", "msvd": "msvd.input.jsonl", "tacos": "tacos.input.jsonl"}


def _sentences(runs: Runs) -> Iterator[Row]:
    for on in runs.each("mtc", "leagues", "msr", dev="train"):
        for method in filter(runs.wants, METHODS):
            yield scored(sentences, on, method, linked(runs, on, method, "sentences"))


def _texts(runs: Runs) -> Iterator[Row]:
    """The paper's t-test and ablation are commands of predalign, so this table is predalign's own."""
    for on in runs.each("ecb-excerpts"):
        flags = (f"--method={','.join(METHODS)}", "--ablation", "--format=jsonl")
        for found in records(runs.output("eval", "links", on.gold, "--pairs", on.input, *flags)):
            stars = {name: r"\*" * ((p < 0.05) + (p < 0.01)) for name, p in found["p"].items() if p is not None}
            yield Row(on.name, found["method"], {name: found[name] for name in RATES}, marks=stars)


def _corpora(runs: Runs) -> Iterator[Row]:
    for name in runs.names(*CORPORA, has_test=False):
        corpus = name.removesuffix("-dev")
        (found,) = records(runs.output("eval", "corpus", runs.find(CORPORA[corpus]), "--format=jsonl", has_model=False))
        del found["corpus"]
        yield Row(corpus, "", found)


def _sample(runs: Runs) -> Iterator[Row]:
    """The labels belong to the fragments that were drawn, so this table runs nothing."""
    for name in runs.names(*CORPORA, has_test=False):
        corpus = name.removesuffix("-dev")
        with (LABELS / f"{corpus}.tsv").open() as file:
            labelled = list(csv.DictReader(file, delimiter="\t"))
        for method in filter(runs.wants, PAPER_FRAGMENTS):
            own = [item for item in labelled if item["method"] == method]
            row = summed(corpus, method, [Counter([item["label"]]) for item in own], sheets.figures)
            row.figures["productivity"] = round(int(own[0]["all_fragments"]) / int(own[0]["all_pairs"]), 2)
            yield row


def _fragments(runs: Runs) -> Iterator[Row]:
    for on in runs.each("msr", dev="train"):
        yield from fragment_rows(runs, on, PAPER_FRAGMENTS)


TABLES = {
    "paper-sentences": Table("Roth and Frank, Table 1", _sentences, RATES),
    "paper-texts": Table("Roth and Frank, Tables 2 and 3", _texts, RATES),
    "paper-corpora": Table(
        "Regneri, Wang and Pinkal, Table 1",
        _corpora,
        {
            "pairs": Column("Pairs", decimals=0),
            "words_per_sentence": Column("Words a sentence", decimals=2),
            "dice": Column("Dice", decimals=2),
        },
        system=None,
    ),
    "paper-sample": Table(
        "Regneri, Wang and Pinkal, Tables 2 and 3",
        _sample,
        {
            "precision": Column("Precision", has_interval=True, decimals=2),
            "relaxed_precision": Column("Relaxed precision", decimals=2),
            "relaxed_without_invalid": Column("Without the invalid", decimals=2),
            "productivity": Column("Productivity", decimals=2),
        },
    ),
    "paper-fragments": Table("Regneri, Wang and Pinkal, by gold word alignments", _fragments, FRAGMENT_COLUMNS),
}
