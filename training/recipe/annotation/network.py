"""The networks of `annotation/portraits.rs` and `annotation/coreference/ranker.rs`, and their files."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..store import Store

PORTRAIT = 704
ROOM, WIDTH = 64, 64
LARGEST_PRODUCT = 2.0
# Without VNNI, AVX2 adds two u8 × i8 products in 16 bits: 2 × 255 × 64 just fits.
LARGEST_WEIGHT = 64
# Unit vectors have small values, so they are scaled up for training. The file's weights have this folded in.
GAIN = 6.0


def _linear(store: Store, name: str, layer: nn.Linear, gain: float = 1.0) -> None:
    store.rows(name, gain * layer.weight.detach(), LARGEST_WEIGHT)
    store.array(f"{name}.sum", store.tensors[f"{name}.values"].sum(1, dtype=np.int32) * store.tensors[f"{name}.scale"])
    store.array(f"{name}.bias", layer.bias.detach())


def _dropped(values: Tensor, share: float, is_training: bool) -> Tensor:
    """Dropout from a few rows of noise, since drawing a number for every value takes longer than the layer."""
    if not is_training:
        return values
    masks = (torch.rand(32, values.shape[1]) >= share) / (1 - share)
    return values * masks[torch.randint(len(masks), (len(values),))]


class PortraitNetwork(nn.Module):
    def __init__(self, traits: list[str], hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.traits, self.dropout = traits, dropout
        self.vectors = nn.Linear(PORTRAIT, hidden)
        self.trait_vectors = nn.Parameter(0.05 * torch.randn(len(traits), hidden))
        self.out = nn.Linear(hidden, outputs)

    def forward(self, vectors: Tensor, traits: Tensor) -> Tensor:
        marks = torch.zeros(len(traits), len(self.traits) + 1).scatter_add_(1, traits.long(), torch.ones(traits.shape))
        hidden = (
            self.vectors(_dropped(GAIN * vectors, self.dropout, self.training)) + marks[:, :-1] @ self.trait_vectors
        )
        outputs: Tensor = self.out(_dropped(hidden.relu(), self.dropout / 2, self.training))
        return outputs

    def add_to(self, store: Store) -> None:
        _linear(store, "portrait.vectors", self.vectors, GAIN)
        _linear(store, "portrait.out", self.out)
        store.strings("portrait.traits", self.traits)
        store.array("portrait.trait_vectors", self.trait_vectors.detach())


class Ranker(nn.Module):
    def __init__(self, traits: list[str], features: list[str]) -> None:
        super().__init__()
        self.features = features
        self.portrait = PortraitNetwork(traits, 192, 3 * (WIDTH + ROOM) + 1, 0.3)
        self.first, self.second, self.score = nn.Linear(2 * ROOM, WIDTH), nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 1)
        nn.init.normal_(self.first.weight[:, :ROOM], std=0.25)

    def forward(self, vectors: Tensor, traits: Tensor, ends: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """Each candidate's score, and each mention's for a new chain.

        A row of `ends` is a mention, and the nearest and the fullest mention of one of its candidates.
        """
        *parts, alone = self.portrait(vectors, traits).split(WIDTH + ROOM, 1)
        own = parts[0].index_select(0, ends[:, 0])
        other = parts[1].index_select(0, ends[:, 1]) + parts[2].index_select(0, ends[:, 2])
        (own_term, own_key), (other_term, other_key) = own.split([WIDTH, ROOM], 1), other.split([WIDTH, ROOM], 1)
        product = functional.hardtanh(own_key * other_key, -LARGEST_PRODUCT, LARGEST_PRODUCT)
        row = torch.cat([functional.pad(features, (0, ROOM - features.shape[1])).to(product.dtype), product], 1)
        hidden = self.second((self.first(row) + own_term + other_term).relu()).relu()
        return self.score(hidden)[:, 0].float(), alone[:, 0].float()

    def write(self, folder: Path, least: list[float]) -> None:
        store = Store(features=self.features, least=least)
        self.portrait.add_to(store)
        for name in ("first", "second", "score"):
            _linear(store, name, getattr(self, name))
        store.write(folder / "coreference.safetensors")
