"""Feature rows from the Rust code, and the labelled sentence that each belongs to."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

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


class Measurer:
    """The program `judge_features`. It starts once, since it keeps its analyses from one question to the next."""

    def __init__(self, programs: Path, models: Path) -> None:
        listed = subprocess.run([programs / "features", "names"], capture_output=True, text=True, check=True).stdout
        self.names = {task: names for task, *names in map(str.split, listed.splitlines())}
        command = [programs / "judge_features", models]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def _ask(self, question: str, judge: Path, pairs: list[Labelled]) -> Floats:
        assert self.process.stdin and self.process.stdout
        with tempfile.NamedTemporaryFile() as out:
            wanted = [[[claim.side, *claim.span] for claim in pair.claims] for pair in pairs]
            order = {"question": question, "judge": str(judge), "wanted": wanted, "out": out.name}
            print(json.dumps(order | {"pairs": [pair.texts for pair in pairs]}), file=self.process.stdin, flush=True)
            if not self.process.stdout.readline():
                raise SystemExit("judge_features stopped")
            return np.fromfile(out.name, dtype="<f4")

    def table(self, question: str, judge: Path, pairs: list[Labelled], extra: int = 0) -> Floats:
        """Each row has its pair's number and its places, then the named features, then `extra` more."""
        parts = [np.zeros((0, PLACE_COLUMNS + len(self.names[question]) + extra), np.float32)]
        for first in range(0, len(pairs), PAIRS_A_CALL):
            parts.append(self._ask(question, judge, pairs[first : first + PAIRS_A_CALL]).reshape(-1, parts[0].shape[1]))
            parts[-1][:, 0] += first
        return np.concatenate(parts)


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
