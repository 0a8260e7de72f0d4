"""Fits the trees that score an implicit argument again, once the reader has read it stated in its sentence."""

from pathlib import Path

import numpy as np

from .. import forests
from ..forests import Shape
from ..judge.rows import PLACE_COLUMNS, Measurer
from ..verdicts.labelled import Claim, Labelled
from ..verdicts.public import crawl
from . import implicit
from .rows import Exporter, Rows

TREES, SHAPE = 200, Shape(depth=2, features=0.5, rate=0.04)
LEAST_READ = 0.35
"""A little under the product's own, in `alignment/stating.rs`."""


def train(data: Path, work: Path, programs: Path, models: Path) -> None:
    """The first trees are too sure of their own rows, so these see the scores from the folds that left a row out."""
    labelled = implicit.labelled(data, Exporter(programs, models))
    _, logits = implicit.fit(labelled.rows.names, labelled.rows.values, labelled, implicit.TREES, implicit.SHAPE)
    wanted = {labelled.rows.places[at]: int(at) for at in np.flatnonzero(1 / (1 + np.exp(-logits)) >= LEAST_READ)}
    pairs = [Labelled((crawl(data)[a], crawl(data)[b]), [], "") for a, b in labelled.pairs]
    for pair, here, _ in wanted:
        pairs[pair].claims.append(Claim(here.side, (here.context, here.offset), ()))
    measurer = Measurer(programs, models, work.parent / "measured")
    table = measurer.table("stated", models, pairs)
    rows = Rows.of(table, measurer.names["stated"])
    read = {wanted[place]: at for at, place in enumerate(rows.places) if place in wanted}
    values = table[list(read.values()), PLACE_COLUMNS:]
    values[:, rows.names.index("unread+")] = logits[list(read)]
    forest, _ = implicit.fit(rows.names, values, labelled.only(list(read)), TREES, SHAPE)
    forests.write(forests.read(models / implicit.FILE)[0] | {"stated": forest}, models / implicit.FILE)
