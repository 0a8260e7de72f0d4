"""What the Rust code sees of some texts: portraits of words, and a mention's candidates with their features."""

import json
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Array = NDArray[Any]
PLACE_COLUMNS = {"predicates": 3, "mentions": 7}


@dataclass
class Rows:
    """`research/annotation.rs` describes the places and the candidates."""

    places: Array
    vectors: Array
    """In bytes. Divided by the setting `vector_steps`, they are what the network is given."""
    traits: list[list[str]]
    candidates: Array
    features: Array
    settings: dict[str, Any]

    def of_text(self, number: int) -> range:
        return range(*np.searchsorted(self.places[:, 0], [number, number + 1]))


class Measurer:
    """The program `annotation_features`. It starts once, since it keeps its analyses from one round to the next."""

    def __init__(self, program: Path, models: Path) -> None:
        self.process = subprocess.Popen([program, models], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def rows(self, texts: list[str], ranker: Path | None = None) -> Rows:
        """The mentions, as the ranker in a folder comes to see them; or else the predicates."""
        assert self.process.stdin and self.process.stdout
        with tempfile.NamedTemporaryFile() as out:
            order = {"texts": texts, "ranker": ranker and str(ranker), "out": out.name}
            print(json.dumps(order), file=self.process.stdin, flush=True)
            if not self.process.stdout.readline():
                raise SystemExit("annotation_features stopped")
            with safe_open(out.name, "numpy") as file:
                arrays = {name: file.get_tensor(name) for name in list(file.keys())}
                settings = json.loads(file.metadata()["predalign"])["settings"]
        places = arrays["places"].astype(np.int64).reshape(-1, PLACE_COLUMNS["mentions" if ranker else "predicates"])
        return Rows(
            places,
            arrays["vectors"].reshape(len(places), -1),
            [line.split("\t") for line in arrays["traits"].tobytes().decode().split("\n")],
            arrays.get("candidates", np.zeros(0)).astype(np.int64).reshape(-1, 2),
            arrays.get("features", np.zeros(0)).reshape(-1, len(settings["features"])),
            settings,
        )


def common_traits(portraits: list[list[str]], least: int) -> list[str]:
    """The traits that are seen often enough to be learned, in the order in which the Rust side searches them."""
    counts = Counter(trait for traits in portraits for trait in traits)
    return sorted((trait for trait, count in counts.items() if count >= least), key=str.encode)


def numbered(portraits: list[list[str]], known: list[str]) -> Array:
    """A row of trait numbers for each portrait. The number after the last trait fills the rows out."""
    numbers = {trait: at for at, trait in enumerate(known)}
    lists = [[numbers[trait] for trait in traits if trait in numbers] for traits in portraits]
    width = max(map(len, lists))
    return np.array([own + [len(known)] * (width - len(own)) for own in lists], dtype=np.int32)
