"""Aligning, extracting and parsing texts."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, TypeVar, overload

from . import _native
from ._options import ComparedAs, Effort, FragmentMethod, Method, Path, Preset
from ._texts import AnyCheck, Sources, document_records, pair_record
from ._texts import AnyPair as AnyPair
from ._texts import Text as Text
from .errors import InputError, OptionError
from .records import Comparison, Fragments, Parse, Record, Survey

R = TypeVar("R", bound=Record)

# What a pair weighs in a batch beside its text, in bytes.
_OVERHEAD = 100


class Aligner:
    """Loads the models once, and analyses, aligns and compares texts.

    The keyword arguments mirror the flags of `predalign diff`, `check`, `align` and `fragments`. An aligner can be
    shared between threads, pickled, and used after a fork.
    """

    def __init__(
        self,
        *,
        effort: Effort | None = None,
        compared_as: ComparedAs | None = None,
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

    @overload
    def diff(self, a: Text, b: Text) -> Comparison: ...
    @overload
    def diff(self, a: Text, b: Text, c: Text, /, *more: Text) -> Survey: ...
    def diff(self, a: Text, b: Text, *more: Text) -> Comparison | Survey:
        """Every edit between two versions, or a verdict on each sentence of reports. It is careful by default."""
        if more:
            return Survey(self._engine.diff_survey(document_records([a, b, *more]))[0])
        return Comparison(self._engine.diff([self._pair((a, b), 1)])[0])

    def diff_folders(self, old: Path, new: Path) -> list[Comparison]:
        """Compares the files that differ between two folders, paired by path. Each comparison's id is its path."""
        return [Comparison(record) for record in self._engine.diff_folders(os.fspath(old), os.fspath(new))]

    def check(self, source: Sources, text: Text, *, question: str | None = None) -> Comparison:
        """Judges each sentence of a text against its source, or a list of sources. The text is side `b`."""
        pair = {"a": source, "b": text, "question": question}
        return Comparison(self._engine.check([self._pair(pair, 1, several_sources=True)])[0])

    def align(self, a: Text, b: Text) -> Comparison:
        """Compares two texts as `diff` does reports, but is fast unless the aligner has another `effort`."""
        return Comparison(self._engine.align([self._pair((a, b), 1)])[0])

    def survey(self, texts: Iterable[Text]) -> Survey:
        """Compares several texts, and reports each event with the texts that mention it."""
        return Survey(self._engine.survey(document_records(texts))[0])

    def fragments(self, a: Text, b: Text) -> Fragments:
        """Extracts the phrases of two texts that paraphrase each other."""
        return Fragments(self._engine.fragments([self._pair((a, b), 1)])[0])

    def parse(self, text: Text) -> Parse:
        """Analyses one text."""
        return Parse(self._engine.parse(document_records([text]))[0])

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
    def diff_many(self, pairs: Iterable[AnyPair], *, errors: Literal["raise"] = "raise") -> Iterator[Comparison]: ...
    @overload
    def diff_many(
        self, pairs: Iterable[AnyPair], *, errors: Literal["return"]
    ) -> Iterator[Comparison | InputError]: ...
    def diff_many(self, pairs: Iterable[AnyPair], *, errors: str = "raise") -> Iterator[Comparison | InputError]:
        """Gives the `diff` of each pair, in the way of `align_many`."""
        return self._many(pairs, self._engine.diff, Comparison, _returns_errors(errors))

    @overload
    def check_many(self, pairs: Iterable[AnyCheck], *, errors: Literal["raise"] = "raise") -> Iterator[Comparison]: ...
    @overload
    def check_many(
        self, pairs: Iterable[AnyCheck], *, errors: Literal["return"]
    ) -> Iterator[Comparison | InputError]: ...
    def check_many(self, pairs: Iterable[AnyCheck], *, errors: str = "raise") -> Iterator[Comparison | InputError]:
        """Gives the `check` of each pair, in the way of `align_many`. The source, or a list of them, comes first."""
        return self._many(pairs, self._engine.check, Comparison, _returns_errors(errors), several_sources=True)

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

    def _pair(self, pair: AnyCheck, number: int, several_sources: bool = False) -> _native.Pair:
        return self._engine.pair(pair_record(pair, number), number, several_sources)

    def _many(
        self,
        pairs: Iterable[AnyCheck],
        work: Callable[[list[_native.Pair]], list[str]],
        kind: type[R],
        returns_errors: bool,
        several_sources: bool = False,
    ) -> Iterator[R | InputError]:
        def results(batch: list[_native.Pair | InputError]) -> Iterator[R | InputError]:
            records = iter(work([item for item in batch if isinstance(item, _native.Pair)]))
            return (item if isinstance(item, InputError) else kind(next(records)) for item in batch)

        batch: list[_native.Pair | InputError] = []
        size, limit = 0, self._engine.batch_size
        for number, pair in enumerate(pairs, 1):
            try:
                checked = self._pair(pair, number, several_sources)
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


@overload
def diff(a: Text, b: Text, **options: Any) -> Comparison: ...
@overload
def diff(a: Text, b: Text, c: Text, /, *more: Text, **options: Any) -> Survey: ...
def diff(a: Text, b: Text, *more: Text, **options: Any) -> Comparison | Survey:  # type: ignore[misc]
    """Compares texts sentence by sentence. The options are those of `Aligner`."""
    return _aligner(options).diff(a, b, *more)


def check(source: Sources, text: Text, *, question: str | None = None, **options: Any) -> Comparison:
    """Judges each sentence of a text against its source, or a list of sources. The options are those of `Aligner`."""
    return _aligner(options).check(source, text, question=question)


@overload
def diff_many(
    pairs: Iterable[AnyPair], *, errors: Literal["raise"] = "raise", **options: Any
) -> Iterator[Comparison]: ...
@overload
def diff_many(
    pairs: Iterable[AnyPair], *, errors: Literal["return"], **options: Any
) -> Iterator[Comparison | InputError]: ...
def diff_many(pairs: Iterable[AnyPair], *, errors: Any = "raise", **options: Any) -> Iterator[Comparison | InputError]:
    """Gives the `diff` of each pair, lazily and in order. The options are those of `Aligner`."""
    results: Iterator[Comparison | InputError] = _aligner(options).diff_many(pairs, errors=errors)
    return results


@overload
def check_many(
    pairs: Iterable[AnyCheck], *, errors: Literal["raise"] = "raise", **options: Any
) -> Iterator[Comparison]: ...
@overload
def check_many(
    pairs: Iterable[AnyCheck], *, errors: Literal["return"], **options: Any
) -> Iterator[Comparison | InputError]: ...
def check_many(
    pairs: Iterable[AnyCheck], *, errors: Any = "raise", **options: Any
) -> Iterator[Comparison | InputError]:
    """Gives the `check` of each pair, lazily and in order. The options are those of `Aligner`."""
    results: Iterator[Comparison | InputError] = _aligner(options).check_many(pairs, errors=errors)
    return results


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
