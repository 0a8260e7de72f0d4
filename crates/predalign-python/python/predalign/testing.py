"""An assertion for tests of a system that answers from sources."""

from __future__ import annotations

from typing import Any, Literal

from . import _native
from ._texts import Sources, Text
from .aligner import check
from .records import Comparison


def assert_supported(
    source: Sources,
    text: Text,
    *,
    question: str | None = None,
    fail_on: Literal["conflict", "unsupported", "partial"] | None = "partial",
    min_support: float | None = None,
    **options: Any,
) -> Comparison:
    """Checks a text as `predalign check --fail-on` does, and returns the record.

    Its `AssertionError` shows each failing sentence with its evidence. The options are `Aligner`'s.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    record = check(source, text, question=question, **options)
    if reasons := _native.failures(record.to_json(), fail_on, min_support):
        raise AssertionError(f"the sources do not bear out the text:\n{reasons}")
    return record
