"""Pairing and mining a corpus on one machine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from . import _native
from ._flags import flags
from .records import Mined, Pair

Path: TypeAlias = str | os.PathLike[str]


def _paths(corpus: Path | Iterable[Path]) -> list[str]:
    return ["--", *map(os.fsdecode, [corpus] if isinstance(corpus, str | os.PathLike) else corpus)]


def pair(corpus: Path | Iterable[Path], *, quiet: bool = False, **options: Any) -> Iterator[Pair]:
    """Finds the articles that report the same story, lazily. The options mirror the flags of `predalign pair`."""
    pairing = _native.Pairing(flags(options) + _paths(corpus), quiet)
    return map(Pair, iter(pairing.next, None))


def mine(corpus: Path | Iterable[Path] = (), *, out: Path, quiet: bool = False, **options: Any) -> Mined:
    """Mines a corpus into the folder `out`, or resumes doing so. The options mirror the flags of `predalign mine`."""
    miner = _native.Miner(flags({"out": out, **options}) + _paths(corpus), quiet)
    miner.open()
    try:
        return Mined(miner.finish()[0])
    finally:
        miner.close()
