"""The checkpoint's top layers in PyTorch, each matrix with a trained change of low rank (Hu et al. 2021)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import checkpoint
from .checkpoint import ATTENTION_HEADS, EPSILON, LAYERS, WIDTH, WINDOW, Weights

FIRST = 2 * LAYERS // 3
"""So many layers stay as they are. `Reader::lower_states` gives their output."""
RANK, GAIN = 16, 2.0


class Adapted(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.name = name
        self.weight, self.bias = (nn.Buffer(weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        self.down, self.up = nn.Linear(self.weight.shape[1], RANK, False), nn.Linear(RANK, len(self.weight), False)
        nn.init.zeros_(self.up.weight)

    def forward(self, rows: Tensor) -> Tensor:
        found: Tensor = functional.linear(rows, self.weight, self.bias).add_(self.up(GAIN * self.down(rows)))
        return found

    def merged(self) -> Tensor:
        return self.weight + GAIN * (self.up.weight @ self.down.weight).detach()


def _by_head(rows: Tensor) -> Tensor:
    return rows.unflatten(-1, (ATTENTION_HEADS, -1)).transpose(-2, -3)


def _by_place(scores: Tensor) -> Tensor:
    """From a column for each offset to a column for each piece: row i keeps the columns from `length - 1 - i`."""
    length = scores.shape[-2]
    return scores.flatten(-2)[..., length - 1 : -1].unflatten(-1, (length, -1))[..., :length]


class Layer(nn.Module):
    def __init__(self, weights: Weights, number: int) -> None:
        super().__init__()
        name = f"encoder.layer.{number}"
        self.query, self.key, self.value, self.merge, self.expand, self.reduce = (
            Adapted(weights, f"{name}.{source}") for sources in checkpoint.LINEAR.values() for source in sources
        )
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH, EPSILON).requires_grad_(False) for _ in checkpoint.NORMS)
        for norm, source in zip(self.norms, checkpoint.NORMS.values(), strict=True):
            norm.load_state_dict({part: weights[f"{name}.{source}.{part}"] for part in ("weight", "bias")})

    def forward(self, states: Tensor, offsets: Tensor, padding: Tensor, first_only: bool) -> Tensor:
        """`offsets` has a row for each place of a query less that of a key, from the lowest."""
        length, keys, values = states.shape[1], _by_head(self.key(states)), _by_head(self.value(states))
        if first_only:
            states, offsets = states[:, :1], offsets[:length]
        queries = _by_head(self.query(states))
        of_queries, offset_queries = queries @ _by_head(self.key(offsets.flip(0))).mT, _by_head(self.query(offsets))
        if first_only:
            by_offset = of_queries + (keys * offset_queries.flip(1)).sum(-1)[:, :, None]
        else:
            by_offset = _by_place(of_queries) + _by_place(keys @ offset_queries.mT).mT
        scores = (queries @ keys.mT + by_offset) / (3 * keys.shape[-1]) ** 0.5 + padding
        states = self.norms[0](states + self.merge((scores.softmax(-1) @ values).transpose(1, 2).flatten(2)))
        found: Tensor = self.norms[1](states + self.reduce(functional.gelu(self.expand(states))))
        return found


class Top(nn.Module):
    """It ends in the checkpoint's own head. Two more heads only help it learn: `careful` fits the shipped ones."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.offsets = nn.Buffer(checkpoint.offsets(weights))
        self.layers = nn.ModuleList(Layer(weights, number) for number in range(FIRST, LAYERS))
        self.pool, self.inference = (Adapted(weights, name) for name in checkpoint.HEAD.values())
        self.verdict, self.mark = nn.Linear(WIDTH, 4), nn.Linear(WIDTH, 3)
        for head in (self.verdict, self.mark):
            nn.init.zeros_(head.weight)

    def forward(self, states: Tensor, is_piece: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of each input's inference and verdict, and of each piece's mark."""
        length, padding = states.shape[1], torch.where(is_piece, 0.0, -1e4)[:, None, None]
        offsets = self.offsets[WINDOW - length : WINDOW + length - 1]
        for layer in self.layers[:-1]:
            states = layer(states, offsets, padding, False)
        pooled = functional.gelu(self.pool(self.layers[-1](states, offsets, padding, True)[:, 0]))
        return self.inference(pooled), self.verdict(pooled), self.mark(states)

    def tuned(self) -> Weights:
        return {f"{it.name}.weight": it.merged().cpu() for it in self.modules() if isinstance(it, Adapted)}
