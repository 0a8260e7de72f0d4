"""Running and timing predalign, and printing what was measured."""

import gzip
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

PROGRAM = Path(__file__).resolve().parents[2] / "target/release/predalign"
SENTENCE_END = r"(?<=[a-z][.!?])(?=\s)"
Record = dict[str, Any]
# A child's peak memory starts at its parent's, so a small process stands between this one and the one that is measured.
MEASURE = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - started, usage.ru_maxrss)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0.0


def measured(*command: object) -> Cost:
    """One run of a program, from its start to its end."""
    wrapped = [sys.executable, "-S", "-c", MEASURE, *map(str, command)]
    seconds, peak = map(float, subprocess.run(wrapped, stdout=subprocess.PIPE, check=True).stdout.split())
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def run(*arguments: object) -> Cost:
    return measured(PROGRAM, *arguments, "--quiet")


def output(*arguments: object) -> list[Record]:
    printed = subprocess.run([PROGRAM, *map(str, arguments), "--quiet"], stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def timed(work: Callable[[], object]) -> Cost:
    started = time.perf_counter()
    work()
    return Cost(time.perf_counter() - started)


def words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def sentences_of(text: str) -> list[str]:
    """A rough split, for the peers."""
    return [found for part in re.split(f"{SENTENCE_END}|\n", text) if (found := part.strip())]


def texts_of(pairs: Iterable[Record]) -> list[str]:
    return [pair[side] if isinstance(pair[side], str) else pair[side]["text"] for pair in pairs for side in "ab"]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


@dataclass
class Bench:
    corpus: Path
    scratch: Path
    rounds: int
    pairs: list[Record]
    """Same-story pairs of the corpus, with no article twice."""

    def write(self, name: str, records: Iterable[Record]) -> Path:
        with (self.scratch / name).open("w") as file:
            file.writelines(json.dumps(record) + "\n" for record in records)
        return self.scratch / name

    def articles(self) -> Iterator[Record]:
        with gzip.open(self.corpus) if self.corpus.suffix == ".gz" else self.corpus.open("rb") as file:
            yield from map(json.loads, file)

    def excerpt(self, side: str, size: int) -> Path:
        """A file with the first so many words of one side of the pairs."""
        text, path = "\n\n".join(pair[side]["text"] for pair in self.pairs), self.scratch / f"{side}-{size}.txt"
        path.write_text("".join(re.findall(r"\S+\s*", text)[:size]))
        return path

    def compare(self, systems: Mapping[str, Callable[[], Cost]]) -> dict[str, Cost]:
        """Each system's median cost, over rounds in which they take turns."""
        rounds = [{name: system() for name, system in systems.items()} for _ in range(self.rounds)]
        return {
            name: Cost(median(r[name].seconds for r in rounds), median(r[name].megabytes for r in rounds))
            for name in systems
        }


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
