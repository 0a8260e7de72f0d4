"""The data sets, and the outputs of predalign and its peers, which are kept in the work folder."""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from scoring import parses
from scoring.common import Record, read_text, records


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:12]


def write_records(path: Path, found: Iterable[Record]) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in found)


@dataclass
class Set:
    name: str
    input: Path
    gold: Path

    @cached_property
    def inputs(self) -> list[Record]:
        return records(self.input)

    @cached_property
    def golds(self) -> list[Record]:
        return records(self.gold)


@dataclass
class Runs:
    folders: list[Path]
    """Where the sets are looked for, each with its subfolders."""
    program: Path
    work: Path
    split: str = "dev"
    sets: Sequence[str] = ()
    systems: Sequence[str] = ()
    limit: int | None = None
    model: Path | None = None
    threads: int | None = None
    peers: bool = False
    seen: set[str] = field(default_factory=set)
    """The names of the sets and systems that the tables offered, to tell a misspelt choice."""

    @cached_property
    def outputs(self) -> Path:
        """Each program and model has a folder of its own, so that no output of another is ever scored."""
        files = [self.program, *(sorted(self.model.glob("*.safetensors")) if self.model else [])]
        return self.work / _digest(path.read_bytes() for path in files)

    def find(self, name: str) -> Path:
        for folder in self.folders:
            for path in [folder / name, *sorted(folder.glob(f"*/{name}"))]:
                if path.is_file():
                    return path
        raise SystemExit(f"there is no {name} in {self.folders[0]}; see docs/reproducing.md, or choose other --sets")

    def wants(self, system: str) -> bool:
        self.seen.add(system)
        return not self.systems or system in self.systems

    def names(self, *stems: str, dev: str = "dev", has_test: bool = True) -> Iterator[str]:
        """The chosen sets' names with their split. `dev` is the ending of those that stand for development sets."""
        for stem in stems:
            name = f"{stem}-{dev if self.split == 'dev' else self.split}"
            self.seen |= {stem, name}
            if (has_test or self.split == "dev") and (not self.sets or {stem, name} & set(self.sets)):
                yield name

    def each(self, *stems: str, dev: str = "dev", has_test: bool = True) -> Iterator[Set]:
        for name in self.names(*stems, dev=dev, has_test=has_test):
            files = [self.find(f"{name}.{part}.jsonl") for part in ("input", "gold")]
            if self.limit:
                files = [self._written(f"first-{self.limit}-{it.name}", records(it)[: self.limit]) for it in files]
            yield Set(name, *files)

    def treebank(self, name: str) -> tuple[Set, str]:
        """A treebank's raw documents as a set, and their CoNLL-U."""
        gold = self.find(f"{name}.conllu.gz")
        conllu = read_text(gold)
        if self.limit:
            conllu = "\n\n".join(re.split(r"\n\n(?=(?:#.*\n)*# newdoc)", conllu)[: self.limit])
        return Set(name, self._written(f"{name}.input.jsonl", parses.raw_documents(conllu)), gold), conllu

    def _written(self, name: str, found: list[Record]) -> Path:
        path = self.work / "inputs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_records(path, found)
        return path

    def kept(self, folder: Path, name: str, inputs: Iterable[Path], make: Callable[[Path], object]) -> Path:
        """The file that `make` writes from these inputs. It is made only once, and appears whole or not at all."""
        stem = re.sub(r"[^\w.]+", "-", name)
        path = folder / f"{stem}.{_digest(it.read_bytes() for it in inputs)}.out"
        if not path.exists():
            print(f"running {name}", file=sys.stderr, flush=True)
            folder.mkdir(parents=True, exist_ok=True)
            make(path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
        return path

    def output(self, *arguments: str | Path, has_model: bool = True) -> Path:
        """What predalign prints. The arguments that are paths are its inputs."""
        running = {"--model": self.model, "--threads": self.threads} if has_model else {}
        command = [self.program, *arguments, *(f"{flag}={value}" for flag, value in running.items() if value)]

        def make(path: Path) -> None:
            with path.open("wb") as file:
                ended = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
            if ended.returncode:
                raise SystemExit(f"{' '.join(map(str, command))} ended with status {ended.returncode}:\n{ended.stderr}")

        name = " ".join(it.name.split(".")[0] if isinstance(it, Path) else it for it in arguments)
        return self.kept(self.outputs, name, (it for it in arguments if isinstance(it, Path)), make)

    def compared(self, command: str, pairs: Set, *flags: str) -> Path:
        return self.output(command, "--pairs", pairs.input, *flags, "--format=jsonl")
