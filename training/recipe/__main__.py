"""From a data folder to the model files. Every step keeps its results in the work folder, so a rerun resumes."""

import argparse
import json
import subprocess
from pathlib import Path

from . import analyser, export, fixtures, lexicon, linker, student, vectors
from .judge import train as judge
from .reader import export as reader_export
from .reader import train as reader

ROOT = Path(__file__).resolve().parents[2]
STEPS = ("analyser", "lexicon", "counts", "linker", "reader", "judge", "fixtures")
EXPERIMENTS = ("more-reader", "full-precision", "student")
STUDENT_LAYERS, STUDENT_EPOCHS = [0, 2, 5], 3


def _built(name: str) -> Path:
    """Builds the command and the features program, with the model files as they now are."""
    command = ["cargo", "build", "--release", "--bins", "--examples", "--message-format", "json-render-diagnostics"]
    messages = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return next(
        Path(path)
        for message in messages
        if (path := json.loads(message).get("executable")) and Path(path).stem == name
    )


def _run(step: str, data: Path, work: Path, out: Path) -> None:
    if step == "analyser":
        analyser.train(data, work)
        network, names = analyser.load(data, work)
        export.embeddings(network, out)
        export.analyser(network, names, out)
    elif step == "lexicon":
        lexicon.build(data, vectors.build(data, work), out)
    elif step == "counts":
        subprocess.run([_built("predalign"), "counts", data / "news/crawl.jsonl.gz", "--out", out], check=True)
    elif step == "linker":
        linker.train(data, work, _built("features"), out)
    elif step == "reader":
        reader_export.write(*reader.from_checkpoint(data, work), out)
    elif step == "more-reader":
        network_so_far, vocabulary = reader_export.restore(out)
        reader.fit(network_so_far, vocabulary, data, work / "more-reader.pt", reader.PASSES[1][0].start)
        reader_export.write(reader.blended(network_so_far, vocabulary), vocabulary, out)
    elif step == "judge":
        judge.train(data, work, _built("features").parent, out)
    elif step == "fixtures":
        reader_export.fixture(out, ROOT / "crates/predalign/tests/fixtures")
        fixtures.pytorch(*analyser.load(data, work), ROOT / "crates/predalign/tests/fixtures")
        fixtures.lin(data, ROOT / "crates/predalign/tests/fixtures")
    elif step == "full-precision":
        export.analyser(*analyser.load(data, work), work / step, full_precision=True)
    else:
        student.distil(data, work, _built("predalign"), out, STUDENT_LAYERS, STUDENT_EPOCHS)


def main() -> None:
    built_in = ROOT / "crates/predalign-models/data"
    parser = argparse.ArgumentParser(prog="training/run", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder; training/README.md lists what it holds")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "training/work", help="checkpoints; empty it to start afresh"
    )
    parser.add_argument(
        "--out", type=Path, default=built_in, help="the model folder to write (default: the built-in one)"
    )
    parser.add_argument(
        "--steps",
        nargs="+",
        choices=STEPS + EXPERIMENTS,
        help="only these; more-reader trains the reader of --out further, "
        "and the last two write a model folder in the work folder",
    )
    arguments = parser.parse_args()
    if not (arguments.data / "treebanks/ewt-train.conllu.gz").exists():
        parser.error(f"{arguments.data} has no treebanks/ewt-train.conllu.gz")
    # The tests' fixtures go with the built-in model.
    for step in arguments.steps or (STEPS if arguments.out == built_in else STEPS[:-1]):
        print(f"== {step}", flush=True)
        _run(step, arguments.data.resolve(), arguments.work.resolve(), arguments.out.resolve())


if __name__ == "__main__":
    main()
