"""Runs predalign and its peers on the same texts and cores, in alternating rounds, and prints tables."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from . import pages, peers, scaling, serving
from .harness import Bench, Record, output

PARTS = ("articles", "sentences", "sizes", "pairing", "python", "ray", "serve", "page")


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
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        large = Bench(arguments.corpus, Path(scratch), arguments.rounds, _distinct_pairs(arguments.corpus)[:200])
        small = replace(large, pairs=large.pairs[:40])
        for part in arguments.parts:
            if part == "articles":
                peers.articles(small)
            elif part == "sentences" and arguments.sentences:
                peers.sentences(small, arguments.sentences)
            elif part == "sentences":
                print("SimAlign and accuracy are left out, since no --sentences were given.\n")
            elif part == "sizes":
                scaling.sizes(large)
            elif part == "serve":
                serving.serve(large)
            elif part == "page":
                pages.page(large)
            else:
                {"pairing": scaling.pairing, "python": scaling.python, "ray": scaling.ray}[part](small)


if __name__ == "__main__":
    main()
