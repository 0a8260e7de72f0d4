"""The data folder as it is written, and the checksums of its files."""

import gzip
import hashlib
import json
import lzma
import tarfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Record = dict[str, Any]
LABELS = Path(__file__).resolve().parents[1] / "labels"


def json_lines(data: bytes) -> list[Record]:
    return [json.loads(line) for line in data.split(b"\n") if line.strip()]


def set_name(folder: str, name: str, split: str) -> str:
    """A set's path without its endings. All the test sets lie apart, in a folder that training never opens."""
    return f"{'test' if split == 'test' else folder}/{name}-{split}"


@dataclass
class Folder:
    root: Path
    written: list[str] = field(default_factory=list)

    def write(self, name: str, data: bytes) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(path.name + ".partial")
        partial.write_bytes(gzip.compress(data, compresslevel=6, mtime=0) if path.suffix == ".gz" else data)
        partial.replace(path)
        self.written.append(name)

    def write_records(self, name: str, records: Iterable[Record]) -> None:
        lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)
        self.write(name, "".join(lines).encode())

    def write_set(self, stem: str, inputs: Iterable[Record], golds: Iterable[Record]) -> None:
        """The texts that predalign reads, and the labels that the scorer reads."""
        self.write_records(f"{stem}.input.jsonl", inputs)
        self.write_records(f"{stem}.gold.jsonl", golds)

    def read(self, name: str) -> bytes:
        data = (self.root / name).read_bytes()
        return gzip.decompress(data) if name.endswith(".gz") else data

    def records(self, name: str) -> list[Record]:
        return json_lines(self.read(name))

    def checksum(self, name: str) -> str | None:
        """The SHA-256 of what a file holds, since compressors differ by version. None if it cannot be read."""
        try:
            if not name.endswith(".tar.xz"):
                return hashlib.sha256(self.read(name)).hexdigest()
            digest = hashlib.sha256()
            with tarfile.open(self.root / name) as archive:
                for entry in archive:
                    if file := archive.extractfile(entry):
                        digest.update(f"{entry.name} {entry.size}\n".encode() + file.read())
            return digest.hexdigest()
        except (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError):
            return None
