"""Each example's edits with their features, from the Rust code that will use the trees."""

import json
import subprocess
from pathlib import Path
from typing import Any

from .. import checksums
from .examples import Example

Edit = dict[str, Any]
READ_FEATURES = 6
BATCH = 128


def _export(program: Path, models: Path, effort: str, examples: list[Example]) -> tuple[list[str], list[list[Edit]]]:
    lines = "".join(json.dumps(example.texts) + "\n" for example in examples).encode()
    output = subprocess.run([program, models, effort], input=lines, stdout=subprocess.PIPE, check=True).stdout
    found = [json.loads(line) for line in output.splitlines()]
    return found[0][0], [edits for _, edits in found]


def _passages(edit: Edit) -> str | None:
    return json.dumps(edit["passages"]) if edit["features"] and edit["passages"] else None


def edits(program: Path, models: Path, work: Path, examples: list[Example]) -> tuple[list[str], list[list[Edit]]]:
    """The reader's opinions are kept under its checksum and by what it read, so only new passages are read."""
    names, found = _export(program, models, "fast", examples)
    work.mkdir(parents=True, exist_ok=True)
    cache = work / f"opinions-{checksums.key(models / 'reader.safetensors')}.jsonl"
    opinions = dict(map(json.loads, cache.read_text().splitlines())) if cache.exists() else {}
    unread = [
        example
        for example, own in zip(examples, found, strict=True)
        if any((key := _passages(edit)) and key not in opinions for edit in own)
    ]
    for start in range(0, len(unread), BATCH):
        print(f"reading edits: {start} of {len(unread)}", flush=True)
        read = _export(program, models, "careful", unread[start : start + BATCH])[1]
        new = {key: edit["features"][-READ_FEATURES:] for own in read for edit in own if (key := _passages(edit))}
        with cache.open("a") as file:
            file.write("".join(json.dumps(item) + "\n" for item in new.items()))
        opinions |= new
    for edit in (edit for own in found for edit in own):
        if key := _passages(edit):
            edit["features"][-READ_FEATURES:] = opinions[key]
    return names, found
