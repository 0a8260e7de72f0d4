"""Fits the sorter, which tells the stretches of an answer that claim something from topics and from asides."""

import json
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from .files import read_text, records
from .store import Store, by_bytes

WRITTEN = Path(__file__).resolve().parents[1] / "labels/written-stretches.txt"
CLAIM, TOPIC, ASIDE = range(3)
PUBLIC = {"vitaminc": 350, "defacto": 200, "infotabs": 150, "counterfactual": 100}
"""How many sentences of each set are taken as claims."""
POLICY_SENTENCES = 500
FORMS_BEFORE, FORMS_AFTER = 5, 2
"""In how many ways each speaker and each text is named, before a claim and after one."""
MEANING_SCALE = 4.0
"""Larger inputs are penalised less, so this lets the meaning count beside the many words."""
MOST_LOST_CLAIMS = 0.01
"""The threshold is the lowest at which no greater share of unseen claims is left out."""


@dataclass
class Example:
    pieces: list[tuple[str, int]]
    """Its text, piece by piece, each with its sort."""
    group: str
    """Examples that are made from one entry are held out together."""

    @property
    def text(self) -> str:
        return " ".join(words for words, _ in self.pieces)

    def sort_of(self, start: int, end: int) -> int:
        """A stretch with any word of a claim in it must be judged."""
        sorts = [sort for words, sort in self.pieces for _ in range(len(words) + 1)]
        return min(sort for sort, letter in zip(sorts[start:end], self.text[start:end], strict=True) if letter != " ")


def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line in read_text(WRITTEN).splitlines():
        if line.startswith("["):
            entries = lists.setdefault(line.strip("[]"), [])
        elif line and not line.startswith(";"):
            entries += line.split(" | ")
    return lists


def _public_claims(data: Path, chance: random.Random) -> list[str]:
    found = []
    for name, count in PUBLIC.items():
        texts = sorted({record["b"] for record in records(data / f"claims/{name}-train.jsonl.gz")})
        found += chance.sample([text for text in texts if len(text) < 160], count)
    texts = [record["b"] for record in records(data / "diffs/revisions-train.input.jsonl")]
    sentences = {
        own for text in texts for own in re.findall(r"(?:^|(?<=\. ))[A-Z][^.\n]{20,140}\.", text, re.MULTILINE)
    }
    return found + chance.sample(sorted(sentences), min(POLICY_SENTENCES, len(sentences)))


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _small(sentence: str) -> str:
    is_common = re.match(r"(The|A|An|It|You|Your|We|There|No|This|That|They|He|She)\b", sentence)
    return sentence[0].lower() + sentence[1:] if is_common else sentence


def _attributions(lists: dict[str, list[str]], sentences: list[str], chance: random.Random) -> Iterator[Example]:
    """Who says a thing is part of the claim. That the sources say it is not."""
    for name, sort in ("speakers", CLAIM), ("texts", ASIDE):
        for entry in lists[name]:
            for form in chance.sample(lists["attributions before"], FORMS_BEFORE):
                said = _small(chance.choice(sentences))
                yield Example([(_capital(form.replace("_", entry)), sort), (said, CLAIM)], entry)
            for form in chance.sample(lists["attributions after"], FORMS_AFTER):
                said = chance.choice(sentences)[:-1] + ","
                yield Example([(said, CLAIM), (form.replace("_", entry), sort)], entry)


def _examples(data: Path) -> list[Example]:
    chance, lists = random.Random(0), _lists()
    claims = lists["claims"] + _public_claims(data, chance)
    sentences = [claim for claim in claims if claim.endswith(".") and claim.count(" ") > 2]
    fragments = [claim for claim in lists["claims"] if claim.count(" ") < 3]
    found = [Example([(chance.choice(["", "", "", "- "]) + claim, CLAIM)], claim) for claim in claims]

    def add(entry: str, *pieces: tuple[str, int]) -> None:
        found.append(Example(list(pieces), entry))

    def claim() -> tuple[str, int]:
        return _small(chance.choice(sentences)), CLAIM

    for entry in lists["claims"]:
        add(entry, (chance.choice(lists["topic labels"]) + ":", TOPIC), (entry, CLAIM))
        if entry in sentences:
            add(entry, (chance.choice(lists["frames"]), ASIDE), (_small(entry), CLAIM))
    for entry in chance.sample([own for own in sentences if len(own) < 60], 60):
        add(entry, ("## " + entry.rstrip("."), CLAIM))
    for entry in lists["courtesies"]:
        add(entry, (entry, ASIDE))
        if entry[-1] in ".!":
            add(entry, (entry[:-1] + chance.choice([",", ";", " —"]), ASIDE), claim())
    for entry in lists["absences"]:
        add(entry, (_capital(entry) + ".", ASIDE))
        add(entry, (chance.choice(lists["frames"][:45]), ASIDE), (entry + ".", ASIDE))
        add(entry, (_capital(entry) + ",", ASIDE), ("but " + claim()[0], CLAIM))
        add(entry, (chance.choice(sentences)[:-1] + ",", CLAIM), (chance.choice(["but ", "so "]) + entry + ".", ASIDE))
        add(entry, (chance.choice(lists["topic labels"]) + ":", TOPIC), (entry + ".", ASIDE))
    for name, sort in ("frames", ASIDE), ("openings", CLAIM):
        for entry in lists[name] * 2:
            add(entry, (entry, sort), claim())
    for name, sort in ("plain labels", ASIDE), ("topic labels", TOPIC):
        for entry in lists[name]:
            add(entry, (f"## {entry}", sort))
            add(entry, (f"{entry}:", sort))
            add(
                entry,
                (f"{chance.choice(['', '- '])}**{entry}:**", sort),
                (chance.choice(fragments + sentences[:200]), CLAIM),
            )
    for name, sort in ("plain lead-ins", ASIDE), ("topic lead-ins", TOPIC):
        for entry in lists[name]:
            add(entry, (entry, sort))
            add(entry, (chance.choice(lists["frames"][:45]), ASIDE), (entry[0].lower() + entry[1:], sort))
    for entry in lists["mixed"]:
        pieces = re.findall(r"\{[^}]*\}|[^{} ][^{}]*[^{} ]", entry)
        add(entry, *((piece.strip("{}"), ASIDE if piece[0] == "{" else CLAIM) for piece in pieces))
    return [*found, *_attributions(lists, sentences, chance)]


def _matrix(stretches: list[dict[str, Any]], traits: list[str]) -> sparse.csr_matrix:
    column = {trait: at for at, trait in enumerate(traits)}
    present = sparse.lil_matrix((len(stretches), len(traits)))
    for row, stretch in enumerate(stretches):
        present[row, [column[trait] for trait in stretch["traits"] if trait in column]] = 1
    meanings = MEANING_SCALE * np.array([stretch["meaning"] for stretch in stretches])
    return sparse.hstack([present, meanings], format="csr")


def train(data: Path, exporter: Path, out: Path) -> None:
    examples = _examples(data)
    texts = json.dumps([example.text for example in examples]).encode()
    lines = subprocess.run([exporter, out], input=texts, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    owned = [(example, stretch) for example, line in zip(examples, lines, strict=True) for stretch in json.loads(line)]
    stretches = [stretch for _, stretch in owned]
    sorts = np.array([example.sort_of(stretch["start"], stretch["end"]) for example, stretch in owned])
    counts = Counter(trait for stretch in stretches for trait in stretch["traits"])
    traits = by_bytes(trait for trait, count in counts.items() if count > 1)
    rows, model = _matrix(stretches, traits), LogisticRegression(C=2.0, fit_intercept=False, max_iter=300)

    groups = [example.group for example, _ in owned]
    unseen = cross_val_predict(model, rows, sorts, groups=groups, cv=GroupKFold(4), method="predict_proba")[:, ASIDE]
    least = max(0.5, float(np.quantile(unseen[sorts == CLAIM], 1 - MOST_LOST_CLAIMS)))
    lost, skipped = (np.mean(unseen[sorts == sort] >= least) for sort in (CLAIM, ASIDE))
    print(f"{len(sorts)} stretches; held out, at {least:.2f}: {skipped:.1%} of asides and {lost:.1%} of claims go")

    weights = model.fit(rows, sorts).coef_.T
    weights[len(traits) :] *= MEANING_SCALE
    store = Store(least_aside=round(least, 3))
    store.strings("traits", traits)
    store.array("weights", weights)
    store.write(out / "claims.safetensors")
