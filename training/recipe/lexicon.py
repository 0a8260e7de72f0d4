"""Builds `lexicon.safetensors` from WordNet, VerbNet, NomBank and PropBank's frames."""

import math
import re
import tarfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from . import wordnet
from .files import read_text, records
from .labels import CORE_ROLES
from .store import Store, by_bytes
from .wordnet import Key, WordNet

LOCATION = 15
NONE = 2**32 - 1
# Entailment, cause, verb group, similar to, see also, attribute.
NEAR = ("*", ">", "$", "&", "^", "=")


def nombank(data: Path) -> dict[str, str]:
    lines = read_text(data / "lexicons/nombank-noun-to-verb.tsv").splitlines()
    return dict(line.split("\t", 1) for line in lines)


def rolesets(data: Path) -> list[dict[str, Any]]:
    return sorted(records(data / "lexicons/propbank-rolesets.jsonl.gz"), key=lambda entry: entry["id"].encode())


def aliases(entry: dict[str, Any]) -> list[str]:
    return sorted({alias.lower().replace(" ", "_") for alias, pos in entry["aliases"] if pos in "vnj"})


def word_links(lexicon: WordNet, *symbols: str) -> defaultdict[str, set[str]]:
    """Pointers that join single words, such as derivation, in both directions."""
    links = defaultdict(set)
    for synset in lexicon.synsets.values():
        for pointer in synset.pointers:
            if pointer.symbol in symbols and pointer.source_word:
                one = synset.words[pointer.source_word - 1]
                other = lexicon.synsets[pointer.target].words[pointer.target_word - 1]
                links[one].add(other)
                links[other].add(one)
    return links


def _verbnet(data: Path) -> tuple[dict[str, list[int]], list[int]]:
    """Each verb's classes, and each class's parent."""
    members: defaultdict[str, list[int]] = defaultdict(list)
    parents: list[int] = []

    def visit(node: ElementTree.Element, parent: int) -> None:
        number = len(parents)
        parents.append(parent)
        for member in node.findall("MEMBERS/MEMBER"):
            members[member.attrib["name"].lower().replace(" ", "_")].append(number)
        for child in node.findall("SUBCLASSES/VNSUBCLASS"):
            visit(child, number)

    with tarfile.open(data / "lexicons/verbnet-3.3.tar.xz") as archive:
        for entry in archive:
            if entry.name.endswith(".xml") and (file := archive.extractfile(entry)):
                visit(ElementTree.parse(file).getroot(), NONE)
    return members, parents


def information_counts(data: Path) -> tuple[dict[Key, float], Counter[str]]:
    """Each synset's count, and the root's count for each part of speech."""
    counts, roots = {}, Counter[str]()
    for line in read_text(data / "lexicons/ic-semcor-add1.dat.gz").splitlines()[1:]:
        place, count, *root = line.split()
        counts[place[-1], int(place[:-1])] = float(count)
        roots[place[-1]] += int(count) if root else 0
    return counts, roots


def _synsets(store: Store, data: Path, lexicon: WordNet, number: dict[Key, int]) -> None:
    counts, roots = information_counts(data)
    synsets = [lexicon.synsets[key] for key in number]
    store.array(
        "synset.information", [-math.log(counts[key] / roots[key[0]]) if key in counts else 0 for key in number]
    )
    store.array("synset.file", [synset.lexfile for synset in synsets], np.uint8)
    for name, symbols in {"hypernyms": ("@", "@i"), "near": NEAR, "wholes": ("#p",)}.items():
        store.lists(f"synset.{name}", [[number[key] for key in s.related(*symbols) if key in number] for s in synsets])


def _plain(description: str) -> str:
    """A role's description, cut to its first gloss: "buyer", "thing sold"."""
    return " ".join(re.split(r"[,;:(\[]| - |--", description.lower())[0].replace('"', "").split())


def _rolesets(store: Store, entries: list[dict[str, Any]]) -> None:
    store.strings("rolesets", [entry["id"] for entry in entries])
    roles = [next((r for r in e["roles"] if r["n"] == str(n)), None) for e in entries for n in range(CORE_ROLES)]
    store.strings("role.description", [_plain(role["description"]) if role else "" for role in roles])
    functions = sorted({role["function"].upper() for role in roles if role})
    themes = sorted({theme.lower() for role in roles if role for _, theme in role["verbnet"]})
    store.array(
        "role.function", [1 + functions.index(role["function"].upper()) if role else 0 for role in roles], np.uint8
    )
    store.lists(
        "role.themes",
        [sorted({themes.index(t.lower()) for _, t in r["verbnet"]}) if r else [] for r in roles],
        np.uint8,
    )


def build(data: Path, vectors: dict[str, Any], out: Path) -> None:
    lexicon = wordnet.load(data)
    members, parents = _verbnet(data)
    verbs, entries = nombank(data), rolesets(data)
    # Of WordNet's phrases, only verbs and place names are ever looked up.
    kept = {
        lemma
        for (lemma, pos), keys in lexicon.senses.items()
        if pos != "r"
        and ("_" not in lemma or pos == "v" or any(lexicon.synsets[key].lexfile == LOCATION for key in keys))
    }
    lemmas = by_bytes([*kept, *members, *verbs, *verbs.values(), *vectors["lemmas"]])
    place = {lemma: at for at, lemma in enumerate(lemmas)}
    number = {key: at for at, key in enumerate(key for key in lexicon.synsets if key[0] != "r")}
    store = Store(
        first_verb=min(at for key, at in number.items() if key[0] == "v"),
        first_adjective=min(at for key, at in number.items() if key[0] == "a"),
    )
    store.strings("lemmas", lemmas)
    store.lists(
        "senses", [[number[key] for pos in "nva" for key in lexicon.senses.get((lemma, pos), [])] for lemma in lemmas]
    )
    store.array("verb", [place[verbs[lemma]] if lemma in verbs else NONE for lemma in lemmas], np.uint32)
    store.array("event_share", [round(255 * (lexicon.event_share(lemma) or 0)) for lemma in lemmas], np.uint8)
    store.lists("classes", [sorted(set(members.get(lemma, []))) for lemma in lemmas])
    store.array("class.parent", parents, np.uint32)
    derived = word_links(lexicon, "+", "\\", "<")
    for family in [*map(aliases, entries), *map(list, verbs.items())]:
        for alias in family:
            derived[alias].update(family)
    for name, links in {"derived": derived, "antonyms": word_links(lexicon, "!")}.items():
        store.lists(
            name, [sorted(place[other] for other in links[lemma] - {lemma} if other in place) for lemma in lemmas]
        )
    _synsets(store, data, lexicon, number)
    _rolesets(store, entries)
    irregular = {f"{form} {pos}": lemma for (form, pos), lemma in lexicon.irregular.items() if "_" not in form}
    store.strings("irregular.forms", by_bytes(irregular))
    store.strings("irregular.lemmas", [irregular[form] for form in by_bytes(irregular)])
    row = {lemma: at for at, lemma in enumerate(vectors["lemmas"])}
    store.array("vector", [row.get(lemma, NONE) for lemma in lemmas], np.uint32)
    store.rows("vectors", vectors["vectors"])
    store.write(out / "lexicon.safetensors")
