"""The published checkpoint, DeBERTa-v3 (He et al. 2021), to `reader.safetensors`. `tuning` changes its top layers."""

import json
import math
import re
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from .. import hub, nibbles
from ..store import Store, by_bytes

FILE = "reader.safetensors"
WIDTH, LAYERS, ATTENTION_HEADS, EPSILON = 768, 12, 12, 1e-7
WINDOW = 320
"""The most pieces that the reader reads at once, with its three marks."""
MARKS = ("[CLS]", "[SEP]", "[UNK]")
TIERS = ((2_000, 0.0), (8_000, 0.7), (44_000, 1.5))
"""The pieces up to each rank, and the spacing of their levels. Rarer ones are rounded coarsely, so that more fit."""
LINEAR = {
    "qkv": ["attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"],
    "merge": ["attention.output.dense"],
    "expand": ["intermediate.dense"],
    "reduce": ["output.dense"],
}
NORMS = {"attention_norm": "attention.output.LayerNorm", "output_norm": "output.LayerNorm"}
HEAD = {"inference.hidden": "pooler.dense", "inference": "classifier"}
"""Its outputs are entailment, neutral and contradiction."""
Weights = dict[str, Tensor]


def _bucket(offset: int) -> int:
    """The checkpoint's row for a query's place less a key's: exact up to 128, and on a log scale beyond."""
    size = abs(offset)
    size = size if size <= 128 else math.ceil(math.log(size / 128) / math.log(511 / 128) * 127) + 128
    return 256 + int(math.copysign(size, offset))


def _words(store: Store, vectors: Tensor) -> None:
    """The checkpoint lists its pieces from the commonest down. Europe's letters and signs are all kept."""
    listed = json.loads(hub.download(hub.READER, "tokenizer.json").read_bytes())["model"]["vocab"]
    row_of = {piece: row for row, (piece, _) in enumerate(listed)}
    usable = [piece for piece in row_of if piece in MARKS or not re.fullmatch(r"<0x..>|\[[A-Z]+\]", piece)]
    letters = [piece for piece in usable if len(piece) == 1 and ord(piece) < 0x2E80]
    kept = set(list(dict.fromkeys([*letters, *usable]))[: TIERS[-1][0]])
    pieces = by_bytes(kept)
    rows = [row_of[piece] for piece in pieces]
    store.strings("pieces", pieces)
    # A score is kept to a 64th, so that sums of them are exact.
    store.array("scores", [round(listed[row][1] * 64) / 64 for row in rows])
    spacings = [next((spacing for rank, spacing in TIERS if row < rank), TIERS[-1][1]) for row in rows]
    chosen = vectors[rows]
    store.array("encoder.words.mean", chosen.mean(0))
    nibbles.write(store, "encoder.words", chosen - chosen.mean(0), torch.tensor(spacings))


def published() -> Weights:
    tensors = load_file(hub.download(hub.READER, "model.safetensors"))
    return {name.removeprefix("deberta."): tensor.float() for name, tensor in tensors.items()}


def offsets(base: Weights) -> Tensor:
    """The embedding of each place of a query less that of a key, from the lowest."""
    weight, bias = (base[f"encoder.LayerNorm.{part}"] for part in ("weight", "bias"))
    rows = functional.layer_norm(base["encoder.rel_embeddings.weight"], (WIDTH,), weight, bias, EPSILON)
    return rows[[_bucket(offset) for offset in range(1 - WINDOW, WINDOW)]]


def stored(folder: Path, layers: range) -> Weights:
    """The matrices of some layers and of the head, from a reader's file, under the checkpoint's names."""
    tensors = load_file(folder / FILE)
    found = {
        f"{source}.weight": tensors[f"{name}.values"] * tensors[f"{name}.scale"][:, None]
        for name, source in HEAD.items()
    }
    for layer in layers:
        for name, sources in LINEAR.items():
            parts = nibbles.read(tensors, f"encoder.layers.{layer}.{name}").chunk(len(sources))
            found |= {f"encoder.layer.{layer}.{it}.weight": part for it, part in zip(sources, parts, strict=True)}
    return found


def write(base: Weights, out: Path) -> None:
    store = Store(layers=LAYERS, attention_heads=ATTENTION_HEADS)

    def parts(*names: str) -> list[Tensor]:
        return [torch.cat([base[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")]

    def norm(ours: str, theirs: str) -> None:
        for part, values in zip(("weight", "bias"), parts(theirs), strict=True):
            store.array(f"{ours}.{part}", values)

    _words(store, base["embeddings.word_embeddings.weight"])
    norm("encoder.norm", "embeddings.LayerNorm")
    store.rows("encoder.offsets", offsets(base))
    for layer in range(LAYERS):
        ours, theirs = f"encoder.layers.{layer}", f"encoder.layer.{layer}"
        for name, sources in LINEAR.items():
            weight, bias = parts(*(f"{theirs}.{source}" for source in sources))
            store.array(f"{ours}.{name}.sum", nibbles.write(store, f"{ours}.{name}", weight).sum(1))
            store.array(f"{ours}.{name}.bias", bias)
        for name, source in NORMS.items():
            norm(f"{ours}.{name}", f"{theirs}.{source}")
    for name, source in HEAD.items():
        weight, bias = parts(source)
        store.linear(name, weight, bias)
    store.write(out / FILE)
