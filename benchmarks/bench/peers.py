"""Speed beside the bare encoder and spaCy, and speed and accuracy beside SimAlign."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import spacy
from simalign import SentenceAligner

from .encoder import bare_encoder
from .harness import PROGRAM, Bench, Record, cores, measured, output, run, table, texts_of, timed, words

METHODS = ("lemma", "greedy", "word-align", "mincut", "nearest", "learned")


def articles(bench: Bench) -> None:
    texts = texts_of(bench.pairs)
    pairs, documents = (
        bench.write("pairs.jsonl", bench.pairs),
        bench.write("documents.jsonl", ({"text": text} for text in texts)),
    )
    sentences = [
        parse["text"][s["start"] : s["end"]]
        for parse in output("parse", documents, "--format=jsonl")
        for s in parse["sentences"]
    ]
    pipeline = spacy.load("en_core_web_sm")
    costs = bench.compare(
        {
            "the bare encoder, ONNX Runtime": bare_encoder(sentences),
            "`align --pairs`": lambda: run("align", "--pairs", pairs),
            "`align --pairs --threads 1`": lambda: run("align", "--pairs", pairs, "--threads=1"),
            "`parse`": lambda: run("parse", documents),
            "spaCy `en_core_web_sm`, one process": lambda: timed(lambda: sum(map(len, pipeline.pipe(texts)))),
        }
    )
    bare, ours, single = (cost.seconds for cost in list(costs.values())[:3])
    speeds = {name: words(texts) / cost.seconds for name, cost in costs.items()}
    print(f"{len(texts)} distinct articles, {words(texts):,} words.")
    print(f"{cores()} threads are {single / ours:.2f} times as fast as one.\n")
    table(
        ["System", "Words a second", "Against the bare encoder"],
        ([name, f"{speed:,.0f}", f"{speed * bare / words(texts):.2f}"] for name, speed in speeds.items()),
    )


def _f1(golds: list[Record], found: list[set[tuple[int, int]]]) -> float:
    """As `predalign eval links` counts, for links between tokens."""
    made = allowed = wanted = hit = 0
    for gold, links in zip(golds, found, strict=True):
        listed = {(a, b) for a in gold["a"]["predicates"] for b in gold["b"]["predicates"]}
        sure, possible = (listed & {(a, b) for a, b in gold[kind]} for kind in ("sure", "possible"))
        made, allowed = made + len(links & listed), allowed + len(links & (sure | possible))
        wanted, hit = wanted + len(sure), hit + len(links & sure)
    return 200 / (made / allowed + wanted / hit)


def _method_flags(method: str, preset: str) -> list[str]:
    return [f"--method={method}", *([f"--preset={preset}"] if method in ("greedy", "mincut") else [])]


def _our_f1(gold: Path, flags: list[str]) -> float:
    return float(output("eval", "links", gold, *flags, "--format=jsonl")[0]["f1"])


def sentences(bench: Bench, gold: Path) -> None:
    """Each round takes another part of the set, so that SimAlign reads it only once."""
    golds = [json.loads(line) for line in gold.read_text().splitlines()]
    peer: Any = SentenceAligner(
        model="google-bert/bert-base-multilingual-cased", token_type="bpe", matching_methods="ai"
    )
    seconds, links, size = dict.fromkeys([*METHODS, "SimAlign"], 0.0), [], -(-len(golds) // bench.rounds)
    for part in (golds[start : start + size] for start in range(0, len(golds), size)):
        pairs = bench.write("sentences.jsonl", ({side: record[side]["text"] for side in "ab"} for record in part))
        for method in METHODS:
            seconds[method] += run("align", "--pairs", pairs, *_method_flags(method, "sentences")).seconds
        for record in part:
            tokens = [[record[side]["text"][start:end] for start, end in record[side]["tokens"]] for side in "ab"]
            seconds["SimAlign"] += timed(lambda tokens=tokens: links.append(peer.get_word_aligns(*tokens))).seconds  # type: ignore[misc]
    scores = {method: _our_f1(gold, _method_flags(method, "sentences")) for method in METHODS}
    scores["SimAlign"] = max(_f1(golds, [set(found[method]) for found in links]) for method in links[0])
    total = words(texts_of(golds))
    print(f"{gold.name}: {len(golds)} sentence pairs, {total:,} words. SimAlign's F1 is that of its better method.\n")
    table(
        ["Method", "F1", "Words a second", "Against SimAlign"],
        (
            [name, f"{scores[name]:.1f}", f"{total / spent:,.0f}", f"{seconds['SimAlign'] / spent:.1f}"]
            for name, spent in seconds.items()
        ),
    )


def release(bench: Bench, program: Path) -> None:
    """`diff` on reports, beside another build of predalign."""
    arguments = ["diff", "--pairs", bench.write("pairs.jsonl", bench.pairs), "--quiet"]
    ours, theirs = bench.compare(
        {it: partial(measured, it, *arguments) for it in map(str, (PROGRAM, program))}
    ).values()
    print(f"`diff` on {len(bench.pairs)} pairs of articles: {ours.seconds:.1f} s and {ours.megabytes:.0f} MB.")
    print(f"That is {theirs.seconds / ours.seconds:.2f} of the speed of {program}.\n")
