"""`diff` on two versions, beside the bare encoder and a plain word diff, and at ten times the size."""

import json
import random
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .encoder import bare_encoder
from .harness import SENTENCE_END, Bench, Cost, run, sentences_of, table, texts_of, timed, words

WORDS = 50_000


def _edited(sentence: str, chance: random.Random) -> str:
    """A word is dropped, replaced or added."""
    own = sentence.split(" ")
    at, other = chance.randrange(len(own)), chance.choice(own)
    own[at : at + 1] = chance.choice([[], [other], [own[at], other]])
    return " ".join(own)


def prose(bench: Bench, size: int, every: int) -> list[Path]:
    """Two versions of so many words, with one sentence in `every` edited."""
    text = bench.excerpt("a", size).read_text()
    chance, sentences = random.Random(0), re.split(SENTENCE_END, text)
    new = "".join(sentence if at % every else _edited(sentence, chance) for at, sentence in enumerate(sentences))
    return _written(bench, f"prose-{size}.txt", text, new)


def _like_lines(bench: Bench, name: str, head: str, line: str, count: int) -> list[Path]:
    """One line in ten has another price."""
    old, new = (
        head + "".join(line.format(n, n % 97 + rise * (n % 10 == 0)) for n in range(count)) for rise in (0, 500)
    )
    return _written(bench, f"{name}-{count}.md", old, new)


def _written(bench: Bench, name: str, old: str, new: str) -> list[Path]:
    paths = [bench.scratch / f"old-{name}", bench.scratch / f"new-{name}"]
    for path, text in zip(paths, (old, new), strict=True):
        path.write_text(text)
    return paths


def word_diff(paths: list[Path]) -> Cost:
    return timed(lambda: subprocess.run(["git", "diff", "--no-index", "--word-diff", *paths], capture_output=True))


def versions(bench: Bench) -> None:
    """`bench.pairs` must hold 50,000 words a side."""
    paths = prose(bench, WORDS, every=100)
    texts = [path.read_text() for path in paths]
    shapes = {
        "table": ("| Part | Name | Price |\n|---|---|---|\n", "| P{} | Steel bolt | ${} |\n"),
        "list": ("The prices are:\n\n", "- Bolt P{} costs ${}.\n"),
    }
    systems: dict[str, Callable[[], Cost]] = {
        "the bare encoder": bare_encoder([sentence for text in texts for sentence in sentences_of(text)]),
        "`diff`": partial(run, "diff", *paths),
        "`diff --effort fast`": partial(run, "diff", *paths, "--effort=fast"),
        "`git diff --word-diff`, which judges nothing": partial(word_diff, paths),
    }
    sized = {
        f"{name} {count}": partial(run, "diff", *_like_lines(bench, name, *shape, count))
        for name, shape in shapes.items()
        for count in (1000, 10_000)
    }
    costs = bench.compare(systems | sized)
    print(f"Two versions with {words(texts):,} words in all, and one sentence in a hundred edited.\n")
    bare = costs["the bare encoder"].seconds
    table(
        ["System", "Time", "Against the bare encoder", "Peak memory"],
        (
            [
                name,
                f"{cost.seconds:.2f} s",
                f"{bare / cost.seconds:.1f}",
                f"{cost.megabytes:.0f} MB" * bool(cost.megabytes),
            ]
            for name, cost in costs.items()
            if name in systems
        ),
    )
    rows = ((name, costs[f"{name} 1000"], costs[f"{name} 10000"]) for name in shapes)
    table(
        ["Like lines, with one in ten edited", "1,000", "10,000", "Ratio", "Peak memory"],
        (
            [
                f"A {name}",
                f"{few.seconds:.2f} s",
                f"{many.seconds:.2f} s",
                f"{many.seconds / few.seconds:.1f}",
                f"{many.megabytes:.0f} MB",
            ]
            for name, few, many in rows
        ),
    )


def revisions(bench: Bench, pairs: Path) -> None:
    """Real revisions, beside the bare encoder on both versions."""
    texts = texts_of(map(json.loads, pairs.read_text().splitlines()))
    encoder = bare_encoder([sentence for text in texts for sentence in sentences_of(text)])
    bare, ours = bench.compare({"bare": encoder, "diff": partial(run, "diff", "--pairs", pairs)}).values()
    print(f"`diff` on {pairs.name}, {words(texts):,} words: {ours.seconds:.1f} s and {ours.megabytes:.0f} MB.")
    print(f"That is {bare.seconds / ours.seconds:.2f} times the speed of the bare encoder.\n")
