"""Mines the whole crawl, and has predalign learn `omissions.safetensors` from the table `realisations`."""

import json
import subprocess
from pathlib import Path

from .. import sample
from ..files import records


def train(data: Path, work: Path, predalign: Path, models: Path) -> None:
    corpus = work / "crawl.jsonl"
    articles = sorted(records(data / "news/crawl.jsonl.gz"), key=lambda article: article["date"])
    work.mkdir(parents=True, exist_ok=True)
    corpus.write_text("".join(json.dumps(it) + "\n" for it in articles[: sample.either(len(articles), 100)]))
    subprocess.run([predalign, "mine", corpus, "--model", models, "--out", work / "mined"], check=True)
    subprocess.run([predalign, "eval", "omissions", work / "mined", "--save-model", models], check=True)
