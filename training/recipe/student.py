"""Makes a smaller analyser that imitates a larger one, on news and on the treebank's sentences.

It needs no labels: the student is taught the teacher's states and scores, so the later models work with either.
"""

import copy
import random
import re
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import corpora, pieces, sample
from .analyser import BATCH_PIECES, SEED, autocast, batches, recased
from .corpora import Sentence
from .files import replacing
from .network import Layer, Network, Output
from .verdicts import public

ROUND_SENTENCES, GAUGED_SENTENCES = 12_000, 2500
TREEBANK_SHARE = 0.25
RATE = 1.5e-4
LONGEST = 80


@dataclass(frozen=True)
class Plan:
    layers: tuple[int, ...]
    """The teacher's layers that are kept."""
    inner: int
    """The width of their feed-forward parts."""
    rounds: int


class Texts:
    def __init__(self, data: Path) -> None:
        self.news = [line for text in public.crawl(data).values() for line in re.split(r"\n|(?<=[a-z][.?!]) ", text)]
        self.news = list(dict.fromkeys(line for line in self.news if line.strip()))
        self.treebank = corpora.ewt(data, "train")

    def batches(self, count: int, seed: int) -> list[pieces.Encoded]:
        random.seed(seed)
        news = random.sample(self.news, int(count * (1 - TREEBANK_SHARE)))
        drawn = [Sentence(corpora.TOKEN.findall(line)) for line in news]
        drawn += random.sample(self.treebank, count - len(news))
        found = list(batches([own for own in drawn if pieces.length(own.words) <= LONGEST], BATCH_PIECES))
        random.shuffle(found)
        return [pieces.encode([recased(own.words) for own in batch]) for batch in found]


@torch.no_grad()
def _moments(network: Network, gauged: list[pieces.Encoded]) -> list[Tensor]:
    """For each layer, the mean products of its feed-forward units with each other, and with a constant."""
    sums = [torch.zeros(()) for _ in network.encoder.layers]
    seen: list[Tensor] = []
    hooks = [
        layer.reduce.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
        for layer in network.encoder.layers
        if isinstance(layer, Layer)
    ]
    for batch in gauged:
        seen.clear()
        with autocast():
            network.encoder(batch)
        for at, units in enumerate(seen):
            rows = functional.pad(units[: batch.ids.numel()][batch.ids.flatten() > 0].float(), (0, 1), value=1.0)
            sums[at] = sums[at] + rows.T @ rows
    for hook in hooks:
        hook.remove()
    return [products / products[-1, -1] for products in sums]


@torch.no_grad()
def _narrow(layer: Layer, moments: Tensor, inner: int) -> None:
    """Drops the unit that the others can best make up for, again and again (Hassibi and Stork 1993)."""
    inverse = torch.linalg.inv(moments.double() + 1e-3 * moments.diag().mean() * torch.eye(len(moments)))
    weights = torch.cat([layer.reduce.weight, layer.reduce.bias[:, None]], 1).double()
    is_kept = torch.ones(len(moments) - 1, dtype=torch.bool)
    for _ in range(len(is_kept) - inner):
        unit = int((weights.square().sum(0) / inverse.diag())[:-1].masked_fill(~is_kept, torch.inf).argmin())
        shares = inverse[unit] / inverse[unit, unit]
        weights.addr_(weights[:, unit].clone(), shares, alpha=-1)
        inverse.addr_(inverse[unit].clone(), shares, alpha=-1)
        is_kept[unit] = False
    layer.expand.weight = nn.Parameter(layer.expand.weight[is_kept])
    layer.expand.bias = nn.Parameter(layer.expand.bias[is_kept])
    layer.reduce.weight = nn.Parameter(weights[:, :-1][:, is_kept].float())
    layer.reduce.bias = nn.Parameter(weights[:, -1].float())


def _loss(ours: Output, theirs: Output, is_word: Tensor) -> Tensor:
    """The heads' inputs stand for the relations and the roles, whose scores are not in an output."""
    loss = 10 * (1 - functional.cosine_similarity(ours.meaning[is_word], theirs.meaning[is_word])).sum()
    for name, part in ours.parts.items():
        wanted = theirs.parts[name][is_word].float()
        loss = loss + (part[is_word].float() - wanted).square().mean(1).sum() / wanted.var(0).mean()
    scores = [(ours.arcs, theirs.arcs), *((ours.tags[name], theirs.tags[name]) for name in ("upos", "xpos", "rule"))]
    for one, other in scores:
        loss = loss + 2 * functional.cross_entropy(one[is_word] / 2, (other[is_word] / 2).softmax(1), reduction="sum")
    return loss / BATCH_PIECES


def distil(teacher: Network, data: Path, plan: Plan, path: Path) -> Network:
    """Trains from the checkpoint at `path`, if there is one. Only the student's encoder differs from the teacher's."""
    texts = Texts(data)
    student: Network = copy.deepcopy(teacher.eval())
    moments = _moments(teacher, texts.batches(sample.either(GAUGED_SENTENCES, 200), SEED))
    for layer, own in zip(student.encoder.layers, moments, strict=True):
        assert isinstance(layer, Layer)
        _narrow(layer, own, plan.inner)
    student.keep_layers(list(plan.layers))
    taught = [student.mix, *student.encoder.parameters()]
    student.requires_grad_(False)
    optimiser = torch.optim.AdamW([it.requires_grad_() for it in taught], betas=(0.9, 0.98), weight_decay=0, fused=True)
    saved = torch.load(path) if path.exists() else None
    if saved:
        student.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    rounds = sample.either(plan.rounds, 1)
    for number in range(saved["rounds"] if saved else 0, rounds):
        started, total = time.monotonic(), 0.0
        steps = texts.batches(sample.either(ROUND_SENTENCES, 100), SEED + 1 + number)
        for step, batch in enumerate(steps):
            done = number + (step + 1) / len(steps)
            optimiser.param_groups[0]["lr"] = RATE * min(done / 0.1, 1 - done / rounds)
            with autocast():
                with torch.no_grad():
                    wanted = teacher(batch)
                loss = _loss(student(batch), wanted, batch.is_word)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(taught, 1.0, foreach=True)
            optimiser.step()
            total += loss.item()
        print(f"round {number + 1}: loss {total / len(steps):.3f}, {time.monotonic() - started:.0f} s", flush=True)
        with replacing(path) as partial:
            state = {"rounds": number + 1, "network": student.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state, partial)
    return student
