"""One shape for every kind of labelled pair of texts."""

import re
import zlib
from dataclasses import dataclass, field
from difflib import SequenceMatcher

VERDICTS = ("supported", "partial", "unsupported", "conflict")
SUPPORTED, PARTIAL, UNSUPPORTED, CONFLICT = range(4)
Span = tuple[int, int]

_BREAK = re.compile(
    r"(?:(?<=[a-z0-9%)]{2}[.!?])|(?<=[.!?][\"'”’]))(?<!Mrs\.)(?<!Sen\.)(?<!Rep\.)(?<!Gov\.) +(?=[^a-z])|\s*\n\s*"
)
WORD = re.compile(r"\w+(?:[.,:]\d+)*|[^\w\s]")


@dataclass
class Claim:
    """A labelled sentence. Its spans count in its own text, but `evidence` and `there` count in the other."""

    side: int
    span: Span
    verdicts: tuple[int, ...]
    """The verdicts that the label allows. Many sets say only whether a sentence is supported."""
    evidence: list[Span] = field(default_factory=list)
    marked: list[Span] | None = None
    """The words that are lacking or differ, if they are known."""
    there: list[Span] = field(default_factory=list)
    by_evidence_alone: bool = False
    """Whether the label was given from the evidence alone, so that the rest of the other text may bear out more."""


@dataclass
class Labelled:
    texts: tuple[str, str]
    claims: list[Claim]
    group: str
    """Pairs with one group share a text or a story, and so are held out together."""

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.group.encode()) % folds


def overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def sentences(text: str) -> list[Span]:
    """A rough split, for the sets whose labels give no sentences."""
    edges = [0, *(edge for found in _BREAK.finditer(text) for edge in found.span()), len(text)]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if text[start:end].strip()]


def changed(text: str, other: str) -> list[Span]:
    """The words of a text that another version of it lacks."""
    words = list(WORD.finditer(text))
    matcher = SequenceMatcher(None, [word[0] for word in words], WORD.findall(other), autojunk=False)
    return [
        (words[start].start(), words[end - 1].end())
        for kind, start, end, _, _ in matcher.get_opcodes()
        if kind != "equal" and end > start
    ]
