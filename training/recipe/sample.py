"""`training/run --sample` tries each step on a little of its data. These functions change nothing in a real run."""

import random
from typing import TypeVar

T = TypeVar("T")
is_on = False


def some(items: list[T], most: int) -> list[T]:
    """All the items, or in a sample at most so many, drawn with a fixed seed."""
    return random.Random(0).sample(items, min(most, len(items))) if is_on else items


def either(real: int, small: int) -> int:
    return small if is_on else real
