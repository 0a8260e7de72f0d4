"""Fits the trees of `linker.safetensors`. The features come from the Rust code that will use them."""

import json
import pickle
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from . import forests, link_data, made_pairs, sample, taught
from .analyser import SEED
from .files import replacing
from .forests import Floats, Forest
from .link_data import FOLDS, Example
from .verdicts import own as own_labels

TREES = {"within": 100, "pair": 150, "link": 260, "role": 100, "antecedent": 80, "word": 120}
PLACE_COLUMNS = 7
# So many of the rows are plainly wrong that a sample of them, weighted up, teaches as much.
WRONG_KEPT = 0.3
SAMPLED_FROM = 150_000
ACROSS_WEIGHT = 0.3


@dataclass
class Table:
    rows: Floats
    labels: Floats
    weights: Floats
    folds: Floats

    @staticmethod
    def joined(parts: list["Table"]) -> "Table":
        return Table(
            *(
                np.concatenate([getattr(part, name) for part in parts])
                for name in ("rows", "labels", "weights", "folds")
            )
        )

    def fit(self, names: list[str], task: str, without_fold: int | None = None) -> Forest:
        kept = self.folds != without_fold
        return forests.fit(names, self.rows[kept], self.labels[kept], self.weights[kept], TREES[task])


class Trainer:
    def __init__(self, program: Path, models: Path, work: Path) -> None:
        self.program, self.models, self.work = program, models, work
        listing = subprocess.run([program, "names"], capture_output=True, text=True, check=True).stdout
        self.names = {task: names for task, *names in map(str.split, listing.splitlines())}

    def _rows(self, task: str, models: Path, examples: list[Example], width: int) -> Floats:
        texts = json.dumps([example.texts for example in examples]).encode()
        output = subprocess.run([self.program, task, models], input=texts, stdout=subprocess.PIPE, check=True).stdout
        return np.frombuffer(output, "<f4").reshape(-1, PLACE_COLUMNS + width)

    def read(self, examples: list[Example]) -> Floats:
        """The reader's log odds, in the sentences that the linker which is being replaced has doubts about."""
        path = self.work / "read.npy"
        if not path.exists():
            with replacing(path) as partial, partial.open("wb") as file:
                np.save(file, self._rows("reader", self.models, examples, 3))
        return np.array(np.load(path))[:, :-1]

    def table(self, task: str, examples: list[Example], known: dict[str, Forest]) -> Table:
        with tempfile.TemporaryDirectory() as folder:
            for name in ("embeddings", "analyser", "lexicon", "counts", "coreference", "events"):
                (Path(folder) / f"{name}.safetensors").symlink_to((self.models / f"{name}.safetensors").resolve())
            forests.write({name: known.get(name, Forest()) for name in TREES}, Path(folder) / "linker.safetensors")
            rows = self._rows(task, Path(folder), examples, len(self.names[task]))
        places = rows[:, :PLACE_COLUMNS].astype(int).tolist()
        labels, weights = np.array([_label(task, examples[place[0]], place) for place in places]).T
        if task == "within":
            # A text is in many pairs, and must count once.
            keys = [(examples[pair].texts[side], one, other) for pair, one, other, side, *_ in places]
            weights *= np.isin(np.arange(len(keys)), list({key: at for at, key in enumerate(keys)}.values()))
        if np.count_nonzero(weights) > SAMPLED_FROM:
            drawn = np.random.default_rng(SEED).random(len(rows)) < WRONG_KEPT
            weights *= np.where(labels > 0, 1, drawn / WRONG_KEPT)
        kept = weights > 0
        folds = np.array([examples[place[0]].fold for place in places])
        return Table(rows[kept, PLACE_COLUMNS:], labels[kept], weights[kept], folds[kept])

    def stage(self, task: str, make_table: Callable[[], Table]) -> list[Forest]:
        """The trees without each fold, then those fitted on all. Their scale is set on the left-out folds."""
        path = self.work / f"{task}.pickle"
        if not path.exists():
            table = make_table()
            fitted = [table.fit(self.names[task], task, fold) for fold in [*range(FOLDS), None]]
            logits = np.zeros(len(table.labels))
            for fold in range(FOLDS):
                logits[table.folds == fold] = fitted[fold].logits(table.rows[table.folds == fold])
            scale = LogisticRegression().fit(logits[:, None], table.labels, sample_weight=table.weights)
            for forest in fitted:
                forest.rescale(scale.coef_.item(), scale.intercept_.item())
            quality = average_precision_score(table.labels, logits, sample_weight=table.weights)
            print(f"{task}: {len(logits)} rows; average precision on left-out folds {quality:.3f}", flush=True)
            with replacing(path) as partial:
                partial.write_bytes(pickle.dumps(fitted))
        return list(pickle.loads(path.read_bytes()))


def _label(task: str, example: Example, place: list[int]) -> link_data.Label:
    offsets, sides, predicates = place[1:3], place[3:5], place[5:7]
    if task == "role" and not example.events(sides, predicates)[0]:
        return link_data.UNKNOWN
    return example.participants(sides, offsets) if task in ("role", "antecedent") else example.events(sides, offsets)


def train(data: Path, work: Path, program: Path, models: Path) -> None:
    trainer = Trainer(program, models, work)
    reports, sentences = link_data.reports(data), link_data.sentences(data)
    mixtures = made_pairs.mixtures(reports, SEED)
    everything = reports + mixtures + sentences + made_pairs.others(data, reports, sentences, SEED)
    reports, sentences = sample.some(reports, 60), sample.some(sentences, 60)
    mixtures, everything = sample.some(mixtures, 10), sample.some(everything, 100)
    everything += taught.written() + taught.by_the_reader(own_labels.look_alikes(data), trainer.read, SEED)

    def within() -> Table:
        # Few pairs inside one text are labelled, so pairs across texts help, with the features that both kinds have.
        own, across = trainer.table("within", reports + mixtures, {}), trainer.table("pair", reports[::3], {})
        shared = [
            trainer.names["pair"].index(name) if name in trainer.names["pair"] else -1
            for name in trainer.names["within"]
        ]
        across.rows = np.where(np.array(shared) < 0, np.nan, across.rows[:, shared])
        across.weights *= ACROSS_WEIGHT
        return Table.joined([own, across])

    fitted = {"within": trainer.stage("within", within)}
    fitted["word"] = trainer.stage("word", lambda: trainer.table("word", sentences, {}))
    fitted["pair"] = trainer.stage("pair", lambda: trainer.table("pair", everything, {}))

    def by_fold(task: str, examples: list[Example]) -> Table:
        # The earlier trees must be as unsure here as on new text, so no fold is scored by trees that saw it.
        known = [{name: versions[fold] for name, versions in fitted.items()} for fold in range(FOLDS)]
        return Table.joined(
            [trainer.table(task, [e for e in examples if e.fold == fold], known[fold]) for fold in range(FOLDS)]
        )

    fitted["link"] = trainer.stage("link", lambda: by_fold("link", everything))
    fitted["role"] = trainer.stage("role", lambda: by_fold("role", reports + sentences))
    fitted["antecedent"] = trainer.stage("antecedent", lambda: by_fold("antecedent", reports[::2]))
    forests.write({task: versions[-1] for task, versions in fitted.items()}, models / "linker.safetensors")
