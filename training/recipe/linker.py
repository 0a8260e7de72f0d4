"""Fits the trees of `linker.safetensors`. The features come from the Rust code that will use them."""

import json
import pickle
import random
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from . import forests, link_data, link_head, made_pairs, sample, taught
from .analyser import SEED
from .files import replacing
from .forests import Floats, Forest, Shape
from .judge.rows import Measurer, model_folder
from .link_data import FOLDS, Example
from .verdicts import own as own_labels

TREES = {"within": 100, "pair": 150, "link": 260, "role": 100, "antecedent": 80, "word": 120, "reread": 150}
SHAPES = {"reread": Shape(depth=3, features=0.4, rate=0.05)}
UNREAD_FOLD, REREAD_PAIRS = 2, 800
"""The head for links never sees this fold, and `reread` learns from so many of its pairs."""
REREAD_SCALE = (0.75, -0.35)
"""A slope and a shift of its log odds, chosen on `ecb-excerpts-dev`: it is too sure of itself on other stories."""
PLACE_COLUMNS = 7
# So many of the rows are plainly wrong that a sample of them, weighted up, teaches as much.
WRONG_KEPT = 0.3
SAMPLED_FROM = 150_000
ACROSS_WEIGHT = 0.3
T = TypeVar("T")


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
        return forests.fit(names, self.rows[kept], self.labels[kept], self.weights[kept], TREES[task], SHAPES.get(task))


class Trainer:
    def __init__(self, program: Path, models: Path, work: Path) -> None:
        self.program, self.models, self.work = program, models, work
        self.head: link_head.Tensors = {}
        listing = subprocess.run([program, "names"], capture_output=True, text=True, check=True).stdout
        self.names = {task: names for task, *names in map(str.split, listing.splitlines())}

    def write(self, known: dict[str, Forest], folder: Path) -> None:
        trees = {name: known.get(name, Forest()) for name in TREES}
        forests.write(trees, folder / "linker.safetensors", tensors=self.head)

    def rows(self, task: str, examples: list[Example], known: dict[str, Forest]) -> Floats:
        texts = json.dumps([example.texts for example in examples]).encode()
        with tempfile.TemporaryDirectory() as folder:
            self.write(known, model_folder(Path(folder), self.models, "linker"))
            found = subprocess.run([self.program, task, folder], input=texts, stdout=subprocess.PIPE, check=True)
        return np.frombuffer(found.stdout, "<f4").reshape(-1, PLACE_COLUMNS + len(self.names[task]))

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """What an earlier run with the same inputs made, if it got so far."""
        path = self.work / f"{name}.pickle"
        if not path.exists():
            made = pickle.dumps(make())
            with replacing(path) as partial:
                partial.write_bytes(made)
        found: T = pickle.loads(path.read_bytes())
        return found

    def table(self, task: str, examples: list[Example], known: dict[str, Forest]) -> Table:
        rows = self.rows(task, examples, known)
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

    def stage(self, task: str, make_table: Callable[[], Table], name: str = "") -> list[Forest]:
        """The trees without each fold, then those fitted on all. Their scale is set on the left-out folds."""

        def fit() -> list[Forest]:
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
            return fitted

        return self.kept(name or task, fit)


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
    written = sample.some(taught.written(), 30)
    everything += written

    def head() -> link_head.Tensors:
        seen = link_head.sentence_pairs([it for it in reports if it.fold != UNREAD_FOLD])
        seen += [it for it in sentences + written if it.fold != UNREAD_FOLD]
        return link_head.fit(seen, Measurer(program.parent, models, work.parent / "measured"), models)

    trainer.head = trainer.kept("head", head)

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
        return Table.joined(
            [trainer.table(task, [e for e in examples if e.fold == fold], version(fold)) for fold in range(FOLDS)]
        )

    def version(fold: int) -> dict[str, Forest]:
        return {name: versions[fold] for name, versions in fitted.items()}

    def reread() -> Table:
        unread = [it for it in reports if it.fold == UNREAD_FOLD]
        unread = random.Random(SEED).sample(unread, min(len(unread), REREAD_PAIRS))
        unread += [it for it in sentences + written if it.fold == UNREAD_FOLD]
        refolded = [replace(it, fold=at % FOLDS) for at, it in enumerate(unread)]
        return trainer.table("reread", refolded, version(UNREAD_FOLD))

    def careful(examples: list[Example]) -> Floats:
        """The places of the pairs that `careful` reads, each with its log odds."""
        rows = trainer.rows("reread", examples, version(-1))
        return np.column_stack([rows[:, :3], fitted["reread"][-1].logits(rows[:, PLACE_COLUMNS:])])

    def with_taught() -> Table:
        read = trainer.kept("read", lambda: taught.by_the_reader(own_labels.look_alikes(data), careful, SEED))
        table = trainer.table("link", read, version(-1))
        # The reader knows which words mean the same. Of one word on both sides it knows no more than the trees.
        table.weights *= table.rows[:, trainer.names["link"].index("same_lemma+")] == 0
        return Table.joined([labelled, table])

    labelled = trainer.kept("link-table", lambda: by_fold("link", everything))
    fitted["link"] = trainer.stage("link", lambda: labelled)
    fitted["reread"] = trainer.stage("reread", lambda: trainer.kept("reread-table", reread))
    fitted["link"] = trainer.stage("link", with_taught, "taught")
    fitted["role"] = trainer.stage("role", lambda: by_fold("role", reports + sentences))
    fitted["antecedent"] = trainer.stage("antecedent", lambda: by_fold("antecedent", reports[::2]))
    fitted["reread"][-1].rescale(*REREAD_SCALE)
    trainer.write(version(-1), models)
