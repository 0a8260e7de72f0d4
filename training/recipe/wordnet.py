"""WordNet 3.0, read straight from its archive."""

import tarfile
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Lexicographer files, by the numbers in WordNet's `lexnames`.
ACT, EVENT, PHENOMENON, PROCESS = 4, 11, 19, 22

Key = tuple[str, int]


@dataclass(frozen=True)
class Pointer:
    symbol: str
    target: Key
    source_word: int
    target_word: int


@dataclass(frozen=True)
class Synset:
    lexfile: int
    words: tuple[str, ...]
    pointers: tuple[Pointer, ...]

    def related(self, *symbols: str) -> list[Key]:
        return [pointer.target for pointer in self.pointers if pointer.symbol in symbols]


@dataclass(frozen=True)
class WordNet:
    synsets: dict[Key, Synset]
    senses: dict[tuple[str, str], list[Key]]
    """(lemma, part of speech) to its synsets, the commonest first."""
    irregular: dict[tuple[str, str], str]
    tagged: Counter[tuple[str, Key]]

    def sense_shares(self, lemma: str, pos: str) -> dict[Key, float]:
        """How likely each sense is: SemCor's counts, smoothed toward WordNet's order."""
        keys = self.senses.get((lemma, pos), [])
        weights = {key: self.tagged[lemma, key] + 1 / (rank + 1) for rank, key in enumerate(keys)}
        return {key: weight / sum(weights.values()) for key, weight in weights.items()}

    def event_share(self, noun: str) -> float | None:
        """The share of a noun's uses that name an act or event; None for an unknown noun."""
        shares = self.sense_shares(noun, "n")
        if not shares:
            return None
        weight = {ACT: 0.9, EVENT: 1.0, PROCESS: 0.8, PHENOMENON: 0.6}
        return sum(share * weight.get(self.synsets[key].lexfile, 0) for key, share in shares.items())


def _synset(line: str) -> tuple[int, Synset]:
    fields = line.split(" | ")[0].split()
    count = int(fields[3], 16)
    words = tuple(word.lower().split("(")[0] for word in fields[4 : 4 + 2 * count : 2])
    first = 5 + 2 * count
    pointers = []
    for at in range(first, first + 4 * int(fields[first - 1]), 4):
        symbol, offset, pos, ends = fields[at : at + 4]
        target = ("a" if pos == "s" else pos, int(offset))
        pointers.append(Pointer(symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
    return int(fields[0]), Synset(int(fields[1]), words, tuple(pointers))


@cache
def load(data: Path) -> WordNet:
    texts = {}
    with tarfile.open(data / "lexicons/wordnet-3.0.tar.xz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                texts[Path(member.name).name] = file.read().decode()

    def lines(name: str) -> list[str]:
        return [line for line in texts[name].splitlines() if line and not line.startswith("  ")]

    synsets, senses, irregular = {}, {}, {}
    for pos, name in FILES.items():
        for offset, synset in map(_synset, lines(f"data.{name}")):
            synsets[pos, offset] = synset
        for fields in map(str.split, lines(f"index.{name}")):
            senses[fields[0], pos] = [(pos, int(offset)) for offset in fields[-int(fields[2]) :]]
        for fields in map(str.split, lines(f"{name}.exc")):
            irregular[fields[0], pos] = fields[1]
    tagged: Counter[tuple[str, Key]] = Counter()
    for sense, place, _, count in map(str.split, lines("index.sense")):
        lemma, rest = sense.split("%")
        tagged[lemma, ("nvara"[int(rest[0]) - 1], int(place))] = int(count)
    return WordNet(synsets, senses, irregular, tagged)
