"""Fits the trees of `phrases.safetensors`, which say how two phrases stand to each other."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import forests, link_data, sample
from ..forests import Floats
from ..link_data import GRAMMAR
from ..verdicts.public import crawl
from . import expressions
from .rows import LABELS, Exporter, Place, Rows, table

PARAPHRASE, LONGER_ENTAILS, SHORTER_ENTAILS, RELATED = range(4)
RELATIONS = {"paraphrase": 0, "containment": 1, "backwards-containment": 2, "related": 3}
PHRASIS = {"EQUI": PARAPHRASE, "FORW": LONGER_ENTAILS, "BACK": SHORTER_ENTAILS}
# Most pairs of PhrasIS are unrelated, and such phrases seldom become candidates.
UNRELATED_STEP = 15
REPEATS = 5
# The fields of `Thresholds` in `fragments/relations.rs`, in order. Tuned on mtref-dev.
THRESHOLDS = [0.6, 0.1, 0.45, 0.55]
# The features that may only make a paraphrase likelier, and those that may only make it less likely.
_FOR = """word_lemmas word_meaning word_mean word_synonyms word_closeness word_lin word_verbnet word_derived
word_spelling word_edits word_same_kind word_same_file second_change added_tied added_echo heads_tied"""
_AGAINST = """clashes changes_unlisted word_sense_rank word_numbers word_times added_a added_b added_numbers
added_arguments added_apart added_rarity markers_changed pronouns_changed hedge_differs heads_loose plural_differs"""


@dataclass
class Examples:
    values: Floats
    relations: NDArray[np.int_]
    weights: Floats

    def times(self, weight: float) -> "Examples":
        return Examples(self.values, self.relations, self.weights * weight)


def _labelled(rows: Rows, relations: dict[int, int]) -> Examples:
    """`relations` has some rows' labels, which are seen from the first text. Rows have the longer phrase first."""
    turned = {LONGER_ENTAILS: SHORTER_ENTAILS, SHORTER_ENTAILS: LONGER_ENTAILS}
    labels = [turned.get(it, it) if rows.places[at][1].side else it for at, it in relations.items()]
    return Examples(rows.values[list(relations)], np.array(labels), np.ones(len(labels)))


def _whole(exporter: Exporter, pairs: list[tuple[dict[str, str], int]]) -> Examples:
    rows, _ = exporter.rows([[pair["a"], pair["b"]] for pair, _ in pairs], "whole")
    return _labelled(rows, {at: pairs[place[0]][1] for at, place in enumerate(rows.places)})


def _phrasis(data: Path, exporter: Exporter) -> Examples:
    pairs = table(data / "sentences/phrasis-train.tsv")
    unrelated = [pair for pair in pairs if pair["relation"] == "UNR"][::UNRELATED_STEP]
    kept = [pair for pair in pairs if pair["relation"] != "UNR"] + unrelated
    return _whole(exporter, [(pair, PHRASIS.get(pair["relation"], RELATED)) for pair in kept])


def _written(exporter: Exporter) -> Examples:
    """Each is repeated, since a leaf needs forty rows and a kind of fault has only a few examples."""
    found = _whole(exporter, [(pair, RELATIONS[pair["relation"]]) for pair in table(LABELS / "phrases-written.tsv")])
    return Examples(found.values.repeat(REPEATS, 0), found.relations.repeat(REPEATS), found.weights.repeat(REPEATS))


def _from_crawl(data: Path, exporter: Exporter) -> Examples:
    """A label is used if its two phrases are still a candidate."""
    labels: dict[tuple[Any, ...], str] = {
        (row["a"], row["b"], *(int(row[name]) for name in ("a_start", "a_end", "b_start", "b_end"))): row["relation"]
        for row in table(LABELS / "phrases-crawl.tsv")
    }
    pairs = sample.some(sorted({key[:2] for key in labels}), 10)
    rows, _ = exporter.rows([[crawl(data)[article] for article in pair] for pair in pairs])
    keys = [(*pairs[pair], *min(places)[1:], *max(places)[1:]) for pair, *places in rows.places]
    found = _labelled(rows, {at: RELATIONS[labels[key]] for at, key in enumerate(keys) if key in labels})
    print(f"phrases: {len(found.relations)} of the crawl's {len(labels)} labels are on candidates", flush=True)
    return found


def _is_covered(gold: dict[str, Any], places: list[Place]) -> bool:
    """Whether each word of substance in either phrase has a link into the other."""
    sides = [gold[side] for side in "ab"]
    inside = [
        {at for at, (start, end) in enumerate(side["tokens"]) if end > place.offset and start < place.context}
        for side, place in zip(sides, places, strict=True)
    ]
    links = [link for link in gold["sure"] + gold["possible"] if link[0] in inside[0] and link[1] in inside[1]]
    loose = [
        side["text"][slice(*side["tokens"][at])].lower()
        for number, side in enumerate(sides)
        for at in inside[number] - {link[number] for link in links}
    ]
    return all(word in GRAMMAR or not re.search(r"\w", word) for word in loose)


def _word_aligned(data: Path, exporter: Exporter) -> Examples:
    pairs = sample.some(link_data.sentences(data), 60)
    rows, _ = exporter.rows([pair.texts for pair in pairs])
    covered = [_is_covered(pairs[pair].gold, sorted(places)) for pair, *places in rows.places]
    # Candidates overlap heavily, so those with one start share their weight. Those with added words are seldom chosen.
    starts = [(pair, min(places).offset) for pair, *places in rows.places]
    counts = Counter(starts)
    added = rows.values[:, [rows.names.index("added_a"), rows.names.index("added_b")]].sum(1)
    weights = np.array([counts[start] ** -0.7 for start in starts]) * np.exp(-0.3 * added)
    return Examples(rows.values, np.where(covered, PARAPHRASE, RELATED), weights)


def _fit(
    names: list[str], parts: list[Examples], relation: int, trees: int, without: tuple[str, ...] = ()
) -> forests.Forest:
    """It leaves out the features whose names start with `without`."""
    columns = [at for at, name in enumerate(names) if not name.startswith(without)]
    kept = [names[at] for at in columns]
    signed = [name + "+" * (name in _FOR.split()) + "-" * (name in _AGAINST.split()) for name in kept]
    forest = forests.fit(
        signed if relation == PARAPHRASE else [name.rstrip("+-") for name in kept],
        np.concatenate([part.values[:, columns] for part in parts]),
        np.concatenate([part.relations == relation for part in parts]),
        np.concatenate([part.weights for part in parts]),
        trees,
    )
    forest.features = kept
    return forest


def train(data: Path, exporter: Exporter, models: Path) -> None:
    names, written, news = exporter.names["phrases"], _written(exporter), _from_crawl(data, exporter).times(3)
    # Word alignments say only what stands for what, so the trees for meaning never see them.
    meanings = [news, written, _phrasis(data, exporter).times(0.7)]
    fitted = {
        "aligned": _fit(names, [news, written.times(1.5), _word_aligned(data, exporter).times(2)], PARAPHRASE, 150),
        "same": _fit(names, meanings, PARAPHRASE, 150),
        # Of two words that match equally badly, the first text's is the worst, which would give the direction away.
        "longer_entails": _fit(names, meanings, LONGER_ENTAILS, 80, without=("worst",)),
        "shorter_entails": _fit(names, meanings, SHORTER_ENTAILS, 50, without=("worst",)),
    }
    strings = {"expressions": expressions.find(data)}
    forests.write(fitted, models / "phrases.safetensors", {"thresholds": np.array(THRESHOLDS)}, strings)
