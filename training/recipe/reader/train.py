"""Fine-tunes the reader in rounds. A checkpoint after each round makes the run resumable."""

import json
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .. import sample
from ..analyser import SEED, autocast
from ..files import replacing
from ..pieces import padded
from ..verdicts import controls, edits, own, public
from ..verdicts.labelled import UNSUPPORTED, Claim, Labelled
from . import network, pieces
from .examples import Allowed, Example, Maker
from .network import Reader

PASSES = ((range(6), 1.0), (range(6, 10), 0.65))
"""The rounds of each pass, and its share of the full rates. The rates rise and fall within a pass."""
FINE_TUNED_SHARE = 0.8
"""The rest of each weight is the published checkpoint's, which keeps the reader good on other kinds of text."""
BATCH_PIECES, BATCHES_A_STEP = 640, 2
ENCODER_RATE, HEAD_RATE = 7e-5, 1e-3
LINKS_A_ROUND = 500
# Most unsupported sentences of the news are plainly so, and the fast judge keeps those from the reader.
UNSUPPORTED_KEPT = 0.5
MARK_WEIGHT, LINK_WEIGHT = 0.07, 0.25
SMOOTHING = 0.03


@dataclass
class Source:
    read: Callable[[], list[Labelled]]
    first_pass: tuple[int, ...]
    """How many of its sentences each round reads. The sets that are most like the product's input come last."""
    later: int

    @property
    def counts(self) -> tuple[int, ...]:
        return self.first_pass + (self.later,) * len(PASSES[1][0])


def _sources(data: Path) -> dict[str, Source]:
    news, revisions = (cache(partial(public.diffs, data, name)) for name in ("news", "revisions"))
    return {
        "news": Source(news, (600, 600, 600, 650, 650, 650), 750),
        "planted": Source(partial(public.planted, data), (110,) * 6, 180),
        "revisions": Source(revisions, (200,) * 6, 120),
        "edits": Source(lambda: edits.reworded(news() + revisions(), SEED), (70,) * 6, 40),
        "more edits": Source(lambda: [it for n in (1, 2, 3) for it in edits.reworded(news(), SEED + n)], (0,) * 6, 150),
        "extracts": Source(partial(edits.extracts, data, 1200, SEED), (200, 150, 120, 120, 120, 120), 40),
        "vitaminc": Source(partial(public.vitaminc, data), (1000, 800, 550, 450, 450, 450), 1100),
        "defacto": Source(partial(public.summaries, data, "defacto"), (400, 300, 250, 250, 250, 250), 330),
        "bump": Source(partial(public.summaries, data, "bump"), (200, 200, 160, 160, 160, 160), 170),
        "ragtruth": Source(partial(public.summaries, data, "ragtruth-qa"), (200, 170, 150, 150, 150, 150), 170),
        "written": Source(own.written, (0, 750, 750, 750, 650, 650), 350),
        "look-alikes": Source(partial(own.look_alikes, data), (0, 0, 240, 240, 240, 240), 300),
        "translations": Source(partial(controls.translations, data, SEED), (0,) * 6, 100),
        "controls": Source(partial(controls.from_crawl, data, SEED), (0,) * 6, 220),
    }


def _claims(name: str, source: Source) -> list[tuple[Labelled, Claim]]:
    """A source's sentences, shuffled, less some of its commonest kind."""
    chance = random.Random(name)
    found = [(pair, claim) for pair in source.read() if not pair.is_held_out() for claim in pair.claims]
    if name == "news":
        found = [it for it in found if it[1].verdicts != (UNSUPPORTED,) or chance.random() < UNSUPPORTED_KEPT]
    elif name in ("bump", "ragtruth"):
        wrong, right = ([it for it in found if bool(it[1].verdicts[0]) == is_wrong] for is_wrong in (True, False))
        found = wrong + chance.sample(right, min(len(right), 3 * len(wrong) // 2))
    return chance.sample(found, len(found))


def _round(data: Path, maker: Maker, number: int) -> list[Example]:
    chance = random.Random(SEED + number)
    examples = maker.links(data, LINKS_A_ROUND, chance)
    for name, source in _sources(data).items():
        claims, first = _claims(name, source) if source.counts[number] else [], sum(source.counts[:number])
        made = [maker.verdict(*claims[(first + at) % len(claims)], chance) for at in range(source.counts[number])]
        examples += filter(None, made)
        print(f"{name}: {len(made)} of {len(claims)} sentences; {made.count(None)} are over the window", flush=True)
    return sample.some(chance.sample(examples, len(examples)), 50)


def _batches(examples: list[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in sorted(examples, key=lambda example: len(example.numbers)):
        if batch and (len(batch) + 1) * len(example.numbers) > BATCH_PIECES:
            yield batch
            batch = []
        batch.append(example)
    yield batch


def _surprise(logits: Tensor, allowed: list[Allowed]) -> Tensor:
    """Minus the log of the probability of any allowed label, for each row. It is 0 where nothing is known."""
    barred = torch.tensor([[bool(some) and at not in some for at in range(logits.shape[1])] for some in allowed])
    return -logits.float().log_softmax(1).masked_fill(barred, -1e4).logsumexp(1)


def _loss(reader: Reader, batch: list[Example]) -> Tensor:
    states = reader.encoder(padded([example.numbers for example in batch], -1))
    logits = reader.verdicts(states)
    loss = _surprise(logits, [example.verdicts for example in batch]).sum()
    loss -= SMOOTHING * logits[[bool(example.verdicts) for example in batch]].float().log_softmax(1).mean(1).sum()
    marks = [mark for example in batch for mark in example.marks + [()] * (states.shape[1] - len(example.marks))]
    # Differing words are few, and would be drowned by the rest.
    weights = torch.tensor([4.0 if 2 in mark else 1.0 for mark in marks])
    loss += MARK_WEIGHT * (weights * _surprise(reader.mark(states).flatten(0, 1), marks)).sum()
    if links := [(row, *link) for row, example in enumerate(batch) for link in example.links]:
        rows, ones, others, right = torch.tensor(links).T
        scores = reader.links(states[rows, ones], states[rows, others]).float()
        loss += LINK_WEIGHT * functional.binary_cross_entropy_with_logits(scores, right.float(), reduction="sum")
    return loss


def vocabulary(data: Path, work: Path) -> pieces.Vocabulary:
    path = work / "reader-pieces.json"
    if not path.exists():
        pairs = public.diffs(data, "revisions") + public.vitaminc(data) + public.summaries(data, "defacto")
        texts = [*list(public.crawl(data).values())[::3], *{text for pair in pairs for text in pair.texts}]
        with replacing(path) as partial_path:
            partial_path.write_text(json.dumps(pieces.cut(sorted(texts))))
    return pieces.Vocabulary(json.loads(path.read_text()))


def fit(reader: Reader, known: pieces.Vocabulary, data: Path, path: Path, first: int = 0) -> None:
    """Trains from the checkpoint at `path` if there is one, and else from the round `first`."""
    slow = [it for it in (*reader.encoder.parameters(), *reader.pool.parameters()) if it.requires_grad]
    fast = [it for it in reader.parameters() if it.requires_grad and all(it is not other for other in slow)]
    optimiser = torch.optim.AdamW([{"params": slow}, {"params": fast}], betas=(0.9, 0.98), fused=True)
    saved = torch.load(path) if path.exists() else None
    if saved:
        reader.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    # The last round reads every source.
    first = sample.either(first, PASSES[-1][0].stop - 1)
    maker = Maker(known, list(public.crawl(data).values())[::5])
    for number in range(saved["round"] if saved else first, PASSES[-1][0].stop):
        rounds, share = next(it for it in PASSES if number in it[0])
        torch.manual_seed(SEED + number)
        batches = list(_batches(_round(data, maker, number)))
        random.Random(SEED + number).shuffle(batches)
        started, total = time.monotonic(), 0.0
        for step, batch in enumerate(batches, start=1):
            with autocast():
                loss = _loss(reader.train(), batch)
            (loss / 12).backward()
            total += loss.item() / len(batch)
            if step % BATCHES_A_STEP == 0 or step == len(batches):
                done = number - rounds.start + step / len(batches)
                for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                    group["lr"] = share * rate * min(done / 0.2, 1.0, 1.4 * (1 - done / len(rounds)))
                torch.nn.utils.clip_grad_norm_(slow + fast, 4.0, foreach=True)
                optimiser.step()
                optimiser.zero_grad()
            if step % 50 == 10:
                spent = time.monotonic() - started
                print(
                    f"round {number + 1}, {step} of {len(batches)}: loss {total / step:.3f}, {spent:.0f} s", flush=True
                )
        with replacing(path) as partial_path:
            state = {"round": number + 1, "network": reader.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state, partial_path)
    reader.eval()


def blended(reader: Reader, known: pieces.Vocabulary) -> Reader:
    """Averages a reader with its starting point (Wortsman et al. 2022), but for the heads that started at random."""
    start, state = network.pretrained(known).state_dict(), reader.state_dict()
    for name in (name for name in state if name.startswith(("encoder", "pool", "verdict"))):
        state[name] = start[name].lerp(state[name], FINE_TUNED_SHARE)
    reader.load_state_dict(state)
    return reader


def from_checkpoint(data: Path, work: Path) -> tuple[Reader, pieces.Vocabulary]:
    """Fine-tunes the published checkpoint."""
    known = vocabulary(data, work)
    reader = network.pretrained(known)
    fit(reader, known, data, work / "reader.pt")
    return blended(reader, known), known
