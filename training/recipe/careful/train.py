"""Fits all that depends on the reader, on top of the judge in a model folder.

The trees must see how the heads do on new text. So each half of the pairs is read with heads from the other half.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from .. import forests
from ..judge import labels
from ..judge.rows import Measurer, Row, model_folder, placed
from ..judge.train import FILE, VERDICTS
from ..verdicts.labelled import UNSUPPORTED
from . import benches, mixtures, sources, states, thresholds
from .heads import MIXTURE_TERMS, Heads
from .sources import Source
from .thresholds import Scored

PHRASE_WEIGHT = 0.05
"""The reader knows sentences better than phrases. On mtref-dev, a higher weight costs precision."""
FOR_TREES_ALONE = ("attributions", "antecedents", "lists")
"""Each is of one pattern, which a head would learn by heart."""
Tables = dict[str, list[Row]]


@dataclass
class Training:
    measurer: Measurer
    work: Path
    out: Path
    sources: list[Source]
    development: list[Source]
    heads: Heads = field(default_factory=Heads)
    halves: list[Heads] = field(default_factory=list)
    summaries: list[Row] = field(default_factory=list)

    def _folder(self, name: str, heads: Heads) -> Path:
        folder = model_folder(self.work / name, self.out, "heads")
        heads.write(folder)
        return folder

    def _tables(self, source: Source, models: Path) -> Tables:
        widths = {f"{name}_terms": MIXTURE_TERMS[name] for name in ("word", "contrast")}
        widths["careful"] = len(self.measurer.names["careful"])
        tables = self.measurer.tables(widths, models, source.pairs, source.is_claims)
        return {name: placed(table, source.name, source.pairs) for name, table in tables.items()}

    def _named(self, is_claims: bool) -> set[str]:
        return {source.name for source in self.sources if source.is_claims == is_claims}

    def fit_heads(self) -> None:
        found, blank = states.States(), self._folder("blank", Heads())
        for source in self.sources:
            if source.name not in FOR_TREES_ALONE:
                found.add(source, self.measurer, blank)
        self.halves, self.heads = [states.fit(found, half) for half in (0, 1)], states.fit(found, None)
        self.summaries = found.summaries

    def _fit_exit(self, rows: list[Row], odds: forests.Floats, least: float, fast_least: float) -> None:
        """On the sentences of reports that the fast trees expect to be unsupported, since only those may leave."""
        column = self.measurer.names["careful"].index("fast_unsupported")
        stays_so = {
            id(row.claim): unsupported >= least
            for row, unsupported in zip(rows, odds[:, 1], strict=True)
            if row.source == "news" and row.features[column] >= fast_least
        }
        expected = [row for row in self.summaries if id(row.claim) in stays_so]
        self.heads.exit_least = states.exit_least(expected, [stays_so[id(it.claim)] for it in expected], self.halves)

    def read_by_halves(self) -> Tables:
        found: Tables = defaultdict(list)
        for half, heads in enumerate(self.halves):
            models = self._folder(f"half-{half}", heads)
            for source in self.sources:
                own = Source(source.name, [pair for pair in source.pairs if pair.fold(2) == half], source.is_claims)
                for name, rows in self._tables(own, models).items():
                    found[name] += rows
        return found

    def fit_mixtures(self, tables: Tables) -> None:
        self.heads.mixtures["word"] = mixtures.fit(*mixtures.known(tables["word_terms"], labels.lacking))
        self.heads.mixtures["contrast"] = mixtures.fit(*mixtures.known(tables["contrast_terms"], labels.contrast))
        self.heads.mixtures["phrase"] = np.array([PHRASE_WEIGHT, 0.0])

    def _lacking(self, tables: Tables, is_claims: bool) -> float:
        """The threshold with the best F1, for the words of sentences that are not wholly unsupported."""
        names = self._named(is_claims)
        rows = [row for row in tables["word_terms"] if row.source in names and row.claim.verdicts != (UNSUPPORTED,)]
        terms, answers = mixtures.known(rows, labels.lacking)
        found = mixtures.probabilities(self.heads.mixtures["word"], terms)
        return thresholds.best(lambda least: thresholds.f1(found >= least, answers))

    def _unsupported(self, bench: dict[str, forests.Forest], rows: list[Row]) -> float:
        """No development set of claims tells this verdict from `partial`."""
        known = [row for row in rows if labels.verdict(row, UNSUPPORTED) is not None]
        found = benches.odds(bench, self.measurer.names["careful"], known)[:, 1]
        answers = np.array([row.claim.verdicts == (UNSUPPORTED,) for row in known])
        return thresholds.best(lambda least: thresholds.f1(found >= least, answers), thresholds.HARSH_SLACK)

    def fit_judge(self, tables: Tables) -> None:
        (trees, arrays), names = forests.read(self.out / FILE), self.measurer.names["careful"]
        models = self._folder("whole", Heads(self.heads.networks))
        measured = [(source, self._tables(source, models)["careful"]) for source in self.development]
        for name, is_claims in (("claims.careful", True), ("careful", False)):
            bench = benches.fit(names, tables["careful"], self._named(is_claims))
            trees |= {f"{name}.{verdict}": bench[verdict] for verdict in VERDICTS}
            sets = [
                Scored(it, rows, benches.odds(bench, names, rows)) for it, rows in measured if it.is_claims == is_claims
            ]
            if is_claims:
                supported, conflict = float(thresholds.GRID[0]), thresholds.for_claims_in_conflict(sets)
                unsupported = self._unsupported(bench, tables["careful"])
            else:
                (supported, unsupported), conflict = thresholds.for_reports(sets[0]), 0.5
                odds = benches.odds(bench, names, tables["careful"])
                self._fit_exit(tables["careful"], odds, unsupported, arrays["fast.thresholds"][1])
            arrays[f"{name}.thresholds"] = np.array(
                [supported, unsupported, conflict, self._lacking(tables, is_claims)]
            )
        self.heads.write(self.out)
        trial = model_folder(self.work / "trial", self.out, "judge")

        def with_conflicts_from(least: float, folder: Path = trial) -> Path:
            arrays["careful.thresholds"][2] = least
            forests.write(trees, folder / FILE, arrays)
            return folder

        claims = [source for source in self.development if source.is_claims]
        least = thresholds.for_supported_claims(claims, self.measurer, with_conflicts_from(0.5))
        arrays["claims.careful.thresholds"][0] = least
        news = next(source for source in self.development if not source.is_claims)
        with_conflicts_from(thresholds.for_conflicts(news, self.measurer, with_conflicts_from), self.out)
        print({name: least.round(2).tolist() for name, least in arrays.items() if "thresholds" in name}, flush=True)


def train(data: Path, work: Path, programs: Path, out: Path) -> None:
    measurer = Measurer(programs, out, work.parent / "measured")
    training = Training(measurer, work, out, sources.training(data), sources.development(data))
    training.fit_heads()
    tables = training.read_by_halves()
    training.fit_mixtures(tables)
    training.fit_judge(tables)
