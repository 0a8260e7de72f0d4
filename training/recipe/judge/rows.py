"""Feature rows from the Rust code, and the labelled sentence that each belongs to."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import checksums
from ..files import replacing
from ..forests import Floats
from ..verdicts.labelled import Claim, Labelled, Span

PLACE_COLUMNS = 7
PAIRS_A_CALL = 400


@dataclass
class Row:
    source: str
    pair: Labelled
    claim: Claim
    here: Span
    there: Span
    features: Floats


def shared(one: Span, other: Span) -> int:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def model_folder(folder: Path, base: Path, *own: str) -> Path:
    """Makes a folder that has the files of `base`, but for some that are to be written there."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in base.glob("*.safetensors"):
        (folder / file.name).unlink(missing_ok=True)
        if file.stem not in own:
            (folder / file.name).symlink_to(file.resolve())
    return folder


class Measurer:
    """The program `judge_features`. It starts once, since it keeps its analyses from one question to the next.

    Its answers are kept in `cache` by the checksums of the program, the models and the texts, and so is each reading.
    """

    def __init__(self, programs: Path, models: Path, cache: Path) -> None:
        listed = subprocess.run([programs / "features", "names"], capture_output=True, text=True, check=True).stdout
        self.names = {task: names for task, *names in map(str.split, listed.splitlines())}
        self.program, self.cache = programs / "judge_features", cache
        command = [self.program, models, cache / "readings"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, tables: list[str], models: Path, pairs: list[Labelled], is_check: bool) -> Path:
        """A folder with a file for each table."""
        wanted = [[[claim.side, *claim.span] for claim in pair.claims] for pair in pairs]
        order = {"tables": tables, "is_check": is_check, "wanted": wanted, "pairs": [pair.texts for pair in pairs]}
        folder = self.cache / "tables" / checksums.key(self.program, models, json.dumps(order))
        if not folder.exists():
            assert self.process.stdin and self.process.stdout
            with replacing(folder) as partial:
                partial.mkdir(exist_ok=True)
                order |= {"models": str(models), "out": str(partial)}
                print(json.dumps(order), file=self.process.stdin, flush=True)
                if not self.process.stdout.readline():
                    raise SystemExit("judge_features stopped")
        return folder

    def tables(
        self, widths: dict[str, int], models: Path, pairs: list[Labelled], is_check: bool = False
    ) -> dict[str, Floats]:
        """Each row has its pair's number and its places, and then as many features as its table's width."""
        parts = {name: [np.zeros((0, PLACE_COLUMNS + width), np.float32)] for name, width in widths.items()}
        for first in range(0, len(pairs), PAIRS_A_CALL):
            folder = self.ask(list(widths), models, pairs[first : first + PAIRS_A_CALL], is_check)
            for name, width in widths.items():
                parts[name].append(np.fromfile(folder / name, dtype="<f4").reshape(-1, PLACE_COLUMNS + width))
                parts[name][-1][:, 0] += first
        return {name: np.concatenate(own) for name, own in parts.items()}

    def table(self, question: str, models: Path, pairs: list[Labelled], extra: int = 0) -> Floats:
        """The rows for one of the judge's questions, with its named features and then `extra` more."""
        return self.tables({question: len(self.names[question]) + extra}, models, pairs)[question]


def placed(table: Floats, source: str, pairs: list[Labelled]) -> list[Row]:
    """The rows that lie mostly in a labelled sentence."""
    found = []
    for (number, start, their_start, side, _, end, their_end), features in zip(
        table[:, :PLACE_COLUMNS].astype(int).tolist(), table[:, PLACE_COLUMNS:], strict=True
    ):
        for claim in pairs[number].claims:
            if claim.side == side and shared(claim.span, (start, end)) > 0.6 * (end - start):
                found.append(Row(source, pairs[number], claim, (start, end), (their_start, their_end), features))
    return found
