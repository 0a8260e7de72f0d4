"""Texts and pairs as callers give them, turned into records in JSON."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from .errors import InputError
from .records import Document, Pair, Record

Text: TypeAlias = str | Mapping[str, Any] | Document
"""A string, or a document with `text` and perhaps `id`, `title`, `date` and `source`."""
AnyPair: TypeAlias = Sequence[Text] | Mapping[str, Any] | Pair
"""Two texts, or a record with `a`, `b` and perhaps `id`."""
Sources: TypeAlias = Text | Sequence[Text]
"""A text, or a list of texts."""
AnyCheck: TypeAlias = Sequence[Sources] | Mapping[str, Any] | Pair
"""The sources and the text to check, or a record with them as `a` and `b`, and perhaps a `question`."""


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
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and value != value else value


def _json(value: object, what: str) -> str:
    try:
        return json.dumps(_without_nan(value), default=_plain, ensure_ascii=False).encode().decode()
    except (TypeError, UnicodeError) as error:
        raise InputError(f"{what}: {error}") from None


def pair_record(pair: AnyCheck, number: int) -> str:
    if isinstance(pair, Mapping | Record):
        return _json(pair, f"pair {number}")
    if isinstance(pair, str | bytes) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise InputError(f'pair {number}: expected two texts, or a record with "a" and "b"')
    return _json(dict(zip("ab", pair, strict=True)), f"pair {number}")


def document_records(texts: Iterable[Text]) -> list[str]:
    return [
        _json(text if isinstance(text, Mapping | Record) else {"text": text}, f"text {number}")
        for number, text in enumerate(texts, 1)
    ]
