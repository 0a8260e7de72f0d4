"""Distils a student with fewer layers, on the labelled data and on news that the full model has labelled."""

import json
import subprocess
from pathlib import Path

from . import analyser, corpora, export, labels, sample
from .files import records
from .network import Network

ARTICLES = 300


def distil(data: Path, work: Path, program: Path, models: Path, layers: list[int], epochs: int) -> None:
    """Starts from some layers of the analyser in `models`. `program` is predalign, which labels the news.

    It writes two model folders in `work`: the student in int8, and in full precision.
    """
    crawl = records(data / "news/crawl.jsonl.gz")
    articles = "\n".join(
        json.dumps({"text": article["text"]}) for article in sample.some(crawl[:: len(crawl) // ARTICLES], 2)
    )
    command = [str(program), "parse", "-", "--model", str(models)]
    parsed = subprocess.run(command, input=articles.encode(), stdout=subprocess.PIPE, check=True).stdout
    sentences, teacher = analyser.labelled(data)
    sentences["news"] = analyser.fitting("news", corpora.conllu(parsed.decode(), data))
    names = labels.build(data, corpora.ewt(data, "train"))
    network = Network(names)
    export.restore(network, models)
    network.keep_layers(layers)
    shares = analyser.SHARES | {"news": 1 / 3, "examples": 0.05}
    name = f"student-{'-'.join(map(str, layers))}"
    analyser.fit(network, names, analyser.Course(sentences, shares, epochs, 0), teacher, work / f"{name}.pt")
    export.analyser(network, names, work / name)
    export.analyser(network, names, work / f"{name}-full-precision", full_precision=True)
