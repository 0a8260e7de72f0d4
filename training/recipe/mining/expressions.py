"""The fixed expressions that no fragment cuts: WordNet's, and pairs of words that the crawl seldom parts."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from .. import wordnet
from ..link_data import GRAMMAR
from ..store import by_bytes
from ..verdicts.public import crawl

LONGEST = 4
# An expression of WordNet is kept if each of its words is in the crawl so often.
LEAST_USES = 8
# Two words are fixed if they are together so often, and in such a share of the uses of the rarer one.
LEAST_TOGETHER, LEAST_SHARE = 12, 0.6
# An expression with a word of grammar, such as "in the end", is often a chance meeting, and needs this share.
LEAST_SHARE_WITH_GRAMMAR = 0.1


def find(data: Path) -> list[str]:
    tokens = re.findall(r"\w+|[^\w\s]", " . ".join(crawl(data).values()))
    uses = Counter(token for token in tokens if token.islower())
    pairs = Counter(pair for pair in pairwise(tokens) if pair[0] in uses and pair[1] in uses)
    senses = wordnet.load(data).senses
    lemmas = {lemma for lemma, _ in senses}

    def share(words: tuple[str, ...]) -> float:
        return min(pairs[pair] for pair in pairwise(words)) / min(uses[word] for word in words)

    def is_listed(words: tuple[str, ...], pos: str) -> bool:
        if not 2 <= len(words) <= LONGEST or any(uses[word] < LEAST_USES for word in words):
            return False
        # A verb's particle is kept by the tree, and its preposition belongs to the phrase after it.
        if words[-1] in GRAMMAR and (pos == "v" or len(words) == 2):
            return False
        return GRAMMAR.isdisjoint(words) or share(words) >= LEAST_SHARE_WITH_GRAMMAR

    found = {words for lemma, pos in senses if is_listed(words := tuple(lemma.split("_")), pos)}
    for pair, count in pairs.items():
        if count >= 2 and GRAMMAR.isdisjoint(pair) and min(map(len, pair)) > 1:
            is_one_word = "".join(pair) in lemmas
            if is_one_word or (count >= LEAST_TOGETHER and share(pair) >= LEAST_SHARE):
                found.add(pair)
    return by_bytes(" ".join(words) for words in found)
