"""Distils a student with fewer layers, on the labelled data and on news that the full model has labelled."""

import json
import subprocess
from pathlib import Path

from . import analyser, corpora, export
from .files import records

ARTICLES = 400
EPOCHS = 3


def distil(data: Path, work: Path, program: Path, layers: list[int], out: Path) -> None:
    """`program` is predalign, which labels the news. `layers` are those of the full model that the student starts from."""
    crawl = records(data / "news/crawl.jsonl.gz")
    articles = "\n".join(json.dumps({"text": article["text"]}) for article in crawl[:: len(crawl) // ARTICLES])
    parsed = subprocess.run([program, "parse", "-"], input=articles.encode(), stdout=subprocess.PIPE, check=True).stdout
    sentences, teacher = analyser.labelled(data)
    sentences["news"] = analyser.fitting("news", corpora.conllu(parsed.decode(), data))
    network, names = analyser.load(data, work)
    network.keep_layers(layers)
    course = analyser.Course(
        sentences, analyser.SHARES | {"news": 1 / EPOCHS, "examples": 0.05}, EPOCHS, first_examples_epoch=0
    )
    analyser.fit(network, names, course, teacher, work / f"student-{'-'.join(map(str, layers))}.pt")
    export.analyser(network, names, out)
