"""One table: each job through each interface, on a tiny input, a usual one and ten times that, beside its peers."""

import subprocess
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.message import EmailMessage
from functools import partial
from pathlib import Path

import spacy
from crossformat.converting import PAGE, WORD, WORD_PDF, convert
from redlines import Redlines

from . import checkpoint, versions
from .encoder import bare_encoder
from .harness import Bench, Cost, sentences_of, table, timed
from .interfaces import NAMES, Work

TINY, ARTICLE, DOCUMENT, ANSWER = 12, 600, 3000, 100
"""In words."""
Case = tuple[str, str, Work]
"""A job, the size of its input, and the work."""


def _timer(work: Callable[..., object], *arguments: object) -> Callable[[], Cost]:
    return partial(timed, partial(work, *arguments))


def _program(*command: object) -> Callable[[], Cost]:
    return _timer(partial(subprocess.run, capture_output=True, check=True), list(map(str, command)))


def _versions(bench: Bench) -> Iterator[Case]:
    for size in (TINY, DOCUMENT, 10 * DOCUMENT):
        paths = versions.prose(bench, size, every=20)
        old, new = (path.read_text() for path in paths)
        peers: dict[str, Callable[[], Cost]] = {"`git diff --word-diff`": partial(versions.word_diff, paths)}
        peers["redlines"] = _timer(lambda old, new: Redlines(old, new).output_markdown, old, new)
        yield "Versions", f"{size:,} words", Work("diff", paths, peers)


def _claims(bench: Bench) -> Iterator[Case]:
    """The peers' work grows with the source times the answer, so they are spared the largest input."""
    networks = {name: load() for name, load in checkpoint.NETWORKS.items()}
    for source, answer in ((TINY, TINY), (ARTICLE, ANSWER), (10 * ARTICLE, 10 * ANSWER)):
        paths = [bench.excerpt("a", source), bench.excerpt("b", answer)]
        texts = [path.read_text() for path in paths]
        peers = {name: _timer(checkpoint.is_supported, network, *texts) for name, network in networks.items()}
        yield "Claims", f"{source:,} and {answer:,} words", Work("check", paths, peers if source <= ARTICLE else {})


def _reports(bench: Bench) -> Iterator[Case]:
    pipeline = spacy.load("en_core_web_sm")
    for job, command in (("Reports", "diff"), *((f"`{it}`", it) for it in ("align", "fragments", "parse"))):
        for size in (TINY, ARTICLE, 10 * ARTICLE):
            paths = [bench.excerpt(side, size) for side in ("a" if command == "parse" else "ab")]
            texts = [path.read_text() for path in paths]
            peers = {"the bare encoder": bare_encoder([it for text in texts for it in sentences_of(text)])}
            peers |= {"spaCy": _timer(pipeline, *texts)} if command == "parse" else {}
            yield job, f"{size:,} words", Work(command, paths, peers)


def _corpora(bench: Bench) -> Iterator[Case]:
    """Each is made of pairs of articles, so that the share with a partner is the same at every size."""
    for command, usual in (("pair", 40), ("mine", 12)):
        for size in (2, usual, 10 * usual):
            articles = (pair[side] for pair in bench.pairs[: size // 2] for side in "ab")
            yield f"`{command}`", f"{size} articles", Work(command, [bench.write(f"corpus-{size}.jsonl", articles)])


def _in_each_format(text: str, markdown: Path) -> None:
    markdown.write_text(text)
    convert([markdown], (WORD, PAGE, WORD_PDF))
    saved = EmailMessage()
    saved.add_related(markdown.with_suffix(PAGE).read_text(), subtype="html")
    markdown.with_suffix(".mhtml").write_bytes(saved.as_bytes())
    times = (f"00:{at // 60 % 60:02}:{at % 60:02}" for at in range(len(text)))
    cues = enumerate(zip(times, sentences_of(text), strict=False), start=1)
    markdown.with_suffix(".srt").write_text("".join(f"{n}\n{at},000 --> {at},900\n{it}\n\n" for n, (at, it) in cues))


def _files(bench: Bench) -> Iterator[Case]:
    sources = {size: bench.scratch / f"document-{size}.md" for size in (TINY, DOCUMENT, 10 * DOCUMENT)}
    for size, markdown in sources.items():
        _in_each_format(bench.excerpt("a", size).read_text(), markdown)
    for ending in (".md", PAGE, ".mhtml", WORD, WORD_PDF, ".srt"):
        for size, markdown in sources.items():
            path = markdown.with_suffix(ending)
            peers = {"pandoc": _program("pandoc", "--to=plain", path)} if ending in (".md", PAGE, WORD) else {}
            peers |= {"pdftotext": _program("pdftotext", path, "-")} if ending == WORD_PDF else {}
            yield f"Reading `{ending}`", f"{size:,} words", Work("text", [path], peers)


def _row(bench: Bench, job: str, size: str, work: Work) -> list[str]:
    costs = bench.compare(work.systems())
    times = [f"{costs[name].seconds:.3f}" if name in costs else "" for name in NAMES]
    peers = "; ".join(f"{name} {costs[name].seconds:.3f}" for name in work.peers)
    return [job, size, *times, f"{costs[NAMES[0]].megabytes:.0f}", peers]


def jobs(bench: Bench) -> None:
    """It takes the last pairs, since the other parts take the first. It needs pandoc, LibreOffice and pdftotext."""
    bench = replace(bench, pairs=bench.pairs[::-1])
    cases = [case for make in (_versions, _claims, _reports, _corpora, _files) for case in make(bench)]
    table(["Job", "Input", *NAMES, "Peak MB", "Peers"], (_row(bench, *case) for case in cases))
