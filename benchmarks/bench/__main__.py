"""Runs predalign and its peers on the same texts and cores, in alternating rounds, and prints tables."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from . import pages, peers, reading, scaling, serving, versions
from .harness import Bench, Record, output

PARTS = (
    "articles",
    "sentences",
    "sizes",
    "pairing",
    "python",
    "ray",
    "serve",
    "page",
    "careful",
    "reader",
    "threads",
    "undated",
    "versions",
)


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
    parser.add_argument("corpus", type=Path, help="a news corpus in JSON Lines, with some hundreds of stories")
    parser.add_argument(
        "--sentences", type=Path, metavar="GOLD", help="sentence pairs with gold word alignments, for accuracy"
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:4], help="(default: the first four)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pairs", type=int, default=40, help="how many pairs of articles the peers are timed on")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        large = Bench(arguments.corpus, Path(scratch), arguments.rounds, _distinct_pairs(arguments.corpus)[:200])
        small = replace(large, pairs=large.pairs[: arguments.pairs])
        on_large = {
            "sizes": scaling.sizes,
            "careful": scaling.careful,
            "serve": serving.serve,
            "page": pages.page,
            "versions": versions.versions,
        }
        on_small = {
            "articles": peers.articles,
            "reader": reading.reader,
            "threads": scaling.threads,
            "pairing": scaling.pairing,
            "undated": scaling.undated,
            "python": scaling.python,
            "ray": scaling.ray,
        }
        for part in arguments.parts:
            if part in on_large:
                on_large[part](large)
            elif part in on_small:
                on_small[part](small)
            elif arguments.sentences:
                peers.sentences(small, arguments.sentences)
            else:
                print("SimAlign and accuracy are left out, since no --sentences were given.\n")


if __name__ == "__main__":
    main()
