"""Keyword arguments as the flags that they mirror."""

import os
from collections.abc import Mapping

REPEATED = ("boilerplate",)


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def flags(options: Mapping[str, object]) -> list[str]:
    found = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            found.append(flag)
        elif isinstance(value, list | tuple):
            items = [_text(item) for item in value]
            found += [f"{flag}={item}" for item in (items if name in REPEATED else [",".join(items)])]
        elif value is not None and value is not False:
            found.append(f"{flag}={_text(value)}")
    return found
