"""Writes a model file: safetensors, with the settings that `predalign-nn` expects."""

import json
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from safetensors.numpy import save_file

from .files import replacing

FORMAT_VERSION = 1
# Without VNNI, AVX2 adds two u8 × i8 products in 16 bits: 2 × 255 × 64 just fits.
LARGEST_WEIGHT = 64


def by_bytes(strings: Iterable[str]) -> list[str]:
    """Distinct strings in the order in which the Rust side searches them."""
    return sorted(set(strings), key=str.encode)


class Store:
    def __init__(self, **settings: object) -> None:
        self.settings = settings
        self.tensors: dict[str, NDArray[Any]] = {}

    def array(self, name: str, values: ArrayLike, dtype: DTypeLike = np.float32) -> None:
        self.tensors[name] = np.ascontiguousarray(values, dtype=dtype)

    def lists(self, name: str, lists: Sequence[Sequence[int]], dtype: DTypeLike = np.uint32) -> None:
        self.array(f"{name}.values", [value for values in lists for value in values], dtype)
        self.array(f"{name}.offsets", np.cumsum([0, *map(len, lists)]), np.uint32)

    def strings(self, name: str, strings: Sequence[str]) -> None:
        self.lists(name, [string.encode() for string in strings], np.uint8)

    def rows(self, name: str, matrix: ArrayLike, largest: int = 127) -> None:
        """A matrix in int8, with a scale for each row."""
        values = np.asarray(matrix, dtype=np.float32)
        scale = np.maximum(np.abs(values).max(1), 1e-12) / largest
        self.array(f"{name}.values", np.round(values / scale[:, None]), np.int8)
        self.array(f"{name}.scale", scale)

    def linear(self, name: str, weight: ArrayLike, bias: ArrayLike) -> None:
        self.rows(name, weight, LARGEST_WEIGHT)
        sums = self.tensors[f"{name}.values"].sum(1, dtype=np.int32)
        self.array(f"{name}.sum", sums * self.tensors[f"{name}.scale"])
        self.array(f"{name}.bias", bias)

    def write(self, path: Path) -> None:
        checksum = 0
        for name in by_bytes(self.tensors):
            checksum = zlib.crc32(self.tensors[name].tobytes(), checksum)
        header = {"format_version": FORMAT_VERSION, "checksum": checksum, "settings": self.settings}
        with replacing(path) as partial:
            save_file(self.tensors, partial, {"predalign": json.dumps(header, sort_keys=True)})
            partial.chmod(0o644)
