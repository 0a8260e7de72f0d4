"""Rounds a matrix to four bits a value, in the layout that `nibbles.rs` in `predalign-nn` reads."""

import torch
from torch import Tensor

from .store import Store

GROUP, PANEL = 32, 16
LARGEST_STEP = 15
ROWS_AT_ONCE = 256


def _fine(groups: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """All 16 levels. A step has the sign that puts its group's largest value at -8, and the size that errs least."""
    largest = groups.gather(2, groups.abs().argmax(2, keepdim=True))
    scale = largest.abs().amax(1, keepdim=True).clamp(min=1e-12) / (8 * LARGEST_STEP)
    groups, nearest = groups / scale, (largest.abs() / scale / 8).round()
    options = torch.stack([(nearest + shift).clamp(1, LARGEST_STEP) for shift in (-1, 0, 1)])
    options = options * torch.where(largest > 0, -1, 1)
    errors = torch.stack([((groups / it).round_().clamp_(-8, 7) * it - groups).square_().sum(2) for it in options])
    steps = options.gather(0, errors.argmin(0)[None, :, :, None])[0]
    return (groups / steps).round_().clamp_(-8, 7), steps, scale


def _coarse(groups: Tensor, spacing: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """One step for a whole row, as a share of its deviation. Few levels are then in use, so the row compresses well."""
    scale = groups.square().mean((1, 2), keepdim=True).sqrt().clamp(min=1e-12) * spacing[:, None, None]
    return (groups / scale).round_().clamp_(-8, 7), torch.ones(*groups.shape[:2], 1), scale


def write(store: Store, name: str, matrix: Tensor, spacing: Tensor | None = None) -> Tensor:
    """Returns the values that the stored matrix stands for. A row with a `spacing` above 0 is rounded coarsely."""
    groups = matrix.float().unflatten(1, (-1, GROUP))
    levels, steps, scale = map(torch.cat, zip(*map(_fine, groups.split(ROWS_AT_ONCE)), strict=True))
    if spacing is not None:
        rows = spacing > 0
        levels[rows], steps[rows], scale[rows] = _coarse(groups[rows], spacing[rows])
    # By panel, half of the panel, row of that half, chunk, and value of the chunk.
    halves = (levels + 8).to(torch.uint8).view(len(matrix) // PANEL, 2, PANEL // 2, -1, 4)
    store.array(f"{name}.nibbles", (halves[:, 0] | halves[:, 1] << 4).transpose(1, 2), "uint8")
    store.array(f"{name}.steps", steps.view(len(matrix) // PANEL, PANEL, -1).transpose(1, 2), "int8")
    store.array(f"{name}.scale", scale.flatten())
    return (levels * steps * scale).flatten(1)


def read(tensors: dict[str, Tensor], name: str) -> Tensor:
    """The values that a stored matrix stands for."""
    scale, both = tensors[f"{name}.scale"], tensors[f"{name}.nibbles"].transpose(1, 2)
    levels = torch.stack([both & 15, both >> 4], 1).reshape(len(scale), -1, GROUP).float() - 8
    steps = tensors[f"{name}.steps"].transpose(1, 2).reshape(len(scale), -1, 1)
    return (levels * steps).flatten(1) * scale[:, None]
