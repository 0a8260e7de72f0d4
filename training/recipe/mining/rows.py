"""Feature rows from the Rust code that will use them, and the model-labelled pairs of the crawl."""

import csv
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..files import read_text
from ..forests import Floats
from ..linker import PLACE_COLUMNS

LABELS = Path(__file__).resolve().parents[2] / "labels"


class Place(NamedTuple):
    """A phrase's start and end. For an argument or an antecedent, its head's start and its predicate's."""

    side: int
    offset: int
    context: int


@dataclass
class Rows:
    names: list[str]
    values: Floats
    places: list[tuple[int, Place, Place]]
    """For each row, the number of its pair of texts, and what it is about."""

    @staticmethod
    def read(path: Path, names: list[str]) -> "Rows":
        return Rows.of(np.fromfile(path, "<f4").reshape(-1, PLACE_COLUMNS + len(names)), names)

    @staticmethod
    def of(table: Floats, names: list[str]) -> "Rows":
        numbers = table[:, :PLACE_COLUMNS].astype(int).tolist()
        places = [(row[0], Place(row[3], row[1], row[5]), Place(row[4], row[2], row[6])) for row in numbers]
        return Rows(names, table[:, PLACE_COLUMNS:], places)


class Exporter:
    def __init__(self, programs: Path, models: Path) -> None:
        self.program, self.models = programs / "mining_features", models
        listing = subprocess.run([programs / "features", "names"], capture_output=True, text=True, check=True).stdout
        self.names = {task: names for task, *names in map(str.split, listing.splitlines())}

    def rows(self, texts: list[list[str]], *flags: str) -> tuple[Rows, Rows]:
        """The rows of the pairs' phrases, and of their implicit arguments."""
        with tempfile.TemporaryDirectory() as folder:
            phrases, implicit = Path(folder) / "phrases", Path(folder) / "implicit"
            command: list[Path | str] = [self.program, self.models, phrases, implicit, *flags]
            subprocess.run(command, input=json.dumps(texts).encode(), check=True)
            return Rows.read(phrases, self.names["phrases"]), Rows.read(implicit, self.names["implicit"])


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(path).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
