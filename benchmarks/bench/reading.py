"""The reader beside the checkpoint that it started from, on the same inputs."""

import json
import subprocess
from itertools import pairwise

from . import checkpoint
from .harness import PROGRAM, Bench, Cost, output, table, texts_of, timed

INPUTS, BATCH = 80, 8
EVIDENCE_SENTENCES, MOST_WORDS = 3, 130


def _inputs(bench: Bench) -> list[tuple[str, str]]:
    """Sentences of articles, each with those before it as its evidence, the shortest first."""
    documents, found = bench.write("documents.jsonl", ({"text": text} for text in texts_of(bench.pairs))), []
    for parse in output("parse", documents, "--format=jsonl"):
        sentences = [parse["text"][it["start"] : it["end"]] for it in parse["sentences"]]
        for start, end in pairwise(range(0, len(sentences), EVIDENCE_SENTENCES)):
            found.append((" ".join(sentences[start:end]), sentences[end]))
    fitting = [texts for texts in found if len(" ".join(texts).split()) <= MOST_WORDS]
    return sorted(fitting[:INPUTS], key=lambda texts: len("".join(texts)))


def reader(bench: Bench) -> None:
    """Neither is timed while it loads. The checkpoint's inputs are also tokenised and batched beforehand."""
    inputs = _inputs(bench)
    tokenizer, network = checkpoint.tokenizer(), checkpoint.in_pytorch()
    groups = (inputs[start : start + BATCH] for start in range(0, len(inputs), BATCH))
    batches = [tokenizer(*map(list, zip(*group, strict=True)), padding=True, return_tensors="pt") for group in groups]

    def ours() -> Cost:
        program, given = PROGRAM.parent / "examples/time_reader", json.dumps(inputs)
        return Cost(
            float(
                subprocess.run([program], input=given, text=True, stdout=subprocess.PIPE, check=True).stdout.split()[0]
            )
        )

    def theirs() -> Cost:
        return timed(lambda: [network(batch) for batch in batches])

    costs = bench.compare({"its starting checkpoint, PyTorch": theirs, "the reader": ours})
    base = next(iter(costs.values())).seconds
    table(
        ["Network", "Inputs a second", "Against the checkpoint"],
        ([name, f"{len(inputs) / cost.seconds:.1f}", f"{base / cost.seconds:.2f}"] for name, cost in costs.items()),
    )
