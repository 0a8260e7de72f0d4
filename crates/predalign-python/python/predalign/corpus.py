"""Pairing and mining a corpus on one machine."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NoReturn

from . import _native
from ._options import DateOrder, Effort, FragmentMethod, Method, PairMethod, Path, Preset
from .errors import OptionError
from .records import Mined, Pair


def _paths(corpus: Path | Iterable[Path]) -> list[str]:
    return [os.fsdecode(path) for path in ([corpus] if isinstance(corpus, str | os.PathLike) else corpus)]


def _refuse(unknown: Mapping[str, object], *, ignored: Sequence[str] = ()) -> None:
    """An unknown keyword is an `OptionError`, not a `TypeError`. Its type, `NoReturn`, lets type checkers see it."""
    for name, value in unknown.items():
        if value is None or value is False:
            continue
        if name not in ignored:
            raise OptionError(f"there is no option {name!r}")
        warnings.warn(f"{name} has no effect here: the pairs are returned, and not written", stacklevel=3)


def pair(
    corpus: Path | Iterable[Path],
    *,
    method: PairMethod = "story",
    threshold: float | None = None,
    window: int | None = None,
    max_pairs: int | None = None,
    same_source: bool = False,
    text_field: str | None = None,
    id_field: str | None = None,
    title_field: str | None = None,
    date_field: str | None = None,
    source_field: str | None = None,
    date_order: DateOrder | None = None,
    all_types: bool = False,
    skip_invalid: bool = False,
    encoding: str | None = None,
    max_document_mb: float | None = None,
    max_record_mb: float | None = None,
    max_depth: int | None = None,
    threads: int | None = None,
    model: Path | None = None,
    quiet: bool = False,
    **unknown: NoReturn,
) -> Iterator[Pair]:
    """Finds the articles that report the same story, lazily. The options mirror the flags of `predalign pair`."""
    _refuse(unknown, ignored=("format", "output"))
    return map(Pair, iter(_native.Pairing(_paths(corpus), locals()).next, None))


def mine(
    corpus: Path | Iterable[Path] = (),
    *,
    out: Path,
    format: Literal["parquet", "jsonl", "json"] = "parquet",
    pairs: Path | None = None,
    a_field: str | None = None,
    b_field: str | None = None,
    effort: Effort = "fast",
    align_method: Method = "learned",
    threshold: float | None = None,
    min_score: float | None = None,
    one_to_one: bool = False,
    preset: Preset | None = None,
    parameters: Path | None = None,
    weights: Sequence[float] | None = None,
    boilerplate: Sequence[str] | None = None,
    fragment_method: FragmentMethod = "aligned",
    min_implicit_score: float | None = None,
    shard_pairs: int | None = None,
    cache_words: int | None = None,
    pair_method: PairMethod = "story",
    pair_threshold: float | None = None,
    window: int | None = None,
    max_pairs: int | None = None,
    same_source: bool = False,
    text_field: str | None = None,
    id_field: str | None = None,
    title_field: str | None = None,
    date_field: str | None = None,
    source_field: str | None = None,
    date_order: DateOrder | None = None,
    all_types: bool = False,
    skip_invalid: bool = False,
    encoding: str | None = None,
    max_document_mb: float | None = None,
    max_record_mb: float | None = None,
    max_depth: int | None = None,
    threads: int | None = None,
    model: Path | None = None,
    quiet: bool = False,
    **unknown: NoReturn,
) -> Mined:
    """Mines a corpus into the folder `out`, or resumes doing so. The options mirror the flags of `predalign mine`."""
    _refuse(unknown)
    miner = _native.Miner(_paths(corpus), locals())
    miner.open()
    try:
        return Mined(miner.finish()[0])
    finally:
        miner.close()
