import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def examples():
    return [ROOT / "examples" / name for name in ("a.txt", "b.txt", "c.txt")]


@pytest.fixture(scope="session")
def corpus():
    return ROOT / "examples/corpus.jsonl"


@pytest.fixture(scope="session")
def command():
    """Runs the command that the wheel installs, and returns what it prints."""

    def run(*arguments):
        program = Path(sys.executable).with_name("predalign")
        return subprocess.run([program, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


@pytest.fixture
def many_pairs(tmp_path, examples):
    """Writes a file of so many distinct pairs."""

    def write(count):
        a, b = (path.read_text() for path in examples[:2])
        path = tmp_path / "pairs.jsonl"
        path.write_text("".join(json.dumps({"a": f"{a} Day {n}.", "b": f"{b} Day {n}."}) + "\n" for n in range(count)))
        return path

    return write


@pytest.fixture(scope="session")
def tables():
    """Every table file of a mine folder, with its bytes."""
    return lambda folder: {path.relative_to(folder): path.read_bytes() for path in folder.glob("[!.]*/*")}
