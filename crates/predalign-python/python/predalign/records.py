"""Typed, read-only views of predalign's output records. docs/formats.md describes each field."""

from __future__ import annotations

import copy
import html
import json
import reprlib
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from . import _native

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


def _public_hints(kind: type) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(kind).items() if not name.startswith("_")}


_fields: Callable[[type], dict[str, Any]] = cache(_public_hints)


def _wrap(hint: Any, value: Any) -> Any:
    if get_origin(hint) is list:
        return [_wrap(get_args(hint)[0], item) for item in value or []]
    kinds = (
        kind
        for kind in (hint, *get_args(hint))
        if get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Record)
    )
    return value if value is None or (kind := next(kinds, None)) is None else kind(value)


class Record:
    """One record. Its fields are attributes, and are built when they are first read."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, data: dict[str, Any] | str) -> None:
        """Wraps a record, given as a dictionary or as a line of JSON."""
        self.__dict__["_source"] = data

    @property
    def _data(self) -> dict[str, Any]:
        if isinstance(self.__dict__["_source"], str):
            self.__dict__["_source"] = json.loads(self.__dict__["_source"])
        data: dict[str, Any] = self.__dict__["_source"]
        return data

    def to_dict(self) -> dict[str, Any]:
        """The record as the command writes it."""
        source = self.__dict__["_source"]
        return dict(json.loads(source) if isinstance(source, str) else copy.deepcopy(source))

    def to_json(self) -> str:
        """The record as one line of JSON."""
        source = self.__dict__["_source"]
        return source if isinstance(source, str) else json.dumps(source, ensure_ascii=False, separators=(",", ":"))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in _fields(type(self)):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")
            return self.__dict__.setdefault(name, _wrap(_fields(type(self))[name], self._data.get(name)))

        def __setattr__(self, name, value):
            raise AttributeError(f"{type(self).__name__} is read-only; to_dict() gives a copy to change")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_fields(type(self))})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._data == other._data

    def __hash__(self) -> int:
        return hash(json.dumps(self._data, sort_keys=True))

    def __reduce__(self) -> tuple[type[Record], tuple[Any]]:
        return type(self), (self.__dict__["_source"],)

    def __repr__(self) -> str:
        def show(value: object) -> str:
            if isinstance(value, list):
                return f"[{len(value)}]"
            return repr(value) if isinstance(value, Record) else _short.repr(value)

        shown = (f"{name}={show(getattr(self, name))}" for name in self._shown or _fields(type(self)))
        return f"{type(self).__name__}({', '.join(shown)})"


class Span(Record):
    """A stretch of a text: `text[start:end]` spells it."""

    text: str
    start: int
    end: int


class Phrase(Span):
    _shown = ("text", "start", "end")
    head: Span


class Argument(Phrase):
    _shown = ("role", "description", "text")
    role: str
    description: str
    referent: Phrase | None
    inherited: bool | None
    omissible: float | None
    """In a parse, the probability that a writer would leave it unsaid here."""


class Predicate(Span):
    _shown = ("text", "roleset", "negated", "modality", "arguments")
    phrase: Span | None
    """All its words, if it has several, as "made a decision" has."""
    lemma: str
    pos: str
    roleset: str | None
    sentence: int
    negated: bool
    modality: Literal["fact", "plan", "possibility"]
    attribution: Phrase | None
    arguments: list[Argument]


class Word(Span):
    _shown = ("text", "lemma", "pos", "head", "relation")
    lemma: str
    pos: str
    tag: str
    head: int
    relation: str


class Difference(Record):
    """Words of a sentence, and words of the other text, that cannot both be right."""

    kind: str
    here: Span
    there: Span


class Edit(Record):
    """Words that one version has in place of the other's. One of the spans is None for an insertion or a deletion."""

    here: Span | None
    there: Span | None
    at: int
    matters: Literal["substance", "wording", "form"]
    kind: str


class Sentence(Record):
    """Where a sentence lies, and what the other text makes of it. `verdict` is None if it was not judged."""

    _shown = ("start", "end", "verdict")
    start: int
    end: int
    boilerplate: bool | None
    verdict: Literal["supported", "partial", "unsupported", "conflict"] | None
    support: float | None
    evidence: list[int]
    """Indexes into the other side's sentences, the best first."""
    lacking: list[Span]
    differences: list[Difference]
    weight: float | None
    where: str | None
    skipped: Literal["boilerplate", "no-claim", "source"] | None
    change: Literal["same", "edited", "moved", "new"] | None
    """Only versions have it, with `edits` and `shift`."""
    edits: list[Edit]
    shift: Literal["heading", "lead-in", "order", "antecedent", "reference"] | None
    cites: list[int] | None
    """Under `check`, the indexes of the sources that it cites; None if it has no citation."""
    read_as: list[str]
    """The statements that were judged, where those are not the sentence as it stands."""
    worked_out: list[str]
    disputed: list[Difference]
    """Where one source contradicts it though another bears it out."""
    words: list[Word]
    """Only a parse has them."""


class Cell(Record):
    start: int
    end: int
    column: str | None


class Hyperlink(Record):
    start: int
    end: int
    target: str


class Mark(Record):
    """Code points that are markup, and no text."""

    start: int
    end: int


class Block(Record):
    _shown = ("kind", "start", "end", "under")
    kind: Literal["heading", "paragraph", "item", "row", "note", "code", "margin", "metadata"]
    start: int
    end: int
    under: int | None
    """The index of its heading, lead-in or header row."""
    label: str | None
    speaker: str | None
    page: int | None
    cells: list[Cell]
    links: list[Hyperlink]
    marks: list[Mark]


class Part(Record):
    """Where one of several sources lies in their joined text."""

    id: str | int | float
    start: int
    end: int


class Document(Record):
    id: str | int | float | None
    title: str | None
    date: str | None
    source: str | None
    text: str


class File(Document):
    """A document that `read` took from a file. Its `id` is the file's name."""

    _shown = ("id", "text", "unread")
    blocks: list[Block]
    read_from: str | None
    unread: list[str]
    """A message for each part that was not read, such as a picture."""
    unread_checksum: str | None
    unread_text: str | None
    unread_objects: str | None


class Side(Document):
    _shown = ("text", "sentences", "predicates")
    parts: list[Part]
    blocks: list[Block]
    unread: list[str]
    """What its file has that was not read, such as a picture."""
    unread_checksum: str | None
    unread_text: str | None
    unread_objects: str | None
    sentences: list[Sentence]
    predicates: list[Predicate]
    entities: list[list[Phrase]]
    """Chains of two phrases or more that name one thing."""


class Parse(Side):
    version: int


class RolePair(Record):
    a: int
    b: int
    score: float


class Implicit(Record):
    _shown = ("side", "role", "description", "antecedent")
    side: Literal["a", "b"]
    argument: int
    role: str
    description: str
    core: bool
    antecedent: Phrase | None
    score: float | None
    in_clause: bool | None


class Measures(Record):
    wordnet: float
    verbnet: float
    distributional: float
    arguments: float


class Explanation(Record):
    raw: Measures
    normalised: Measures
    weights: Measures


class Link(Record):
    _shown = ("a", "b", "score", "certainty", "roles", "implicit")
    a: int
    b: int
    score: float
    certainty: Literal["sure", "possible"] | None
    roles: list[RolePair]
    implicit: list[Implicit]
    explanation: Explanation | None


class Event(Record):
    a: list[int]
    b: list[int]


class Conflict(Record):
    a: int
    b: int
    kind: str
    a_span: Span
    b_span: Span


class Figure(Record):
    """An amount, time or date that two reports give for what seems one thing."""

    _shown = ("what", "a", "b", "agree")
    what: str
    a: Span
    b: Span
    a_sentence: int
    b_sentence: int
    agree: bool


class VerdictCounts(Record):
    supported: int
    partial: int
    unsupported: int
    conflict: int


class Verdicts(Record):
    """How many sentences of each side have each verdict; None for a side that was not judged."""

    a: VerdictCounts | None
    b: VerdictCounts | None


class Summary(Record):
    agree: int
    conflict: int
    a_only: int
    b_only: int
    a_supported: float | None
    b_supported: float | None
    verdicts: Verdicts | None
    """None in a record that was stored before there were verdicts."""
    unread_change: bool | None
    """True if two versions differ in a part that was not read, such as a scanned page."""


class _Report(Record):
    version: int
    method: str

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return _native.render(self.to_json(), "html", all=False)

    def to_markdown(self, *, all: bool = False) -> str:
        """The view for a pull request's comment. `all` shows every omission, and not only the weightiest."""
        return _native.render(self.to_json(), "markdown", all)

    def to_text(self, *, all: bool = False, events: bool = False) -> str:
        """The terminal view. `all` shows every omission, and `events` adds the shared events, as `align` does."""
        return _native.render(self.to_json(), "events" if events else "text", all)

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        # In a frame, the page's style and script cannot touch the notebook.
        page = html.escape(self.to_html())
        return f'<iframe sandbox="allow-scripts" style="width:100%;height:44rem;border:0" srcdoc="{page}"></iframe>'


class Comparison(_Report):
    """The semantic diff of two texts. `print` shows the terminal view, and a notebook shows the HTML report."""

    _shown = ("id", "links", "conflicts", "summary")
    id: str | int | float
    a: Side
    b: Side
    links: list[Link]
    events: list[Event]
    conflicts: list[Conflict]
    figures: list[Figure]
    summary: Summary

    @property
    def compared_as(self) -> Literal["versions", "reports", "claims"]:
        """The record's `as`, which is a keyword in Python."""
        job: Literal["versions", "reports", "claims"] = self._data.get("as", "reports")
        return job

    def to_docx(self) -> bytes:
        """A Word file with each edit as a tracked change. The texts must have been compared as versions."""
        return _native.tracked_changes(self.to_json())

    def predicates(self, between: Link | Conflict) -> tuple[Predicate, Predicate]:
        """The two predicates of a link or a conflict."""
        return self.a.predicates[between.a], self.b.predicates[between.b]


class Reading(Record):
    text: int
    predicate: int
    span: Span


class Disagreement(Record):
    kind: str
    values: list[Reading]


class SharedEvent(Record):
    texts: list[int]
    mentions: list[list[int]]
    disagreements: list[Disagreement]


class PairSentences(Record):
    """The sentences of two among several texts, each judged against the other."""

    a: list[Sentence]
    b: list[Sentence]


class SurveyPair(Record):
    a: int
    b: int
    links: list[Link]
    conflicts: list[Conflict]
    summary: Summary
    sentences: PairSentences | None


class Survey(_Report):
    """The events of several texts."""

    _shown = ("texts", "events")
    texts: list[Side]
    events: list[SharedEvent]
    pairs: list[SurveyPair]


class Pattern(Record):
    a: str
    b: str
    reworded: bool


class Fragment(Record):
    _shown = ("a", "b", "relation", "score")
    a: Span
    b: Span
    relation: Literal["paraphrase", "containment", "backwards-containment", "related"] | None
    score: float
    reworded: bool
    respelled: bool | None
    pattern: Pattern | None


class Fragments(Record):
    """The fragment pairs of two texts."""

    _shown = ("id", "method", "fragments")
    version: int
    id: str | int | float
    method: str
    a_text: str
    b_text: str
    fragments: list[Fragment]
    steps: list[str]


class Pair(Record):
    """Two articles that report one story. `align_many` takes these as they are."""

    _shown = ("id", "score", "copy", "a", "b")
    version: int
    id: int
    score: float
    copy: bool
    a: Document
    b: Document


class Mined(Record):
    """What a run of `mine` read and wrote."""

    corpus: dict[str, Any]
    stories: int
    rows: dict[str, int]
    paraphrases: int
