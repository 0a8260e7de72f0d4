"""Aligning, extracting and parsing texts."""

from __future__ import annotations

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar, overload

from . import _native
from ._options import FragmentMethod, Method, Path, Preset
from .errors import InputError, OptionError
from .records import Comparison, Document, Fragments, Pair, Parse, Record, Survey

Text: TypeAlias = str | Mapping[str, Any] | Document
"""A string, or a document with `text` and perhaps `id`, `title`, `date` and `source`."""
AnyPair: TypeAlias = Sequence[Text] | Mapping[str, Any] | Pair
"""Two texts, or a record with `a`, `b` and perhaps `id`."""
R = TypeVar("R", bound=Record)

# What a pair weighs in a batch beside its text, in bytes.
_OVERHEAD = 100


def _plain(value: object) -> object:
    """Values that JSON lacks, as pandas and NumPy hand them over."""
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if callable(as_list := getattr(value, "tolist", None)):
        return as_list()
    raise TypeError(f"a value of type {type(value).__name__} is neither text nor a number")


def _without_nan(value: object) -> object:
    if isinstance(value, Mapping):
        return {name: _without_nan(item) for name, item in value.items()}
    return None if isinstance(value, float) and value != value else value


def _json(value: object, what: str) -> str:
    try:
        return json.dumps(_without_nan(value), default=_plain, ensure_ascii=False).encode().decode()
    except (TypeError, UnicodeError) as error:
        raise InputError(f"{what}: {error}") from None


def _record(pair: AnyPair, number: int) -> str:
    if isinstance(pair, Mapping | Record):
        return _json(pair, f"pair {number}")
    if isinstance(pair, str | bytes) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise InputError(f'pair {number}: expected two texts, or a record with "a" and "b"')
    return _json(dict(zip("ab", pair, strict=True)), f"pair {number}")


def _documents(texts: Iterable[Text]) -> list[str]:
    return [
        _json(text if isinstance(text, Mapping | Record) else {"text": text}, f"text {number}")
        for number, text in enumerate(texts, 1)
    ]


class Aligner:
    """Loads the models once, and analyses, aligns and compares texts.

    The keyword arguments mirror the flags of `predalign align` and `predalign fragments`. An aligner can be shared
    between threads, pickled, and used after a fork.
    """

    def __init__(
        self,
        *,
        method: Method = "learned",
        threshold: float | None = None,
        min_score: float | None = None,
        one_to_one: bool = False,
        preset: Preset | None = None,
        parameters: Path | None = None,
        weights: Sequence[float] | None = None,
        explain: bool = False,
        boilerplate: Sequence[str] | None = None,
        fragment_method: FragmentMethod = "aligned",
        min_fragment_score: float | None = None,
        patterns: bool = False,
        keep_identical: bool = False,
        threads: int | None = None,
        model: Path | None = None,
        max_document_mb: float | None = None,
        max_record_mb: float | None = None,
        max_depth: int | None = None,
    ) -> None:
        self.__setstate__({name: value for name, value in locals().items() if name != "self"})

    def __getstate__(self) -> dict[str, Any]:
        return self._options

    def __setstate__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._engine = _native.Engine(options)

    def __repr__(self) -> str:
        given = ((name, value) for name, value in self._options.items() if value is not None and value is not False)
        return f"Aligner({', '.join(f'{name}={value!r}' for name, value in given)})"

    def align(self, a: Text, b: Text) -> Comparison:
        """Compares two texts."""
        return Comparison(self._engine.align([self._pair((a, b), 1)])[0])

    def survey(self, texts: Iterable[Text]) -> Survey:
        """Compares several texts, and reports each event with the texts that mention it."""
        return Survey(self._engine.survey(_documents(texts))[0])

    def fragments(self, a: Text, b: Text) -> Fragments:
        """Extracts the phrases of two texts that paraphrase each other."""
        return Fragments(self._engine.fragments([self._pair((a, b), 1)])[0])

    def parse(self, text: Text) -> Parse:
        """Analyses one text."""
        return Parse(self._engine.parse(_documents([text]))[0])

    @overload
    def align_many(self, pairs: Iterable[AnyPair], *, errors: Literal["raise"] = "raise") -> Iterator[Comparison]: ...
    @overload
    def align_many(
        self, pairs: Iterable[AnyPair], *, errors: Literal["return"]
    ) -> Iterator[Comparison | InputError]: ...
    def align_many(self, pairs: Iterable[AnyPair], *, errors: str = "raise") -> Iterator[Comparison | InputError]:
        """Compares pairs lazily, in batches, and in order.

        With `errors="return"`, a bad pair gives its error in its place.
        """
        return self._many(pairs, self._engine.align, Comparison, _returns_errors(errors))

    @overload
    def fragments_many(
        self, pairs: Iterable[AnyPair], *, errors: Literal["raise"] = "raise"
    ) -> Iterator[Fragments]: ...
    @overload
    def fragments_many(
        self, pairs: Iterable[AnyPair], *, errors: Literal["return"]
    ) -> Iterator[Fragments | InputError]: ...
    def fragments_many(self, pairs: Iterable[AnyPair], *, errors: str = "raise") -> Iterator[Fragments | InputError]:
        """Extracts the fragments of pairs, as `align_many` compares them."""
        return self._many(pairs, self._engine.fragments, Fragments, _returns_errors(errors))

    def _pair(self, pair: AnyPair, number: int) -> _native.Pair:
        return self._engine.pair(_record(pair, number), number)

    def _many(
        self,
        pairs: Iterable[AnyPair],
        work: Callable[[list[_native.Pair]], list[str]],
        kind: type[R],
        returns_errors: bool,
    ) -> Iterator[R | InputError]:
        def results(batch: list[_native.Pair | InputError]) -> Iterator[R | InputError]:
            records = iter(work([item for item in batch if isinstance(item, _native.Pair)]))
            return (item if isinstance(item, InputError) else kind(next(records)) for item in batch)

        batch: list[_native.Pair | InputError] = []
        size, limit = 0, self._engine.batch_size
        for number, pair in enumerate(pairs, 1):
            try:
                checked = self._pair(pair, number)
                batch.append(checked)
                size += checked.size
            except InputError as error:
                if not returns_errors:
                    yield from results(batch)
                    raise
                batch.append(error)
            if limit is not None and size + _OVERHEAD * len(batch) >= limit:
                yield from results(batch)
                batch, size = [], 0
        yield from results(batch)


def _returns_errors(errors: str) -> bool:
    if errors not in ("raise", "return"):
        raise OptionError(f'errors must be "raise" or "return", not {errors!r}')
    return errors == "return"


@cache
def _default() -> Aligner:
    return Aligner()


def _aligner(options: dict[str, Any]) -> Aligner:
    return Aligner(**options) if options else _default()


def align(a: Text, b: Text, **options: Any) -> Comparison:
    """Compares two texts. The options are those of `Aligner`."""
    return _aligner(options).align(a, b)


@overload
def align_many(
    pairs: Iterable[AnyPair], *, errors: Literal["raise"] = "raise", **options: Any
) -> Iterator[Comparison]: ...
@overload
def align_many(
    pairs: Iterable[AnyPair], *, errors: Literal["return"], **options: Any
) -> Iterator[Comparison | InputError]: ...
def align_many(pairs: Iterable[AnyPair], *, errors: Any = "raise", **options: Any) -> Iterator[Comparison | InputError]:
    """Compares pairs lazily, in batches, and in order. The options are those of `Aligner`."""
    results: Iterator[Comparison | InputError] = _aligner(options).align_many(pairs, errors=errors)
    return results


def fragments(a: Text, b: Text, *, method: Any = None, min_score: float | None = None, **options: Any) -> Fragments:
    """Extracts paraphrase fragments. The options mirror the flags of `predalign fragments`."""
    own = {"fragment_method": method, "min_fragment_score": min_score}
    return _aligner(options | {name: value for name, value in own.items() if value is not None}).fragments(a, b)


def parse(text: Text, **options: Any) -> Parse:
    """Analyses one text. The options are those of `Aligner`."""
    return _aligner(options).parse(text)
