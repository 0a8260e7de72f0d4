"""Scores one output of predalign against its gold file, and prints one JSON object.

  events    GOLD.jsonl     OUT.jsonl    `align` on texts with gold event and entity chains
  sentences GOLD.jsonl     OUT.jsonl    `align` on sentence pairs with gold word alignments
  fragments GOLD.jsonl     OUT.jsonl    `fragments` on the same sentence pairs
  summaries GOLD.jsonl     OUT.jsonl    `align` on articles and rated summary sentences
  diffs     GOLD.jsonl     OUT.jsonl    `diff` on pairs of texts with a verdict for each sentence
  values    GOLD.jsonl     OUT.jsonl    the table of figures of `diff`, on the same pairs
  edits     GOLD.jsonl     OUT.jsonl    `diff` on two versions of a text, with each edit labelled
  claims    GOLD.jsonl     OUT.jsonl    `check` on sources and judged claims or summaries
  referents GOLD.jsonl     OUT.jsonl    `parse --format jsonl` on texts with gold entity chains
  pairs     GOLD.jsonl     OUT.jsonl    `pair` on articles grouped by story
  parse     GOLD.conllu.gz OUT.conllu   `parse` on the raw text of a treebank
  cases     CASES.jsonl    OUT.jsonl    `align` or `diff` on small cases; names each one that fails
  raw-text  GOLD.conllu.gz              prints a treebank's raw text, as documents in JSON Lines

Each file of benchmarks/scoring defines its figures.
"""

import json
import sys
from pathlib import Path

from . import cases, claims, diffs, edits, events, fragments, pairs, parses, referents, sentences, summaries, values
from .common import paired, read_text, records, total

BY_RECORD = {
    module.__name__.removeprefix("scoring."): module
    for module in (claims, diffs, edits, events, fragments, referents, sentences, summaries, values)
}


def score(kind: str, gold: Path, output: Path) -> object:
    if kind == "parse":
        return parses.figures(total(parses.tallies(read_text(gold), read_text(output))))
    if kind == "pairs":
        return pairs.figures(total(pairs.tallies(records(gold), records(output))))
    both = paired(records(gold), output)
    if kind == "cases":
        return cases.score(both)
    return BY_RECORD[kind].figures(total(BY_RECORD[kind].tally(*pair) for pair in both))


match sys.argv[1:]:
    case ["raw-text", gold]:
        for document in parses.raw_documents(read_text(Path(gold))):
            print(json.dumps(document))
    case [kind, gold, output] if kind in (*BY_RECORD, "parse", "pairs", "cases"):
        try:
            print(json.dumps(score(kind, Path(gold), Path(output))))
        except KeyError as error:
            sys.exit(f"a record of {gold} or {output} lacks the field {error}; is {kind} the right kind?")
    case _:
        sys.exit(f"usage: benchmarks/score KIND GOLD OUTPUT\n\n{__doc__}")
