"""Prints the tables of docs/accuracy.md and docs/papers.md. Brackets hold 95% bootstrap intervals over stories.

Outputs are kept in the work folder, so a second run with the same program only scores them.
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from . import papers, product
from .runs import Runs

ROOT = Path(__file__).resolve().parents[2]
TABLES = product.TABLES | papers.TABLES


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benchmarks/accuracy", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the data folder, which training/data makes")
    add("program", type=Path, nargs="?", default=ROOT / "target/release/predalign", help="(default: the release build)")
    add("--tables", nargs="+", choices=TABLES, default=list(TABLES), metavar="NAME", help=", ".join(TABLES))
    add("--sets", nargs="+", default=[], metavar="NAME", help="only these sets, such as ecb-excerpts or rte3")
    add("--systems", nargs="+", default=[], metavar="NAME", help="only these methods, efforts or peers, such as fast")
    add("--split", choices=("dev", "test"), default="dev", help="test leaves out the sets that have no such split")
    add("--test-data", type=Path, metavar="DIR", help="where the test sets are (default: test in the data folder)")
    add("--peers", action="store_true", help="add the systems SimAlign and checkpoint, which need PyTorch")
    add("--limit", type=_positive, metavar="N", help="only the first N records of each set, for a quick try")
    add("--work", type=Path, default=ROOT / "target/accuracy", metavar="DIR", help="(default: target/accuracy)")
    add("--model", type=Path, metavar="DIR", help="a model folder for predalign")
    add("--threads", type=_positive, metavar="N")
    add("--json", action="store_true", help="print a record for each row, with every figure and its interval")
    return parser


def main() -> None:
    parser = _parser()
    given = parser.parse_args()
    if not given.program.is_file():
        parser.error(f"there is no program at {given.program}; run cargo build --release, or name another")
    for folder in filter(None, (given.data, given.test_data, given.model)):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    options = {
        name: getattr(given, name) for name in ("split", "sets", "systems", "limit", "model", "threads", "peers")
    }
    runs = Runs(list(filter(None, (given.test_data, given.data))), given.program.resolve(), given.work, **options)
    for name in given.tables:
        rows = list(TABLES[name].rows(runs))
        if given.json:
            for row in rows:
                print(json.dumps({"table": name, **asdict(row)}), flush=True)
        elif rows:
            cut = f", on the first {given.limit} records" if given.limit else ""
            print(f"## {TABLES[name].title}{cut}\n\n{TABLES[name].markdown(rows)}", flush=True)
    if unknown := [name for name in (*given.sets, *given.systems) if name not in runs.seen]:
        parser.error(f"these tables have no {', '.join(unknown)}; they have {', '.join(sorted(runs.seen))}")


if __name__ == "__main__":
    main()
