"""The reader's heads: small networks over the frozen encoder's states. `reader/heads.rs` runs them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from ..analyser import SEED
from ..forests import Floats
from ..judge.rows import Row
from ..reader import checkpoint
from ..reader.checkpoint import WIDTH
from ..store import Store
from ..verdicts.labelled import CONFLICT, PARTIAL, UNSUPPORTED, overlaps

FILE = "heads.safetensors"
MARK_LAYER, LINK_LAYER = 11, 6
SIZES = {"verdict": (6 * WIDTH, 4), "exit": (2 * WIDTH, 4), "mark": (WIDTH, 3), "link": (3 * WIDTH, 1)}
MIXTURE_TERMS = {"word": 4, "contrast": 3, "phrase": 1}
BATCH = 128
Allowed = tuple[int, ...]
"""The labels that count as right. None are given where nothing is known."""


class Head(nn.Module):
    mean: Tensor
    gain: Tensor

    def __init__(self, name: str, hidden: int = 0, dropout: float = 0.0) -> None:
        super().__init__()
        inputs, outputs = SIZES[name]
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("gain", torch.ones(inputs))
        self.hidden = nn.Linear(inputs, hidden) if hidden else None
        self.last, self.dropout = nn.Linear(hidden or inputs, outputs), dropout
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.last.bias)

    def forward(self, rows: Tensor) -> Tensor:
        rows = (rows - self.mean) * self.gain
        if self.hidden:
            rows = functional.dropout(functional.gelu(self.hidden(rows)), self.dropout, self.training)
        return self.last(rows)

    def write(self, store: Store, name: str) -> None:
        store.array(f"{name}.mean", self.mean.cpu())
        store.array(f"{name}.gain", self.gain.cpu())
        for part, layer in ((name, self.last), (f"{name}.hidden", self.hidden)):
            if layer:
                store.linear(part, layer.weight.detach().cpu(), layer.bias.detach().cpu())


@dataclass
class Heads:
    """What is not fitted yet says nothing, and lets no input leave early."""

    networks: dict[str, Head] = field(default_factory=dict)
    mixtures: dict[str, Floats] = field(default_factory=dict)
    exit_least: list[float] = field(default_factory=lambda: [2.0] * 4)

    def write(self, folder: Path) -> None:
        """For the reader that is in the folder."""
        store = Store(mark_layer=MARK_LAYER, link_layer=LINK_LAYER)
        with safe_open(folder / checkpoint.FILE, "np") as reader:
            store.array("reader_checksum", [json.loads(reader.metadata()["predalign"])["checksum"]], np.uint32)
        for name in ("verdict", "exit", "mark"):
            self.networks.get(name, Head(name)).write(store, name)
        for name, terms in MIXTURE_TERMS.items():
            store.array(f"mixtures.{name}", self.mixtures.get(name, np.zeros(terms + 1)))
        store.array("exit.least", self.exit_least)
        store.write(folder / FILE)


def own_mark(row: Row) -> Allowed:
    """Borne out, lacking or differing."""
    claim = row.claim
    if claim.verdicts == (UNSUPPORTED,):
        return (1,)
    if claim.marked is None:
        return ()
    if any(overlaps(span, row.here) for span in claim.marked):
        return tuple(mark for mark, verdict in ((1, PARTIAL), (2, CONFLICT)) if verdict in claim.verdicts)
    # A sentence with a conflict may lack other words too, which nobody marked.
    return (0, 1) if claim.verdicts == (CONFLICT,) else (0,)


def their_mark(row: Row) -> Allowed:
    if not row.claim.there:
        return ()
    return (2,) if any(overlaps(span, row.there) for span in row.claim.there) else (0,)


@dataclass
class Plan:
    hidden: int
    epochs: int
    rate: float
    decay: float
    dropout: float = 0.0
    gains: tuple[float, ...] = (1.0,)
    """For each equal part of the inputs. A part with a low gain is learned from more slowly."""


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def surprise(logits: Tensor, barred: Tensor) -> Tensor:
    """Minus the log of the probability of any label that is not barred."""
    return -logits.log_softmax(-1).masked_fill(barred, -1e4).logsumexp(-1)


def fit(name: str, rows: Floats, allowed: list[Allowed], weights: Floats, plan: Plan) -> Head:
    """A head with one output has two labels."""
    torch.manual_seed(SEED)
    head, inputs = Head(name, plan.hidden, plan.dropout).to(device()), torch.from_numpy(rows).to(device())
    some = inputs[:: 1 + len(inputs) // 5000]
    head.mean, head.gain = some.mean(0), 1 / (some.std(0) + 1e-3)
    head.gain *= torch.tensor(plan.gains, device=device()).repeat_interleave(inputs.shape[1] // len(plan.gains))
    labels = range(max(2, SIZES[name][1]))
    barred = torch.tensor([[label not in own for label in labels] for own in allowed], device=device())
    shares = torch.tensor(weights / weights.mean(), dtype=torch.float32, device=device())
    optimiser = torch.optim.AdamW(head.parameters(), plan.rate, weight_decay=plan.decay, fused=True)
    batches = [batch for _ in range(plan.epochs) for batch in torch.randperm(len(inputs), device=device()).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for batch in batches:
        logits = functional.pad(head(inputs[batch]), (len(labels) - SIZES[name][1], 0))
        (surprise(logits, barred[batch]) * shares[batch]).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    fitted: Head = head.cpu().eval()
    return fitted
