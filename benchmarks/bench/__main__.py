"""Runs predalign and its peers on the same texts and cores, in alternating rounds, and prints tables."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

# PyTorch comes first. Its conda build needs a newer C++ library than the system's, which ONNX Runtime would load.
import torch  # noqa: F401

from . import claims, jobs, pages, peers, reading, scaling, serving, versions
from .harness import Bench, Record, output

ON_MANY_PAIRS = {
    "jobs": jobs.jobs,
    "sizes": scaling.sizes,
    "careful": scaling.careful,
    "serve": serving.serve,
    "page": pages.page,
    "versions": versions.versions,
}
ON_FEW_PAIRS = {
    "articles": peers.articles,
    "reader": reading.reader,
    "threads": scaling.threads,
    "pairing": scaling.pairing,
    "undated": scaling.undated,
    "ray": scaling.ray,
}


def _distinct_pairs(corpus: Path) -> list[Record]:
    seen: set[str] = set()
    pairs = []
    for pair in output("pair", corpus, "--max-pairs=1"):
        if not pair["copy"] and seen.isdisjoint(texts := {pair["a"]["text"], pair["b"]["text"]}):
            seen |= texts
            pairs.append(pair)
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path, help="a news corpus in JSON Lines, with some hundreds of stories")
    add("--parts", nargs="*", choices=[*ON_MANY_PAIRS, *ON_FEW_PAIRS], default=["jobs"], help="(default: jobs)")
    add("--sentences", type=Path, metavar="GOLD", help="also run SimAlign, on pairs with gold word alignments")
    add(
        "--claims",
        type=Path,
        metavar="INPUT",
        help="also run the checkpoint, on answers whose gold file is beside them",
    )
    add("--every", type=int, default=10, metavar="N", help="take one in N of those answers (default: 10)")
    add("--revisions", type=Path, metavar="INPUT", help="also time `diff` on these pairs of versions")
    add("--release", type=Path, metavar="PROGRAM", help="also time `diff` on reports beside another build")
    add("--rounds", type=int, default=3)
    add("--pairs", type=int, default=40, help="how many pairs of articles the peers are timed on")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        large = Bench(given.corpus, Path(scratch), given.rounds, _distinct_pairs(given.corpus)[:400])
        small = replace(large, pairs=large.pairs[: given.pairs])
        for part in given.parts:
            if part in ON_MANY_PAIRS:
                ON_MANY_PAIRS[part](large if part == "jobs" else replace(large, pairs=large.pairs[:200]))
            else:
                ON_FEW_PAIRS[part](small)
        if given.sentences:
            peers.sentences(small, given.sentences)
        if given.claims:
            claims.claims(small, given.claims, given.every)
        if given.revisions:
            versions.revisions(small, given.revisions)
        if given.release:
            peers.release(small, given.release)


if __name__ == "__main__":
    main()
