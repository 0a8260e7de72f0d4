"""`check` beside the reader's published checkpoint, for speed and accuracy on the same answers."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from . import checkpoint
from .harness import Bench, Record, output, table


def _ours(pairs: Path) -> list[bool]:
    sides = (record["b"] for record in output("check", "--pairs", pairs))
    return [all(sentence["verdict"] in ("supported", None) for sentence in side["sentences"]) for side in sides]


def _theirs(network: checkpoint.Network, pairs: list[Record]) -> list[bool]:
    sources = (pair["a"] if isinstance(pair["a"], str) else "\n\n".join(pair["a"]) for pair in pairs)
    return [checkpoint.is_supported(network, source, pair["b"]) for source, pair in zip(sources, pairs, strict=True)]


def claims(bench: Bench, inputs: Path, every: int) -> None:
    """It makes one round. The peers are not timed while they load."""
    files = inputs, inputs.with_name(inputs.name.replace(".input.", ".gold."))
    pairs, golds = ([json.loads(line) for line in path.read_text().splitlines()[::every]] for path in files)
    systems: dict[str, Callable[[], list[bool]]] = {"`check`": partial(_ours, bench.write("claims.jsonl", pairs))}
    systems |= {name: partial(_theirs, load(), pairs) for name, load in checkpoint.NETWORKS.items()}
    found = {}
    for name, system in systems.items():
        started, answers = time.perf_counter(), list(zip(system(), golds, strict=True))
        recalls = (mean(it == kind for it, gold in answers if gold["supported"] == kind) for kind in (True, False))
        found[name] = time.perf_counter() - started, 100 * mean(recalls)
    print(f"{len(pairs)} answers of {inputs.name}.\n")
    ours = found["`check`"][0]
    table(
        ["System", "Time", "Against `check`", "Balanced accuracy"],
        ([name, f"{spent:.1f} s", f"{spent / ours:.1f}", f"{right:.1f}"] for name, (spent, right) in found.items()),
    )
