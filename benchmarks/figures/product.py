"""The tables of docs/accuracy.md."""

from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from scoring import (
    bootstrap,
    claims,
    diffs,
    edits,
    events,
    fragments,
    pairs,
    parses,
    referents,
    sentences,
    summaries,
    weights,
)
from scoring.common import paired, read_text, records

from . import peers
from .rows import Column, Row, Table, scored, summed
from .runs import Runs, Set

GRADES = Path(__file__).resolve().parents[2] / "training/labels/weights-dev.jsonl"
PAPER_FRAGMENTS = ("giza", "vp", "parole", "parole-wn")


def _analysis(runs: Runs) -> Iterator[Row]:
    for name in [*runs.names("ewt"), *runs.names("gum", dev="news", has_test=False)]:
        documents, conllu = runs.treebank(name)
        parsed = read_text(runs.output("parse", documents.input, "--format=conllu"))
        yield summed(name, "parse", parses.tallies(conllu, parsed), parses.figures)


def _referents(runs: Runs) -> Iterator[Row]:
    for texts in runs.each("tne", "wikievents"):
        yield scored(referents, texts, "parse", runs.output("parse", texts.input, "--format=jsonl"))


def linked(runs: Runs, on: Set, method: str, preset: str = "texts") -> Path:
    flags = {
        "careful": ["--effort=careful"],
        "one-to-one": ["--method=learned", "--one-to-one"],
        "greedy": ["--method=greedy", f"--preset={preset}"],
        "mincut": ["--method=mincut", f"--preset={preset}"],
    }
    return runs.compared("align", on, *flags.get(method, [f"--method={method}"]))


def _links(runs: Runs) -> Iterator[Row]:
    for on in runs.each("ecb-excerpts", "ecb-articles", "gvc"):
        for method in filter(runs.wants, ("learned", "careful", "one-to-one", "nearest", "mincut", "lemma")):
            row = scored(events, on, method, linked(runs, on, method))
            is_graded = method in ("learned", "careful", "one-to-one")
            yield row if is_graded else row.only(*(name for name in row.figures if not name.startswith("sure_")))


def _participants(runs: Runs) -> Iterator[Row]:
    for on in runs.each("ecb-excerpts", "ecb-articles"):
        yield scored(events, on, "learned", linked(runs, on, "learned"))


def _reliability(runs: Runs) -> Iterator[Row]:
    for on in runs.each("ecb-excerpts"):
        output = runs.output("eval", "links", on.gold, "--pairs", on.input, "--reliability", "--format=jsonl")
        for found in records(output):
            if (least := found.pop("scores_from", None)) is not None:
                yield Row(on.name, f"{least:.1f} to {least + 0.1:.1f}", found)


def _sentence_links(runs: Runs) -> Iterator[Row]:
    for on in runs.each("mtref"):
        for method in filter(runs.wants, ("learned", "careful", "nearest", "greedy", "word-align", "mincut", "lemma")):
            yield scored(sentences, on, method, linked(runs, on, method, "sentences"))
        if runs.peers and runs.wants("SimAlign"):
            for method, output in peers.simalign(runs, on).items():
                yield scored(sentences, on, f"SimAlign, {method}", output).only(
                    "precision", "recall", "f1", "reworded_recall"
                )


def fragment_rows(runs: Runs, on: Set, methods: tuple[str, ...]) -> Iterator[Row]:
    for method in filter(runs.wants, methods):
        flag = "--effort=careful" if method == "careful" else f"--method={method}"
        row = scored(fragments, on, method, runs.compared("fragments", on, flag))
        yield row.only(*(name for name in row.figures if name != "labelled_precision" or method not in PAPER_FRAGMENTS))


def _fragments(runs: Runs) -> Iterator[Row]:
    for on in runs.each("mtref"):
        yield from fragment_rows(runs, on, ("aligned", "careful", *PAPER_FRAGMENTS))


def _pairing(runs: Runs) -> Iterator[Row]:
    for on in runs.each("allsides"):
        for method in filter(runs.wants, ("story", "headline")):
            found = records(runs.output("pair", on.input, f"--method={method}"))
            yield summed(on.name, method, pairs.tallies(on.golds, found), pairs.figures)


def _verdicts(runs: Runs, scorer: ModuleType, command: str, on: Set) -> Iterator[Row]:
    for effort in filter(runs.wants, ("careful", "fast")):
        yield scored(scorer, on, effort, runs.compared(command, on, f"--effort={effort}"))
    if runs.peers and runs.wants("checkpoint"):
        output = peers.checkpoint(runs, on, runs.compared(command, on, "--effort=fast"))
        yield scored(scorer, on, "the checkpoint", output).only(*peers.CHECKPOINT_FIGURES)


def _edits(runs: Runs) -> Iterator[Row]:
    for on in [*runs.each("sections", "documents", has_test=False), *runs.each("iterater")]:
        # Two single sentences may have too little in common to be taken for versions.
        job = ["--as=versions"] * on.name.startswith("iterater")
        for effort in filter(runs.wants, ("careful", "fast")):
            yield scored(edits, on, effort, runs.compared("diff", on, f"--effort={effort}", *job))


def _diffs(runs: Runs) -> Iterator[Row]:
    for on in runs.each("news", "news-planted", "revisions", has_test=False):
        yield from _verdicts(runs, diffs, "diff", on)


CLAIMS = "infotabs paws summedits summedits-wide wice rte3 vitaminc ragtruth ragtruth-json cnndm xsum".split()


def _claims(runs: Runs) -> Iterator[Row]:
    for on in [*runs.each("answers", has_test=False), *runs.each(*CLAIMS)]:
        yield from _verdicts(runs, claims, "check", on)


def _summaries(runs: Runs) -> Iterator[Row]:
    for on in runs.each("cnndm", "xsum"):
        for effort in filter(runs.wants, ("careful", "fast")):
            yield scored(summaries, on, effort, runs.compared("check", on, f"--effort={effort}"))


def _weights(runs: Runs) -> Iterator[Row]:
    for on in runs.each("news", has_test=False):
        both = {pair[0]["id"]: pair for pair in paired(on.golds, runs.compared("diff", on, "--effort=fast"))}
        graded = [text for text in records(GRADES) if text["set"] == on.name and text["id"] in both]
        for choice in weights.CHOICES:
            tallies = ((text["id"], weights.tally(choice, text, *both[text["id"]])) for text in graded)
            yield summed(on.name, choice, bootstrap.by_story(on.inputs, tallies), weights.figures)


RATES = {"precision": Column("Precision"), "recall": Column("Recall"), "f1": Column("F1", has_interval=True)}
FRAGMENT_COLUMNS = {
    "precision": Column("Precision", has_interval=True),
    "relaxed_precision": Column("Relaxed precision"),
    "productivity": Column("Productivity", decimals=2),
}
TABLES = {
    "analysis": Table(
        "Analysis",
        _analysis,
        {
            "words": Column("Words"),
            "sentences": Column("Sentences"),
            "upos": Column("UPOS"),
            "lemmas": Column("Lemmas"),
            "las": Column("LAS", has_interval=True),
            "predicates": Column("Predicates"),
            "nouns": Column("Noun predicates"),
            "rolesets": Column("Rolesets"),
            "roles": Column("Roles", has_interval=True),
        },
        system=None,
    ),
    "referents": Table(
        "Referents",
        _referents,
        {
            "precision": Column("Precision"),
            "pronoun_recall": Column("Recall of pronouns"),
            "nominal_recall": Column("Recall of descriptions"),
            "f1": RATES["f1"],
        },
        system=None,
    ),
    "links": Table(
        "Links between texts",
        _links,
        {
            "precision": RATES["precision"],
            "event_recall": RATES["recall"],
            "f1": RATES["f1"],
            "link_f1": Column("Link F1"),
            "reworded_recall": Column("Reworded recall"),
            "sure_precision": Column("`sure` precision"),
            "sure_recall": Column("`sure` recall"),
            "stray": Column("Stray"),
        },
    ),
    "sentence-links": Table(
        "Links between sentences",
        _sentence_links,
        {
            **RATES,
            "reworded_recall": Column("Reworded recall"),
            "flagged": Column("Pairs with a conflict"),
        },
    ),
    "reliability": Table(
        "Scores as probabilities",
        _reliability,
        {
            "links": Column("Links", decimals=0),
            "mean_score": Column("Mean score", decimals=2),
            "right": Column("Right", decimals=2),
        },
        system="Score",
    ),
    "participants": Table(
        "Participants",
        _participants,
        {
            "role_precision": Column("Role pairs: precision", has_interval=True),
            "role_yield": Column("Right ones in 100 links"),
            "implicit_precision": Column("Antecedents: precision", has_interval=True),
            "implicit_yield": Column("Right ones in 100 links"),
        },
        system=None,
    ),
    "fragments": Table(
        "Fragments",
        _fragments,
        {
            **FRAGMENT_COLUMNS,
            "labelled_precision": Column("Precision of those called paraphrases", has_interval=True),
            "coverage": Column("Coverage", has_interval=True),
        },
    ),
    "pairing": Table("Pairing", _pairing, RATES),
    "edits": Table(
        "Edits between versions",
        _edits,
        {
            "changes_flagged": Column("Changes of substance flagged", has_interval=True),
            "pairs_caught": Column("Changed pairs stopped"),
            "cosmetic_flagged": Column("Cosmetic pairs stopped", has_interval=True),
            "changes_shown": Column("Changes shown"),
            "marked": Column("Marked"),
            "unaccounted": Column("Words unaccounted for", decimals=0),
        },
        system="Effort",
    ),
    "diffs": Table(
        "Verdicts between whole texts",
        _diffs,
        {
            "macro_f1": Column("Macro F1", has_interval=True),
            "supported_precision": Column("`supported` precision"),
            "supported_recall": Column("`supported` recall"),
            "unsupported_precision": Column("`unsupported` precision"),
            "unsupported_recall": Column("`unsupported` recall"),
            "evidence": Column("Evidence"),
            "word_f1": Column("Lacking words, F1"),
            "calibration_error": Column("Calibration error"),
        },
        system="Effort",
    ),
    "conflicts": Table(
        "Conflicts between whole texts",
        _diffs,
        {
            "conflict_precision": RATES["precision"],
            "conflict_recall": RATES["recall"],
            "conflict_f1": RATES["f1"],
            "false_conflicts": Column("False ones in 100 pairs", has_interval=True),
            "conflict_words": Column("With the right words"),
        },
        system="Effort",
    ),
    "claims": Table(
        "Claims against their sources",
        _claims,
        {
            "auc": Column("AUC", has_interval=True),
            "balanced_accuracy": Column("Balanced accuracy", has_interval=True),
            "conflict_f1": Column("Conflict F1"),
            "false_alarms": Column("False alarms"),
            "span_f1": Column("Span F1"),
        },
        system="Effort",
    ),
    "summaries": Table(
        "The summary's `b_supported`",
        _summaries,
        {
            "auc": Column("AUC", has_interval=True),
            "caught": Column("Unsupported sentences with a conflict"),
            "false_alarms": Column("Supported sentences with one"),
        },
        system="Effort",
    ),
    "weights": Table(
        "Which omissions are shown first",
        _weights,
        {
            "major": Column("Graded 2", has_interval=True),
            "minor": Column("Graded 0"),
            "grade": Column("Mean grade", has_interval=True, decimals=2),
            "texts": Column("Texts", decimals=0),
        },
        system="Omissions",
    ),
}
