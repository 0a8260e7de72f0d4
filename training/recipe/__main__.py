"""From a data folder to the model files. A run redoes the steps whose inputs have changed, and resumes."""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import analyser, claims, export, figures, fixtures, lexicon, linker, sample, student, vectors
from .annotation import coreference, events
from .careful import train as careful
from .edits import train as edits
from .judge import train as judge
from .mining import implicit, omissions, phrases, stated
from .mining.rows import Exporter
from .reader import fixture, tuning
from .steps import ROOT, STEPS, Ledger

BUILT_IN = ROOT / "crates/predalign-models/data"
STUDENTS = {
    "narrow": student.Plan(layers=(0, 1, 2, 3, 4, 5), inner=768, rounds=1),
    "shallow": student.Plan(layers=(0, 1, 3, 5), inner=1536, rounds=1),
}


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
        tuning.train(data, work, _built("features").parent, out)
    elif step in STUDENTS:
        network, names = export.restore(data, out)
        smaller = student.distil(network, data, STUDENTS[step], work / f"{step}.pt")
        export.analyser(smaller, names, work / step)
    elif step == "judge":
        judge.train(data, work, _built("features").parent, out)
    elif step == "careful":
        careful.train(data, work, _built("features").parent, out)
    elif step == "stated":
        stated.train(data, work, _built("features").parent, out)
    elif step == "omissions":
        omissions.train(data, work, _built("predalign"), out)
    elif step == "edits":
        edits.train(data, work.parent / "edit-opinions", _built("edit_features"), out)
    elif step == "figures":
        figures.train(data, _built("figure_features"), out)
    elif step == "claims":
        claims.train(data, _built("claim_features"), out)
    elif step == "fixtures":
        folder = work if sample.is_on else ROOT / "crates/predalign/tests/fixtures"
        folder.mkdir(parents=True, exist_ok=True)
        fixture.write(out, folder)
        network, names = export.restore(data, out)
        fixtures.pytorch(network, names, folder)
        fixtures.lin(data, folder)


def _start_from_built_in(out: Path) -> None:
    """A step can then go on from the shipped weights."""
    out.mkdir(parents=True, exist_ok=True)
    for file in BUILT_IN.glob("*.safetensors"):
        if not (out / file.name).exists():
            shutil.copy(file, out)


def _try(steps: list[str], data: Path, work: Path) -> None:
    """A model from so little data is useless, so each step starts from a copy of the built-in ones."""
    sample.is_on = True
    for step in steps:
        print(f"== {step}, on a sample", flush=True)
        shutil.copytree(BUILT_IN, work / "models", dirs_exist_ok=True)
        _run(step, data, work / step, work / "models")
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
        choices=[*STEPS, *STUDENTS],
        help="these, even if they are up to date; the last two write a model folder in the work folder",
    )
    parser.add_argument("--accept", action="store_true", help="run nothing, and take the steps' files as up to date")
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
    data, work, out = (path.resolve() for path in (arguments.data, arguments.work, arguments.out))
    _start_from_built_in(out)
    ledger = Ledger(work, data, out)
    # The tests' fixtures go with the built-in model.
    for step in arguments.steps or [step for step in STEPS if step != "fixtures" or out == BUILT_IN]:
        if step in STUDENTS:
            _run(step, data, work, out)
        elif arguments.accept:
            ledger.record(step)
        elif arguments.steps or not ledger.is_fresh(step):
            print(f"== {step}", flush=True)
            _run(step, data, ledger.folder(step), out)
            ledger.record(step)
        else:
            print(f"== {step} is up to date", flush=True)


if __name__ == "__main__":
    main()
