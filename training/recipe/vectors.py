"""A vector for each common lemma, such that words which can name one event lie close.

A larger encoder reads each lemma alone. A small network then learns to pull together PropBank's
aliases, WordNet's synonyms and derived forms, and NomBank's nouns and verbs, while it stays near
the encoder's own similarities.
"""

import random
import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from . import hub, lexicon, sample, wordnet
from .analyser import SEED, autocast
from .files import records, replacing

WIDTH = 128
STEPS, BATCH = 700, 512
# A sense with a smaller share of its word's uses makes no synonyms.
LEAST_SHARE = 0.12


def _vocabulary(data: Path) -> list[str]:
    words = wordnet.load(data)
    seen = Counter(
        word for article in records(data / "news/crawl.jsonl.gz") for word in re.findall(r"\b[a-z]+\b", article["text"])
    )
    chosen = {alias for entry in lexicon.rolesets(data) for alias in lexicon.aliases(entry)}
    for (lemma, pos), keys in words.senses.items():
        uses = sum(seen[lemma + ending] for ending in ("", "s", "ed", "d", "ing"))
        tagged = sum(words.tagged[lemma, key] for key in keys)
        eventive = pos == "n" and any(words.synsets[key].lexfile in (wordnet.EVENT, wordnet.PHENOMENON) for key in keys)
        if (
            re.fullmatch(r"[a-z]+", lemma)
            and (uses >= 4 or tagged >= 2 or eventive)
            or pos == "v"
            and lemma.count("_") == 1
            and tagged
        ):
            chosen.add(lemma)
    return sorted(chosen)


@torch.no_grad()
def _read(lemmas: list[str]) -> Tensor:
    revision = hub.REVISIONS[hub.LEMMA_VECTORS]
    tokenizer = AutoTokenizer.from_pretrained(hub.LEMMA_VECTORS, revision=revision)
    model = AutoModel.from_pretrained(hub.LEMMA_VECTORS, revision=revision).eval()
    ids = tokenizer([lemma.replace("_", " ") for lemma in lemmas])["input_ids"]
    vectors = torch.zeros(len(lemmas), model.config.hidden_size)
    with autocast():
        for length in sorted(set(map(len, ids))):
            for rows in torch.tensor([at for at, row in enumerate(ids) if len(row) == length]).split(256):
                vectors[rows] = model(torch.tensor([ids[at] for at in rows])).last_hidden_state.mean(1).float()
    return functional.normalize(vectors)


def _pairs(data: Path, place: dict[str, int]) -> Tensor:
    words = wordnet.load(data)
    families = [*map(lexicon.aliases, lexicon.rolesets(data)), *map(list, lexicon.nombank(data).items())]
    common = {
        key: [
            word
            for word in synset.words
            if word in place and words.sense_shares(word, key[0]).get(key, 0) >= LEAST_SHARE
        ]
        for key, synset in words.synsets.items()
    }
    for key, synset in words.synsets.items():
        families.append(common[key])
        eventive = key[0] == "v" or synset.lexfile in (wordnet.ACT, wordnet.EVENT, wordnet.PHENOMENON)
        for other in synset.related("+", ">", "*", "@") if eventive and common[key] else []:
            target = words.synsets[other]
            is_event = other[0] == "v" or target.lexfile in (wordnet.ACT, wordnet.EVENT, wordnet.PHENOMENON)
            # A hypernym with many kinds ("change") says little about any of them.
            if is_event and len(target.related("~")) <= 12:
                families.extend([one, two] for one in common[key] for two in common[other])
    found = {
        (place[a], place[b])
        for family in families
        for a, b in combinations(family, 2)
        if a != b and a in place and b in place
    }
    return torch.tensor(sorted(found))


def _tune(read: Tensor, pairs: Tensor) -> Tensor:
    centred = functional.normalize(read - read.mean(0))
    linear = nn.Linear(read.shape[1], WIDTH, bias=False)
    bend = nn.Sequential(nn.Linear(read.shape[1], 512), nn.GELU(), nn.Linear(512, WIDTH))
    with torch.no_grad():
        linear.weight.copy_(torch.linalg.eigh(torch.cov(centred.T)).eigenvectors.flip(1)[:, :WIDTH].T)

    def project(rows: Tensor) -> Tensor:
        return functional.normalize((linear(rows) + 0.1 * bend(10 * rows)).float())

    optimiser = torch.optim.AdamW([*linear.parameters(), *bend.parameters()])
    for step in range(sample.either(STEPS, 10)):
        optimiser.param_groups[0]["lr"] = 2e-3 * (1 - step / STEPS)
        one, other = centred[pairs[torch.randint(len(pairs), (BATCH,))]].unbind(1)
        with autocast():
            scores, taught = (project(one) @ project(other).T).float(), (one @ other.T).float()
        targets = 0.6 * torch.eye(BATCH) + 0.4 * (taught / 0.05).softmax(1)
        loss = functional.cross_entropy(scores / 0.07, targets) + functional.cross_entropy(scores.T / 0.07, targets.T)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    with torch.no_grad():
        return project(centred)


def build(data: Path, work: Path) -> dict[str, Any]:
    """The lemmas and their vectors. Both steps are kept in `work`, and are not done twice."""
    read, tuned = work / "lemmas-read.pt", work / "lemmas.pt"
    if not read.exists():
        lemmas = sample.some(_vocabulary(data), 1000)
        with replacing(read) as partial:
            torch.save({"lemmas": lemmas, "vectors": _read(lemmas)}, partial)
    if not tuned.exists():
        random.seed(SEED)
        torch.manual_seed(SEED)
        table = torch.load(read)
        pairs = _pairs(data, {lemma: at for at, lemma in enumerate(table["lemmas"])})
        with replacing(tuned) as partial:
            torch.save({"lemmas": table["lemmas"], "vectors": _tune(table["vectors"], pairs)}, partial)
    return dict(torch.load(tuned))
