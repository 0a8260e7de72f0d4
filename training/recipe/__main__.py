"""From a data folder to the model files. Every step keeps its results in the work folder, so a rerun resumes."""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import analyser, export, fixtures, lexicon, linker, sample, student, vectors
from .annotation import coreference, events
from .judge import train as judge
from .mining import implicit, phrases
from .mining.rows import Exporter
from .reader import export as reader_export
from .reader import train as reader

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN = ROOT / "crates/predalign-models/data"
STEPS = (
    "analyser",
    "lexicon",
    "counts",
    "coreference",
    "events",
    "reader",
    "linker",
    "phrases",
    "implicit",
    "judge",
    "fixtures",
)
STUDENTS = {
    "narrow": student.Plan(layers=(0, 1, 2, 3, 4, 5), inner=768, rounds=1),
    "shallow": student.Plan(layers=(0, 1, 3, 5), inner=1536, rounds=1),
}
EXPERIMENTS = ("more-reader", "full-precision", *STUDENTS)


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
    elif step == "coreference":
        coreference.train(data, work / step, _built("annotation_features"), out)
    elif step == "events":
        events.train(data, _built("annotation_features"), out)
    elif step == "linker":
        linker.train(data, work, _built("features"), out)
    elif step in ("phrases", "implicit"):
        module = phrases if step == "phrases" else implicit
        module.train(data, Exporter(_built("features").parent, out), out)
    elif step == "reader":
        reader_export.write(*reader.from_checkpoint(data, work), out)
    elif step == "more-reader":
        network_so_far, vocabulary = reader_export.restore(out)
        reader.fit(network_so_far, vocabulary, data, work / "more-reader.pt", reader.PASSES[1][0].start)
        reader_export.write(reader.blended(network_so_far, vocabulary), vocabulary, out)
    elif step in STUDENTS:
        network, names = export.restore(data, out)
        smaller = student.distil(network, data, STUDENTS[step], work / f"{step}.pt")
        export.analyser(smaller, names, work / step)
    elif step == "judge":
        judge.train(data, work, _built("features").parent, out)
    elif step == "fixtures":
        folder = work if sample.is_on else ROOT / "crates/predalign/tests/fixtures"
        reader_export.fixture(out, folder)
        network, names = export.restore(data, out)
        fixtures.pytorch(network, names, folder)
        fixtures.lin(data, folder)
    else:
        export.analyser(*export.restore(data, out), work / step, full_precision=True)


def _try(steps: list[str], data: Path, work: Path) -> None:
    """A model from so little data is useless, so each step starts from a copy of the built-in ones."""
    sample.is_on = True
    for step in steps:
        print(f"== {step}, on a sample", flush=True)
        shutil.copytree(BUILT_IN, work / "models", dirs_exist_ok=True)
        _run(step, data, work, work / "models")
        texts = [ROOT / "examples/a.txt", ROOT / "examples/c.txt"]
        subprocess.run(
            [_built("predalign"), "diff", *texts, "--model", work / "models"], stdout=subprocess.DEVNULL, check=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="training/run", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder; training/README.md lists what it holds")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "training/work", help="checkpoints; empty it to start afresh"
    )
    parser.add_argument(
        "--out", type=Path, default=BUILT_IN, help="the model folder to write (default: the built-in one)"
    )
    parser.add_argument(
        "--steps",
        nargs="+",
        choices=STEPS + EXPERIMENTS,
        help="only these; more-reader trains the reader of --out further, "
        "and the last three write a model folder in the work folder",
    )
    parser.add_argument(
        "--sample", action="store_true", help="only try the steps, on a little data in a temporary folder"
    )
    arguments = parser.parse_args()
    if not (arguments.data / "treebanks/ewt-train.conllu.gz").exists():
        parser.error(f"{arguments.data} has no treebanks/ewt-train.conllu.gz")
    if arguments.sample:
        with tempfile.TemporaryDirectory() as work:
            _try(list(arguments.steps or STEPS), arguments.data.resolve(), Path(work))
        return
    # The tests' fixtures go with the built-in model.
    for step in arguments.steps or (STEPS if arguments.out == BUILT_IN else STEPS[:-1]):
        print(f"== {step}", flush=True)
        _run(step, arguments.data.resolve(), arguments.work.resolve(), arguments.out.resolve())


if __name__ == "__main__":
    main()
