"""Text to the reader's pieces. `reader/pieces.rs` in the crate does the same at run time."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download

from ..store import by_bytes

BASE = "cross-encoder/nli-deberta-v3-xsmall"
SIZE = 32_000
# The checkpoint lists its pieces from the commonest down. So many are kept whatever our own texts use.
COMMONEST = 14_000
START, END, UNKNOWN = "[CLS]", "[SEP]", "[UNK]"
LONGEST = 16
UNKNOWN_SCORE = -30.0
PLAIN = str.maketrans("‘’`“”‐‑−", "'''\"\"---")


@dataclass
class Piece:
    number: int
    start: int
    end: int


def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Cf", "Cc"):
        return ""
    return unicodedata.normalize("NFKC", character).translate(PLAIN)


class Vocabulary:
    """A unigram model: a word is split into the pieces whose scores have the highest sum."""

    def __init__(self, scores: dict[str, float]) -> None:
        self.pieces, self.scores = by_bytes(scores), scores
        self.numbers = {piece: at for at, piece in enumerate(self.pieces)}
        self.known: dict[str, list[Piece]] = {}

    def split(self, word: str) -> list[Piece]:
        if word not in self.known:
            spelled = [("▁", 0), *((plain, at) for at, character in enumerate(word) for plain in _plain(character))]
            letters = "".join(letter for letter, _ in spelled)
            best: list[tuple[float, int, str]] = [(0.0, 0, "")]
            for end in range(1, len(letters) + 1):
                options = [(best[end - 1][0] + UNKNOWN_SCORE, end - 1, UNKNOWN)]
                for start in range(max(0, end - LONGEST), end):
                    if (piece := letters[start:end]) in self.scores and piece not in (START, END, UNKNOWN):
                        options.append((best[start][0] + self.scores[piece], start, piece))
                best.append(max(options, key=lambda option: option[0]))
            found, end = [], len(letters) if len(letters) > 1 else 0
            while end:
                _, start, piece = best[end]
                found.append(Piece(self.numbers[piece], spelled[start][1], spelled[end - 1][1] + 1))
                end = start
            self.known[word] = found[::-1]
        return self.known[word]

    def encode(self, text: str, start: int, end: int) -> list[Piece]:
        return [
            Piece(piece.number, word.start() + piece.start, word.start() + piece.end)
            for word in re.compile(r"\S+").finditer(text, start, end)
            for piece in self.split(word[0])
        ]


def published() -> dict[str, float]:
    """The checkpoint's pieces in its own order. A score is kept to a 64th, so that sums of them are exact."""
    listed = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_bytes())["model"]["vocab"]
    return {piece: round(score * 64) / 64 for piece, score in listed}


def cut(texts: Iterable[str]) -> dict[str, float]:
    """The marks, every single character, the checkpoint's commonest pieces, and those that the texts use most."""
    scores = published()
    whole, uses = Vocabulary(scores), Counter[str]()
    for word, count in Counter(word for text in texts for word in text.split()).items():
        for piece in whole.split(word) if count > 1 else []:
            uses[whole.pieces[piece.number]] += count
    usable = [piece for piece in scores if not re.fullmatch(r"<0x..>|\[[A-Z]+\]", piece)]
    wanted = [START, END, UNKNOWN, *(piece for piece in usable if len(piece) == 1), *usable[:COMMONEST]]
    wanted += [piece for piece, _ in uses.most_common()]
    return {piece: scores[piece] for piece in list(dict.fromkeys(wanted))[:SIZE]}
