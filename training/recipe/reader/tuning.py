"""Tunes the reader's top layers, on the states that the Rust code exports from the layers below them.

It makes one pass. The examples are of other sources than those that `careful` learns from, so that its heads and trees
see the reader as it is on new text.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..analyser import SEED
from ..careful import heads, sources
from ..careful.heads import Allowed, Heads
from ..careful.sources import Source
from ..files import replacing
from ..forests import Floats
from ..judge.labels import is_whole
from ..judge.rows import PAIRS_A_CALL, PLACE_COLUMNS, Measurer, Row, model_folder, placed
from ..verdicts.labelled import CONFLICT, PARTIAL, SUPPORTED, UNSUPPORTED
from . import checkpoint
from .checkpoint import WIDTH
from .layers import Top

START, NO_WORD, PASSAGE, EVIDENCE = range(4)
"""As `Part` in `verdicts/rows.rs`."""
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
INFERENCES = {SUPPORTED: ENTAILMENT, PARTIAL: NEUTRAL, UNSUPPORTED: NEUTRAL, CONFLICT: CONTRADICTION}
BATCH_PIECES, BATCHES_A_STEP, STEPS_A_CHECKPOINT = 640, 3, 50
RATE, WARM_UP = 7e-4, 0.04
VERDICT_WEIGHT, MARK_WEIGHT = 0.5, 1.5


@dataclass
class Example:
    source: str
    states: Tensor
    barred: tuple[Tensor, Tensor, Tensor]
    """The labels that count as wrong: for its inference, its verdict and each piece's mark."""


def _barred(allowed: Allowed, count: int) -> list[bool]:
    return [bool(allowed) and label not in allowed for label in range(count)]


def _example(whole: Row, table: Floats, is_claims: bool) -> Example:
    marks = []
    for _, start, their_start, _, _, end, their_end, part in table[:, : PLACE_COLUMNS + 1].astype(int).tolist():
        marker = {PASSAGE: heads.own_mark, EVIDENCE: heads.their_mark}.get(part)
        marks.append(marker(replace(whole, here=(start, end), there=(their_start, their_end))) if marker else ())
    verdicts = whole.claim.verdicts
    # A report is supported in spite of small differences, which must not make the inference lenient.
    lenient = () if is_claims or verdicts != (SUPPORTED,) else (NEUTRAL,)
    inference = _barred((*(INFERENCES[verdict] for verdict in verdicts), *lenient), 3)
    barred = torch.tensor(inference), torch.tensor(_barred(verdicts, 4)), torch.tensor([_barred(it, 3) for it in marks])
    return Example(whole.source, torch.from_numpy(table[:, -WIDTH:]).half(), barred)


def _examples(source: Source, measurer: Measurer, models: Path) -> Iterator[Example]:
    for first in range(0, len(source.pairs), PAIRS_A_CALL):
        pairs = source.pairs[first : first + PAIRS_A_CALL]
        table = measurer.tables({"lower_states": 1 + WIDTH}, models, pairs, source.is_claims)["lower_states"]
        for own in np.split(table, np.flatnonzero(table[:, PLACE_COLUMNS] == START))[1:]:
            yield from (
                _example(whole, own, source.is_claims)
                for whole in placed(own[:1], source.name, pairs)
                if is_whole(whole)
            )


def _batches(examples: list[Example]) -> list[list[Example]]:
    """Of like lengths, so that little is padding."""
    chance, found = random.Random(SEED), [list[Example]()]
    for example in sorted(examples, key=lambda it: len(it.states) * chance.uniform(1, 1.06)):
        if len(found[-1]) * len(example.states) >= BATCH_PIECES:
            found.append([])
        found[-1].append(example)
    return chance.sample(found, len(found))


def _has_bfloat16(device: torch.device) -> bool:
    """Where a processor has it, a step takes a third of the time. Elsewhere it is slower than floats."""
    return device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _losses(top: Top, batch: list[Example]) -> Tensor:
    """For each example, those of its inference, its verdict and its marks."""
    device = top.offsets.device
    states = pad_sequence([it.states for it in batch], True).to(device).float()
    is_piece = pad_sequence([torch.ones(len(it.states), dtype=torch.bool) for it in batch], True).to(device)
    barred = [pad_sequence([it.barred[part] for it in batch], True).to(device) for part in range(3)]
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        logits = top(states, is_piece)
    inference, verdict, marks = map(heads.surprise, (it.float() for it in logits), barred)
    # Most pieces are borne out, so a sum would drown the rest and a mean would drown the few that are not.
    return torch.stack([inference, verdict, marks.sum(1) / barred[2].any(2).sum(1).clamp(min=1).sqrt() / 4], 1)


def _tune(top: Top, examples: list[Example], saved: Path) -> None:
    batches, done, seen = _batches(examples), 0, defaultdict(list)
    steps = [batches[first : first + BATCHES_A_STEP] for first in range(0, len(batches), BATCHES_A_STEP)]
    optimiser = torch.optim.AdamW([it for it in top.parameters() if it.requires_grad], RATE, fused=True)
    if saved.exists():
        done, weights, moments = torch.load(saved)
        top.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    weights = torch.tensor([1.0, VERDICT_WEIGHT, MARK_WEIGHT], device=top.offsets.device) * len(steps) / len(examples)
    for number, step in enumerate(steps[done:], start=done + 1):
        optimiser.param_groups[0]["lr"] = RATE * min(number / (WARM_UP * len(steps)), 1 - (number - 1) / len(steps))
        for batch in step:
            losses = _losses(top, batch)
            (losses @ weights).sum().backward()
            for example, loss in zip(batch, losses[:, 0].tolist(), strict=True):
                seen[example.source].append(loss)
        torch.nn.utils.clip_grad_norm_(top.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if number % STEPS_A_CHECKPOINT == 0 or number == len(steps):
            with replacing(saved) as partial:
                torch.save((number, top.state_dict(), optimiser.state_dict()), partial)
            lately = {name: round(float(np.mean(own[-200:])), 2) for name, own in sorted(seen.items())}
            print(f"step {number} of {len(steps)}, loss on unseen examples: {lately}", flush=True)


def train(data: Path, work: Path, programs: Path, out: Path) -> None:
    published, frozen = checkpoint.published(), model_folder(work / "frozen", out, "reader", "heads")
    checkpoint.write(published, frozen)
    Heads().write(frozen)
    measurer = Measurer(programs, frozen, work.parent / "measured")
    examples = [example for source in sources.tuning(data) for example in _examples(source, measurer, frozen)]
    measurer.process.terminate()
    torch.manual_seed(SEED)
    top = Top(published).to(heads.device())
    _tune(top, examples, work / "top.pt")
    checkpoint.write(published | top.tuned(), out)
    Heads().write(out)
