"""Reads a file as the command does."""

from __future__ import annotations

import os

from . import _native
from .records import File


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    max_document_mb: float | None = None,
    max_record_mb: float | None = None,
    max_depth: int | None = None,
) -> File:
    """The document in a Word file, a PDF, a web page or any other file of one text.

    Pass the result itself to `diff` or `check`, and not its `text`, so that they get its tables, links and pages too.
    """
    options: dict[str, object] = {
        "encoding": encoding,
        "max_document_mb": max_document_mb,
        "max_record_mb": max_record_mb,
        "max_depth": max_depth,
    }
    return File(_native.read_file(os.fspath(path), options))
