"""Words to the encoder's pieces. `analysis/pieces.rs` does the same at run time."""

from dataclasses import dataclass
from functools import cache

import torch
from tokenizers import Tokenizer
from torch import Tensor

from . import hub

WINDOW = 192
"""The most pieces that the encoder reads at once, with its two marks."""
WORD_PIECES = 10
"""A longer word is represented by its first nine pieces and its last."""
UNKNOWN, START, END = 100, 101, 102
CASES = 5
PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"'})
SPELLED = {"``": '"', "''": '"', "`": "'", "-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"}


@cache
def tokenizer() -> Tokenizer:
    loaded = Tokenizer.from_file(str(hub.download(hub.ANALYSER, "tokenizer.json")))
    loaded.no_padding()
    loaded.no_truncation()
    return loaded


@cache
def split(word: str) -> tuple[int, ...]:
    ids = tokenizer().encode(SPELLED.get(word, word).translate(PLAIN), add_special_tokens=False).ids or [UNKNOWN]
    return tuple(ids if len(ids) <= WORD_PIECES else ids[: WORD_PIECES - 1] + ids[-1:])


def letter_case(word: str) -> int:
    """0 for no letters of either case, then lower, capitalised, upper and mixed."""
    upper, lower = sum(map(str.isupper, word)), sum(map(str.islower, word))
    if not upper:
        return 1 if lower else 0
    if upper == 1 and word[0].isupper():
        return 2
    return 4 if lower else 3


def length(words: list[str]) -> int:
    return 2 + sum(len(split(word.lower())) for word in words)


@dataclass
class Encoded:
    """A padded batch. Word 0 is the start mark, which stands for the tree's root."""

    ids: Tensor
    cases: Tensor
    first: Tensor
    last: Tensor
    is_word: Tensor


def padded(rows: list[list[int]], value: int = 0) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [value] * (width - len(row)) for row in rows])


def encode(sentences: list[list[str]]) -> Encoded:
    ids, cases, firsts, lasts = [], [], [], []
    for words in sentences:
        row, case, first, last = [START], [0], [0], [0]
        for word in words:
            found = split(word.lower())
            first.append(len(row))
            row.extend(found)
            last.append(len(row) - 1)
            case.extend([letter_case(word)] * len(found))
        ids.append([*row, END])
        cases.append([*case, 0])
        firsts.append(first)
        lasts.append(last)
    return Encoded(padded(ids), padded(cases), padded(firsts), padded(lasts), padded(firsts) > 0)
