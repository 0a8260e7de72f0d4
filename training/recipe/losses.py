"""What the analyser is penalised for, on one batch of sentences from any mix of corpora."""

import random

import torch
from torch import Tensor
from torch.nn import functional

from . import pieces
from .corpora import Frame, Sentence
from .labels import Labels, lemma_rule
from .network import Network, Output

IGNORED = -100
# Weights of a word's losses, against 1 for its arc. Set by judgement, not tuned.
WEIGHTS = {
    "upos": 0.7,
    "xpos": 0.3,
    "rule": 0.6,
    "kind": 0.5,
    "predicate": 1.5,
    "event": 1.5,
    "role": 1.3,
    "meaning": 4.0,
}


def _entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, -2), targets.flatten(), reduction="sum")


def _binary(scores: Tensor, targets: list[list[tuple[float, float]]]) -> Tensor:
    table = torch.tensor([[(0.0, 0.0), *row] + [(0.0, 0.0)] * (scores.shape[1] - 1 - len(row)) for row in targets])
    return functional.binary_cross_entropy_with_logits(scores[..., 0], table[..., 0], table[..., 1], reduction="sum")


def _span_head(heads: list[int], first: int, last: int) -> int | None:
    """The one word of a span whose predicted head is outside it, or the one that governs most."""
    tops = [at for at in range(first + 1, last + 2) if not first < heads[at] <= last + 1]
    return max(tops, key=heads[first + 1 : last + 2].count, default=None)


class Losses:
    def __init__(self, network: Network, labels: Labels) -> None:
        self.network, self.labels = network, labels
        self.number = {
            name: {label: at for at, label in enumerate(getattr(labels, name))}
            for name in ("upos", "xpos", "rules", "relations", "roles", "rolesets")
        }
        self.siblings: dict[int, set[str]] = {}
        for lemma, found in labels.candidates.items():
            for roleset, _ in found:
                self.siblings.setdefault(roleset, set()).add(lemma)

    def __call__(self, sentences: list[Sentence], batch: pieces.Encoded, meaning: Tensor) -> Tensor:
        output = self.network(batch)
        drift = (1 - functional.cosine_similarity(output.meaning, meaning, dim=-1))[batch.is_word].sum()
        return (
            WEIGHTS["meaning"] * drift
            + self._tree(sentences, output)
            + self._words(sentences, output)
            + self._frames(sentences, output)
        )

    def _tree(self, sentences: list[Sentence], output: Output) -> Tensor:
        gold = torch.full((5, *output.arcs.shape[:2]), IGNORED)
        for at, sentence in enumerate(sentences):
            if sentence.rows:
                columns = [
                    (
                        self.number["upos"][row[3]],
                        self.number["xpos"][row[4]],
                        self.number["rules"].get(lemma_rule(row[1], row[2]), IGNORED),
                        int(row[6]),
                        self.number["relations"][row[7]],
                    )
                    for row in sentence.rows
                ]
                gold[:, at, 1 : 1 + len(columns)] = torch.tensor(columns).T
        loss = _entropy(output.arcs, gold[3]) + _entropy(self.network.relations(output, gold[3].clamp(min=0)), gold[4])
        for at, name in enumerate(("upos", "xpos", "rule")):
            loss = loss + WEIGHTS[name] * _entropy(output.tags[name], gold[at])
        return loss

    def _words(self, sentences: list[Sentence], output: Output) -> Tensor:
        kinds = pieces.padded(
            [[IGNORED] + [s.kinds.get(at, IGNORED) for at in range(len(s.words))] for s in sentences], IGNORED
        )
        events = [[s.events.get(at, (0.0, 0.0)) for at in range(len(s.words))] for s in sentences]
        predicates = []
        for sentence in sentences:
            row = [(0.0, float(sentence.all_frames))] * len(sentence.words)
            for frame in sentence.frames:
                row[frame.word] = (1.0, 1.0 if sentence.all_frames else 0.3)
            predicates.append(row)
        event_loss = _binary(output.tags["event"], events)
        for at, sentence in enumerate(sentences):
            for span in sentence.event_spans:
                event_loss = event_loss + functional.softplus(-output.tags["event"][at, 1:][span].max())
        return (
            WEIGHTS["kind"] * _entropy(output.tags["kind"], kinds)
            + WEIGHTS["event"] * event_loss
            + WEIGHTS["predicate"] * _binary(output.tags["predicate"], predicates)
        )

    def _candidates(self, sentence: Sentence, frame: Frame) -> list[int]:
        """The right roleset, then the others that the predicate's lemma allows."""
        right = self.number["rolesets"].get(frame.roleset)
        if right is None:
            return [-1]
        if sentence.rows:
            lemma = sentence.rows[frame.word][2].lower()
        else:
            form = sentence.words[frame.word].lower()
            lemma = min(sorted(self.siblings.get(right, {form})), key=lambda alias: len(lemma_rule(form, alias)))
        return [right, *(other for other in self.labels.allowed(lemma, sentence.words, frame.word) if other != right)]

    def _frames(self, sentences: list[Sentence], output: Output) -> Tensor:
        frames = [(at, sentence, frame) for at, sentence in enumerate(sentences) for frame in sentence.frames]
        if not frames:
            return torch.zeros(())
        heads = output.arcs.argmax(-1)
        heads[:, 0] = 0
        listed = heads.tolist()
        gold = []
        for at, sentence, frame in frames:
            row = [IGNORED] + [0] * len(sentence.words)
            for role, first, last in frame.arguments:
                if (head := first + 1 if first == last else _span_head(listed[at], first, last)) is not None:
                    row[head] = self.number["roles"].get(role, IGNORED)
            gold.append(row + [IGNORED] * (heads.shape[1] - len(row)))
        rows = torch.tensor([at for at, _, _ in frames])
        words = torch.tensor([frame.word + 1 for _, _, frame in frames])
        candidates = pieces.padded([self._candidates(sentence, frame) for _, sentence, frame in frames], -1)
        scores = self.network.roleset_scores(output, rows, words, candidates)
        # Event words have no roleset, so the role head must also learn to do without one.
        given = torch.tensor([-1 if random.random() < 0.08 else roleset for roleset in candidates[:, 0].tolist()])
        roles = self.network.roles(output, heads, rows, words, given)
        return _entropy(scores, torch.zeros_like(rows)) + WEIGHTS["role"] * _entropy(roles, torch.tensor(gold))
