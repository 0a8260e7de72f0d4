"""Records what PyTorch and NLTK compute, for the Rust tests to agree with."""

import json
import random
import tarfile
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import nltk
import torch
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from torch.nn import functional

from . import lexicon, pieces, wordnet
from .analyser import SEED
from .labels import Labels
from .network import Network

SENTENCES = """\
A passenger ferry ran aground outside the harbour on Tuesday after its steering failed .
The board 's decision to close the Żywiec plant surprised investors , who had expected a merger .
Dr. Okafor said that she would not sign the agreement unless the council paid $ 4.5 million .
STORM DESTROYS HARBOUR BRIDGE
police arrested two men near the station and charged them with burglary .
The organisers called off the race because smoke from the wildfires had reached the valley .
“ We are very proud of the team , ” the coach told reporters in São Paulo .
Prices for rice , flour and cooking oil have risen sharply since the floods destroyed the harvest .
When did the inspectors last visit the mill ?
The hospital , which opened in 1974 , treats about 300 patients a day and employs 41 nurses .
Volunteers gave the stranded hikers blankets and led them down the mountain before dawn .
An unrecognisable counterrevolutionary pamphlet was found at https://example.org/a/b/c/d/e yesterday .
""".splitlines()


@torch.no_grad()
def _analysis(network: Network, names: Labels, words: list[str]) -> dict[str, Any]:
    output = network(pieces.encode([words]))
    heads = output.arcs.argmax(-1)
    heads[:, 0] = 0
    frames = []
    for at in [at for at in range(len(words)) if output.tags["predicate"][0, at + 1] > 0]:
        form = words[at].lower()
        rules = (names.rules[rule].rsplit(">", 1) for rule in output.tags["rule"][0, at + 1].argsort(descending=True))
        lemma = next(form.removesuffix(cut) + add for cut, add in rules if form.endswith(cut))
        if allowed := names.allowed(lemma, words, at):
            row, word = torch.tensor([0]), torch.tensor([at + 1])
            roleset = allowed[int(network.roleset_scores(output, row, word, torch.tensor([allowed])).argmax())]
            roles = network.roles(output, heads, row, word, torch.tensor([roleset]))[0].argmax(-1).tolist()
            frames.append(
                [
                    at + 1,
                    names.rolesets[roleset],
                    [[head, names.roles[role]] for head, role in enumerate(roles) if head and role],
                ]
            )
    meaning = functional.normalize(functional.normalize(output.meaning[0, 1:]).sum(0), dim=0)
    return {
        "text": " ".join(words),
        "pos": [names.upos[tag] for tag in output.tags["upos"][0, 1:].argmax(-1)],
        "heads": heads[0, 1:].tolist(),
        "relations": [names.relations[label] for label in network.relations(output, heads)[0, 1:].argmax(-1)],
        "frames": frames,
        "meaning": [round(value, 3) for value in meaning.tolist()],
    }


def pytorch(network: Network, names: Labels, out: Path) -> None:
    lines = [
        json.dumps(_analysis(network, names, sentence.split()), ensure_ascii=False, separators=(",", ":"))
        for sentence in SENTENCES
    ]
    (out / "pytorch.jsonl").write_text("\n".join(lines) + "\n")


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Mapping to another version would need NLTK's own copy of WordNet."""


def lin(data: Path, out: Path) -> None:
    """Lin's measure at its best over the senses of random pairs of common words, half of them near each other."""
    counts, roots = lexicon.information_counts(data)
    content = {
        pos: defaultdict(float, {0: roots[pos]} | {key[1]: n for key, n in counts.items() if key[0] == pos})
        for pos in "nv"
    }
    draw, words, lines = random.Random(SEED), wordnet.load(data), []
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with tarfile.open(data / "lexicons/wordnet-3.0.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        nltk.data.path.append(folder)
        reader = _Reader(f"{folder}/wordnet-3.0", None)
        for pos in "nv":
            first_senses = {
                lemma: keys[0] for (lemma, own), keys in words.senses.items() if own == pos and lemma.isalpha()
            }
            common = sorted(
                (lemma for lemma, key in first_senses.items() if words.tagged[lemma, key] > 2),
                key=first_senses.__getitem__,
            )
            for number in range(200):
                at = draw.randrange(len(common))
                pair = common[at], common[(at + draw.randrange(1, 30 if number % 2 else len(common))) % len(common)]
                one, other = ([lemma.synset() for lemma in reader.lemmas(word, pos)] for word in pair)
                lines.append(
                    "\t".join([pos, *pair, f"{max(a.lin_similarity(b, content) for a in one for b in other):.6f}"])
                )
    (out / "lin-nltk.tsv").write_text("\n".join(lines) + "\n")
