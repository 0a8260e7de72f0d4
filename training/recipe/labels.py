"""The label sets of the analyser's heads."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path

from .corpora import Sentence
from .files import records

CORE_ROLES = 6
FUNCTIONS = ("", "PAG", "PPT", "GOL", "PRD", "MNR", "DIR", "LOC", "VSP", "EXT", "CAU", "COM", "PRP", "TMP", "other")
PARTICLES = frozenset(
    [
        "about",
        "across",
        "along",
        "apart",
        "around",
        "aside",
        "away",
        "back",
        "by",
        "down",
        "forth",
        "forward",
        "in",
        "off",
        "on",
        "out",
        "over",
        "through",
        "together",
        "up",
        "upon",
    ]
)
# A particle stands at most this many words after its verb.
PARTICLE_REACH = 8


def lemma_rule(form: str, lemma: str) -> str:
    """The ending to cut and the ending to add, as `cut>add`."""
    form, lemma = form.lower(), lemma.lower()
    kept = len(commonprefix([form, lemma]))
    return f"{form[kept:]}>{lemma[kept:]}"


def _common(counts: Counter[str], least: int) -> list[str]:
    return sorted((label for label, count in counts.items() if count >= least), key=lambda x: (-counts[x], x))


@dataclass
class Labels:
    upos: list[str]
    xpos: list[str]
    rules: list[str]
    relations: list[str]
    roles: list[str]
    rolesets: list[str]
    signatures: list[list[int]]
    """For each roleset, the function tag of each core role; one more row stands for no roleset."""
    candidates: dict[str, list[tuple[int, str]]]
    """Lemma to its rolesets, each with the particle that it needs, if any."""

    def allowed(self, lemma: str, words: list[str], at: int) -> list[int]:
        near = {"", *(word.lower() for word in words[at + 1 : at + 1 + PARTICLE_REACH])}
        return sorted({roleset for roleset, particle in self.candidates.get(lemma, []) if particle in near})


def build(data: Path, treebank: list[Sentence]) -> Labels:
    rows = [row for sentence in treebank for row in sentence.rows or []]
    lexicon = {entry["id"]: entry for entry in records(data / "lexicons/propbank-rolesets.jsonl.gz")}
    seen = {((s.rows or [])[f.word][2].lower(), f.roleset) for s in treebank for f in s.frames}
    rolesets = sorted(set(lexicon) | {roleset for _, roleset in seen})
    number = {roleset: at for at, roleset in enumerate(rolesets)}
    candidates: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
    signatures = [[0] * CORE_ROLES for _ in range(len(rolesets) + 1)]
    for name, entry in lexicon.items():
        for alias, pos in entry["aliases"]:
            lemma, *rest = alias.lower().replace(" ", "_").split("_")
            if pos in "vnj" and (not rest or pos == "v" or rest[0] in PARTICLES):
                candidates[lemma].add((number[name], rest[0] if rest else ""))
        for role in entry["roles"]:
            if role["n"] in tuple("012345"):
                function = role["function"].upper() if role["function"].upper() in FUNCTIONS[1:] else "other"
                signatures[number[name]][int(role["n"])] = FUNCTIONS.index(function)
    for lemma, name in seen:
        if all(roleset != number[name] for roleset, _ in candidates[lemma]):
            candidates[lemma].add((number[name], "".join(name.split(".")[0].split("_")[1:2])))
    roles = Counter(role for s in treebank for frame in s.frames for role, _, _ in frame.arguments)
    return Labels(
        upos=_common(Counter(row[3] for row in rows), 1),
        xpos=_common(Counter(row[4] for row in rows), 1),
        rules=_common(Counter(lemma_rule(row[1], row[2]) for row in rows if row[2] != "_"), 2),
        relations=_common(Counter(row[7] for row in rows), 1),
        roles=["_", *_common(roles, 9)],
        rolesets=rolesets,
        signatures=signatures,
        candidates={lemma: sorted(found) for lemma, found in sorted(candidates.items())},
    )
