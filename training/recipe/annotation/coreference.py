"""Trains `coreference.safetensors`.

A candidate is a chain that the ranker itself has built, mistakes and all. So training goes in rounds: the Rust code
resolves the texts with the last round's ranker, and the next learns from the choices that it faced.
"""

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .. import sample
from . import chains
from .chains import Labelled
from .network import Ranker
from .rows import Array, Measurer, Rows, common_traits, numbered

SEED = 1
# Each round's share of the texts, its epochs and its highest learning rate.
ROUNDS = [(0.25, 2, 3e-3), (1.0, 3, 3e-3), (1.0, 2, 1.5e-3)]
# The probability that a name, a noun and a pronoun need to join a chain. Tuned on tne-dev and wikievents-dev.
LEAST = [0.8, 0.55, 0.35]
TEXTS_A_CALL, MENTIONS_A_STEP = 200, 256
# Most nouns start a chain, and a sample of those, weighted up, teaches as much.
FIRST_NOUNS_KEPT = 0.5
RIGHT, WRONG, UNKNOWN = 1, 0, -1


@dataclass
class Lesson:
    """The choices of one text, or of several end to end."""

    vectors: Array
    traits: Array
    ends: Array
    features: Array
    is_right: Array
    weights: Array
    """For each mention; 0 if nothing is learned from it."""


def _gold_chains(own: Labelled, places: Array, is_pronoun: Array, is_coordination: Array) -> tuple[Array, Array]:
    """Each of our mentions' marked chain as a number, or -1; and whether it is learned from."""
    numbers = {chain: at for at, chain in enumerate(dict.fromkeys(chain for *_, chain in own.mentions))}
    gold, is_taught, best = np.full(len(places), -1), np.zeros(len(places), bool), np.zeros(len(places))
    _, head, governor, first, last = places[:, :5].T
    for start, end, chain in own.mentions:
        # The mention that heads a marked span hangs from outside it, and has most of its words.
        shared = (np.minimum(last, end) - np.maximum(first, start)) / (np.maximum(last, end) - np.minimum(first, start))
        # A coordination is given by its "and", which hangs from inside, but must win over its first part.
        is_top = (governor < start) | (governor >= end) | is_coordination & (shared > 0.6)
        fit = (start <= head) & (head < end) & (is_top | ~is_pronoun & (shared > 0.6))
        scores = np.where(fit, shared + is_top, 0)
        if scores.any() and scores[at := scores.argmax()] > best[at]:
            gold[at], best[at], is_taught[at] = numbers[chain], scores[at], own.only is None or start in own.only
    if own.source == "written":
        alone = np.flatnonzero((gold < 0) & ~is_pronoun)
        gold[alone], is_taught[alone] = len(numbers) + np.arange(len(alone)), True
    return gold, is_taught


def _lesson(own: Labelled, rows: Rows, number: int, traits: Array, starts: Array, draw: random.Random) -> Lesson:
    mentions = rows.of_text(number)
    some = slice(mentions.start, mentions.stop)
    places = rows.places[some]
    is_pronoun, is_coordination = (
        np.array([f"form={form}" in row for row in rows.traits[some]], bool) for form in ("Pronoun", "Coordination")
    )
    gold, is_taught = _gold_chains(own, places, is_pronoun, is_coordination)
    chain_of, same_head = places[:, 5], rows.settings["features"].index("same_head")
    # A chain of ours is judged by its fullest mention, or else by the first that is marked.
    first_gold, holds = np.full(len(places), -1), np.zeros((len(places), gold.max(initial=0) + 1), bool)
    weights, kept, labels, owners = np.zeros(len(places), np.float32), [], [], []
    for at, chain in enumerate(gold):
        if is_taught[at]:
            own_rows = np.arange(starts[mentions[at]], starts[mentions[at] + 1])
            fullest = rows.candidates[own_rows, 1]
            theirs = np.where(gold[fullest] >= 0, gold[fullest], first_gold[chain_of[fullest]])
            may_be = is_pronoun[fullest] | (rows.features[own_rows, same_head] > 0) | (not own.is_complete)
            is_doubtful = holds[chain_of[fullest], chain] | (theirs < 0) & may_be
            label = np.where(theirs == chain, RIGHT, np.where(is_doubtful, UNKNOWN, WRONG))
            is_first = RIGHT not in label
            # If its antecedent may be among the doubtful chains, it cannot be said to start one.
            is_unclear = is_first and (holds[:, chain].any() and UNKNOWN in label or own.source == "gap")
            share = FIRST_NOUNS_KEPT if is_first and not is_pronoun[at] and own.source != "written" else 1.0
            if not is_unclear and (label != UNKNOWN).any() and draw.random() < share:
                weights[at] = own.weight / share
                kept.append(own_rows[label != UNKNOWN])
                labels.append(label[label != UNKNOWN])
                owners.append(np.full(len(kept[-1]), at))
        if chain >= 0:
            holds[chain_of[at], chain] = True
            first_gold[chain_of[at]] = chain if first_gold[chain_of[at]] < 0 else first_gold[chain_of[at]]
    chosen, is_right, owner = (np.concatenate([np.zeros(0, int), *parts]) for parts in (kept, labels, owners))
    # Only the mentions that some choice involves need to be read.
    used, ends = np.unique(np.column_stack([owner, rows.candidates[chosen]]), return_inverse=True)
    return Lesson(
        rows.vectors[some][used],
        traits[some][used],
        ends.reshape(-1, 3).astype(np.int32),
        rows.features[chosen],
        is_right == RIGHT,
        weights[used],
    )


def _lessons(texts: list[Labelled], rows: Rows, known: list[str], draw: random.Random) -> list[Lesson]:
    traits, starts = numbered(rows.traits, known), np.cumsum([0, *rows.places[:, 6]])
    lessons = [_lesson(own, rows, number, traits, starts, draw) for number, own in enumerate(texts)]
    return [lesson for lesson in lessons if len(lesson.ends)]


def _joined(lessons: list[Lesson], filler: int) -> Lesson:
    firsts, width = np.cumsum([0, *(len(own.weights) for own in lessons)]), max(own.traits.shape[1] for own in lessons)
    return Lesson(
        np.concatenate([own.vectors for own in lessons]),
        np.concatenate(
            [np.pad(o.traits, [(0, 0), (0, width - o.traits.shape[1])], constant_values=filler) for o in lessons]
        ),
        np.concatenate([own.ends + first for own, first in zip(lessons, firsts, strict=False)]),
        np.concatenate([own.features for own in lessons]),
        np.concatenate([own.is_right for own in lessons]),
        np.concatenate([own.weights for own in lessons]),
    )


def _loss(ranker: Ranker, lesson: Lesson, settings: dict[str, float]) -> Tensor:
    """Minus the log of the probability of a right choice, summed over the mentions."""
    vectors, traits, ends, features, is_right, weights = map(torch.from_numpy, vars(lesson).values())
    scores, alone = ranker(vectors / settings["vector_steps"], traits, ends, features / settings["feature_steps"])
    owners = ends[:, 0].long()
    odds = (scores - alone[owners]).clamp(-40, 40).exp()
    is_first = torch.ones(len(alone)).index_fill(0, owners[is_right], 0)
    every, right = torch.ones(len(alone)).index_add(0, owners, odds), is_first.index_add(0, owners, odds * is_right)
    return (weights * (every.log() - right.log())).sum()


def _batches(lessons: list[Lesson], draw: random.Random) -> list[list[Lesson]]:
    batches: list[list[Lesson]] = [[]]
    size = 0
    for lesson in draw.sample(lessons, len(lessons)):
        if size >= MENTIONS_A_STEP:
            batches.append([])
            size = 0
        batches[-1].append(lesson)
        size += int(np.count_nonzero(lesson.weights))
    return batches


def fit(ranker: Ranker, lessons: list[Lesson], settings: dict[str, float], epochs: int, rate: float) -> None:
    draw = random.Random(SEED)
    plan = [_batches(lessons, draw) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(ranker.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        rate,
        total_steps=max(40, sum(map(len, plan))),
        pct_start=0.05,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for epoch, batches in enumerate(plan):
        total = 0.0
        for batch in batches:
            loss = _loss(ranker, _joined(batch, len(ranker.portrait.traits)), settings)
            optimiser.zero_grad()
            torch.autograd.backward(loss / MENTIONS_A_STEP)
            torch.nn.utils.clip_grad_norm_(ranker.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / sum(own.weights.sum() for own in lessons):.4f}", flush=True)


def calls(data: Path) -> list[list[Labelled]]:
    """The texts in a random order, in the parts that the Rust code is asked about."""
    texts = sample.some(chains.texts(data, SEED), 60)
    random.Random(SEED).shuffle(texts)
    return [texts[first : first + TEXTS_A_CALL] for first in range(0, len(texts), TEXTS_A_CALL)]


def gather(measurer: Measurer, parts: list[list[Labelled]], ranker: Ranker, work: Path) -> list[Lesson]:
    """The choices that the ranker in the work folder faces."""
    draw = random.Random(SEED)
    seen = ((part, measurer.rows([own.text for own in part], work)) for part in parts)
    return [lesson for part, rows in seen for lesson in _lessons(part, rows, ranker.portrait.traits, draw)]


def start(measurer: Measurer, parts: list[list[Labelled]], work: Path) -> tuple[Ranker, dict[str, float]]:
    """An untrained ranker. The one that it leaves in the work folder joins nothing."""
    torch.manual_seed(SEED)
    Ranker([], []).write(work, [2.0] * 3)
    samples = [measurer.rows([own.text for own in part], work) for part in parts[:5]]
    traits = common_traits([row for rows in samples for row in rows.traits], 12)
    return Ranker(traits, samples[0].settings["features"]), samples[0].settings


def train(data: Path, work: Path, program: Path, out: Path) -> None:
    measurer, parts = Measurer(program, out), calls(data)
    ranker, settings = start(measurer, parts, work)
    for share, epochs, rate in ROUNDS:
        fit(ranker, gather(measurer, parts[: math.ceil(share * len(parts))], ranker, work), settings, epochs, rate)
        ranker.write(work, LEAST)
    ranker.write(out, LEAST)
