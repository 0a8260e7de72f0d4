"""Two versions of a text, with each edit labelled as a change of substance or as cosmetic. A sentence is flagged if its
verdict is neither "supported" nor null. The last two figures need no labels.

changes_flagged    changes of substance that touch a flagged sentence
pairs_caught       pairs with such a change that have a flagged sentence: those that `--fail-on partial` stops
cosmetic_flagged   pairs with only cosmetic edits that have one. Many of these do change a word, so 0 is not to be had
changes_shown      changes of substance that touch a span of `edits`, or a sentence whose `change` is "new" or "moved"
marked             the characters in those spans and sentences, per 100 in the runs that a plain word diff marks
unaccounted        the words that one side has more often than the other, once `edits` and "new" sentences are taken out
"""

import re
from collections import Counter
from difflib import SequenceMatcher

from .common import Counts, Figures, Record, percent


def _spans(sentence: Record, whole_if: tuple[str, ...]) -> list[Record]:
    if sentence.get("change") in whole_if:
        return [sentence]
    return [edit["here"] for edit in sentence.get("edits", []) if edit["here"]]


def _touches(change: Record, spans: dict[str, list[Record]]) -> bool:
    return any(
        span["start"] < change[side][1] and change[side][0] < span["end"]
        for side in "ab"
        if change[side]
        for span in spans[side]
    )


def _word_diff_size(output: Record) -> int:
    a, b = (output[side]["text"].split() for side in "ab")
    steps = SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
    return sum(len(" ".join(a[i:j])) + len(" ".join(b[m:n])) for step, i, j, m, n in steps if step != "equal")


def _untouched(side: Record) -> Counter[str]:
    spans = [span for sentence in side["sentences"] for span in _spans(sentence, ("new",))]
    gone = {at for span in spans for at in range(span["start"], span["end"])}
    return Counter(word[0] for word in re.finditer(r"[^\W_]+", side["text"]) if gone.isdisjoint(range(*word.span())))


def tally(gold: Record, output: Record) -> Counts:
    flagged = {
        side: [s for s in output[side]["sentences"] if s.get("verdict") not in (None, "supported")] for side in "ab"
    }
    marks = {side: [span for s in output[side]["sentences"] for span in _spans(s, ("new", "moved"))] for side in "ab"}
    kind = "unlabelled" if "changes" not in gold else "changed" if gold["changes"] else "cosmetic"
    a, b = (_untouched(output[side]) for side in "ab")
    counts: Counts = Counter({kind: 1, f"{kind}_flagged": int(any(flagged.values())), "plain": _word_diff_size(output)})
    counts["unaccounted"] = ((a - b) + (b - a)).total()
    counts["marked"] = sum(span["end"] - span["start"] for side in "ab" for span in marks[side])
    for change in gold.get("changes", []):
        counts.update(changes=1, flagged=_touches(change, flagged), shown=_touches(change, marks))
    return counts


def figures(counts: Counts) -> Figures:
    found = {"marked": percent(counts["marked"], counts["plain"]), "unaccounted": counts["unaccounted"]}
    if counts["unlabelled"]:
        return found
    return {
        "changes_flagged": percent(counts["flagged"], counts["changes"]),
        "pairs_caught": percent(counts["changed_flagged"], counts["changed"]),
        "cosmetic_flagged": percent(counts["cosmetic_flagged"], counts["cosmetic"]),
        "changes_shown": percent(counts["shown"], counts["changes"]),
        **found,
    }
