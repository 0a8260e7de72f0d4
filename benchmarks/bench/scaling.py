"""predalign against itself: at other sizes, stage against stage, and under Ray."""

import datetime
import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from shutil import rmtree

from .harness import Bench, Cost, Record, run, table, texts_of, timed, words


def _two_texts(bench: Bench, size: int) -> list[Path]:
    return [bench.excerpt(side, size) for side in "ab"]


def _row(what: str, ours: Cost, base: Cost) -> list[str]:
    return [
        what,
        f"{ours.seconds:.2f} s against {base.seconds:.2f} s",
        f"{ours.seconds / base.seconds:.2f}",
        f"{ours.megabytes:.0f} MB against {base.megabytes:.0f} MB",
    ]


HEADER = ["What", "Time", "Ratio", "Peak memory"]


def sizes(bench: Bench) -> None:
    """`bench.pairs` must hold 50,000 words a side."""
    tenth = bench.pairs[: len(bench.pairs) // 10]
    few, many = bench.write("few.jsonl", tenth), bench.write("many.jsonl", bench.pairs[: 10 * len(tenth)])
    longest = _two_texts(bench, 7500)
    costs = bench.compare(
        {
            **{
                str(size): partial(run, "align", *_two_texts(bench, size), "--format=jsonl")
                for size in (12, 5000, 50_000)
            },
            "few": lambda: run("align", "--pairs", few),
            "many": lambda: run("align", "--pairs", many),
            "mincut": lambda: run("align", *longest, "--method=mincut", "--format=jsonl"),
            "analysis": lambda: run("parse", *longest),
        }
    )
    thousand = Cost(
        costs["many"].seconds * 1000 / words(texts_of(bench.pairs[: 10 * len(tenth)])), costs["many"].megabytes
    )
    table(
        HEADER,
        [
            _row("Two texts of 12 words, against 1,000 words in bulk", costs["12"], thousand),
            _row("Two texts of 50,000 words, against two of 5,000", costs["50000"], costs["5000"]),
            _row(f"{10 * len(tenth)} pairs of articles, against {len(tenth)}", costs["many"], costs["few"]),
            _row("`mincut` on two texts of 7,500 words, against their analysis", costs["mincut"], costs["analysis"]),
        ],
    )


def careful(bench: Bench) -> None:
    """`bench.pairs` must hold 50,000 words a side."""
    bulk, short = bench.pairs[:10], [bench.scratch / "short-a.txt", bench.scratch / "short-b.txt"]
    short[0].write_text("Refunds are paid within 30 days of the return.")
    short[1].write_text("You will be repaid within 60 days.")
    few = bench.write("few.jsonl", bulk)
    costs = bench.compare(
        {
            "short": lambda: run("diff", *short),
            "bulk": lambda: run("align", "--pairs", few),
            **{str(size): partial(run, "diff", *_two_texts(bench, size), "--format=jsonl") for size in (5000, 50_000)},
        }
    )
    thousand = Cost(costs["bulk"].seconds * 1000 / words(texts_of(bulk)), costs["bulk"].megabytes)
    table(
        HEADER,
        [
            _row("`diff` on two short sentences, against `align` on 1,000 words in bulk", costs["short"], thousand),
            _row("`diff` on two texts of 50,000 words, against two of 5,000", costs["50000"], costs["5000"]),
        ],
    )


def threads(bench: Bench) -> None:
    inputs: dict[str, list[object]] = {
        "10 pairs of articles": ["--pairs", bench.write("few.jsonl", bench.pairs[:10])],
        "two texts of 3,000 words": [*_two_texts(bench, 3000), "--format=jsonl"],
    }
    rows = []
    for command, (what, flags) in product(("align", "diff"), inputs.items()):
        costs = bench.compare({count: partial(run, command, *flags, f"--threads={count}") for count in "12"})
        rows.append(_row(f"`{command}` on {what}: one thread against two", costs["1"], costs["2"]))
    table(HEADER, rows)


def _shifted(article: Record, copy: int) -> Record:
    return article | {"date": str(datetime.date.fromisoformat(article["date"]) + datetime.timedelta(days=500 * copy))}


def pairing(bench: Bench) -> None:
    """The corpus must be JSON Lines with ISO dates. Its analysis is timed on a sample, and scaled by the words."""
    once = bench.write("once.jsonl", bench.articles())
    tenfold = bench.write(
        "tenfold.jsonl", (_shifted(article, copy) for copy in range(10) for article in bench.articles())
    )
    sample = bench.write("sample.jsonl", ({"text": text} for text in texts_of(bench.pairs)))
    costs = bench.compare(
        {
            "once": lambda: run("pair", once),
            "tenfold": lambda: run("pair", tenfold),
            "sample": lambda: run("parse", sample),
        }
    )
    scale = words(article["text"] for article in bench.articles()) / words(texts_of(bench.pairs))
    table(
        HEADER,
        [
            _row(
                "Analysing the corpus (scaled from a sample), against `pair`",
                Cost(scale * costs["sample"].seconds, costs["sample"].megabytes),
                costs["once"],
            ),
            _row("`pair` on ten times the corpus, dates shifted, against once", costs["tenfold"], costs["once"]),
        ],
    )


def undated(bench: Bench) -> None:
    """The corpus must be JSON Lines with ISO dates."""
    articles = [_shifted(article, copy) for copy in range(5) for article in bench.articles()]
    chance = random.Random(0)
    some = bench.write("some.jsonl", (it | {"date": None} if chance.random() < 1 / 8 else it for it in articles))
    dated = bench.write("dated.jsonl", articles)
    costs = bench.compare({"some": lambda: run("pair", some), "dated": lambda: run("pair", dated)})
    what = "`pair` on five times the corpus with an eighth of its dates removed, against all its dates"
    table(HEADER, [_row(what, costs["some"], costs["dated"])])


def ray(bench: Bench) -> None:
    """The Ray job joins a cluster that is already up, and a job of one pair gives its start-up time."""
    from predalign.ray import private_node

    articles = list(bench.articles())
    first_month = min(article["date"] for article in articles)[:7]
    month = bench.write("month.jsonl", (article for article in articles if article["date"].startswith(first_month)))
    one, out = bench.write("one.jsonl", [{"a": "Kim won.", "b": "Kim lost."}]), bench.scratch / "mined"

    def afresh(job: Callable[[], Cost]) -> Callable[[], Cost]:
        def measure() -> Cost:
            rmtree(out, ignore_errors=True)
            return job()

        return measure

    with private_node() as arguments:
        from ray.cluster_utils import Cluster

        cluster = Cluster()  # type: ignore[no-untyped-call, unused-ignore]
        cluster.add_node(num_cpus=1, **arguments)

    def on_ray(*flags: object) -> Cost:
        command = [
            sys.executable,
            "-m",
            "predalign.ray",
            "--quiet",
            "--workers=1",
            "--address",
            cluster.address,
            "--out",
            out,
            *flags,
        ]
        return timed(lambda: subprocess.run(list(map(str, command)), check=True, stderr=subprocess.DEVNULL))

    try:
        mined = bench.compare(
            {
                "mine": afresh(lambda: run("mine", month, "--threads=1", "--out", out)),
                "ray": afresh(lambda: on_ray(month)),
                "start": afresh(lambda: on_ray("--pairs", one)),
            }
        )
    finally:
        cluster.shutdown()  # type: ignore[no-untyped-call, unused-ignore]
    speed = mined["mine"].seconds / (mined["ray"].seconds - mined["start"].seconds)
    print(f"One Ray worker on {first_month} has {speed:.2f} of the speed of `mine --threads 1`,")
    print(f"less {mined['start'].seconds:.0f} s of start-up.\n")
