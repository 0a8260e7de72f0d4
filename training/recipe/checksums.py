"""Keys for what is kept between runs. A key is the checksum of all that a result was made from."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def _of_file(path: Path, _changed: int, _size: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def key(*inputs: Path | str) -> str:
    """A file counts by its contents, and a folder by the names and contents of its files. A missing one counts too."""
    digest = hashlib.sha256()
    for given in inputs:
        if isinstance(given, str):
            digest.update(hashlib.sha256(given.encode()).digest())
            continue
        for path in sorted(given.rglob("*")) if given.is_dir() else [given]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(str(path.relative_to(given)).encode())
                digest.update(_of_file(path.resolve(), path.stat().st_mtime_ns, path.stat().st_size))
        digest.update(b"\n")
    return digest.hexdigest()[:20]
