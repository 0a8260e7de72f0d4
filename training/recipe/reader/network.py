"""DeBERTa-v3 (He et al. 2021) with the reader's heads. `predalign-nn` and `predalign` run the same network."""

import math

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ..network import drop
from . import pieces

WIDTH, INNER, LAYERS, ATTENTION_HEADS = 384, 1536, 12, 6
WINDOW = 256
"""The most pieces that the reader reads at once, with its three marks."""
FROZEN_LAYERS = 4
EPSILON = 1e-7
LINK_WIDTH = 128
MARKS = ("borne out", "lacking", "differing")
DROPOUT = 0.05
_LAYER_NAMES = {
    "qkv": ["attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"],
    "merge": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "reduce": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}


def _bucket(distance: int) -> int:
    """The checkpoint's row for a distance: exact up to 128, and on a log scale beyond."""
    size = abs(distance)
    size = size if size <= 128 else math.ceil(math.log(size / 128) / math.log(511 / 128) * 127) + 128
    return 256 + int(math.copysign(size, distance))


def _by_offset(vectors: Tensor, table: Tensor) -> Tensor:
    """For pieces i and j, the product of i's vector and the table's row for the offset j - i."""
    length = vectors.shape[2]
    rows = table[WINDOW - length : WINDOW + length - 1].view(-1, ATTENTION_HEADS, vectors.shape[3])
    products = (vectors @ rows.permute(1, 2, 0)).flatten(2)
    # Each row of products is read one place further left than the row before it.
    shifted = products[:, :, length - 1 : length - 1 + length * (2 * length - 2)]
    return shifted.unflatten(2, (length, -1))[..., :length]


class Layer(nn.Module):
    offset_keys: Tensor
    offset_queries: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.expand, self.reduce = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.attention_norm, self.output_norm = nn.LayerNorm(WIDTH, eps=EPSILON), nn.LayerNorm(WIDTH, eps=EPSILON)
        # The projections of the relative positions are computed once, and stay as the checkpoint has them.
        self.register_buffer("offset_keys", torch.zeros(2 * WINDOW - 1, WIDTH))
        self.register_buffer("offset_queries", torch.zeros(2 * WINDOW - 1, WIDTH))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        q, k, v = self.qkv(x).unflatten(2, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4).contiguous()
        scores = q @ k.transpose(2, 3) + _by_offset(q, self.offset_keys)
        scores = scores + _by_offset(k, self.offset_queries).transpose(2, 3)
        attended = (torch.add(mask, scores, alpha=(3 * q.shape[3]) ** -0.5).softmax(-1) @ v).transpose(1, 2).flatten(2)
        x = self.attention_norm(x + drop(self.merge(attended), DROPOUT, self.training))
        return self.output_norm(x + drop(self.reduce(functional.gelu(self.expand(x))), DROPOUT, self.training))


class Encoder(nn.Module):
    words: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("words", torch.zeros(size, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, eps=EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))

    def forward(self, numbers: Tensor) -> Tensor:
        """The pieces' numbers are padded with -1."""
        x, mask = self.norm(self.words[numbers]), (numbers < 0)[:, None, None] * -1e4
        for layer in self.layers:
            x = layer(x, mask)
        return x


class Reader(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.encoder = Encoder(size)
        self.pool, self.verdict = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 4)
        self.mark = nn.Linear(WIDTH, len(MARKS))
        self.link_hidden, self.link = nn.Linear(3 * WIDTH, LINK_WIDTH), nn.Linear(LINK_WIDTH, 1)
        self.link_cosine = nn.Parameter(torch.tensor([4.0]))
        for frozen in (self.encoder.norm, *self.encoder.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)

    def verdicts(self, states: Tensor) -> Tensor:
        return self.verdict(functional.gelu(self.pool(states[:, 0])))

    def links(self, one: Tensor, other: Tensor) -> Tensor:
        """The logit that two predicates tell one event, from the states of their first pieces."""
        hidden = functional.gelu(self.link_hidden(torch.cat([one * other, one + other, (one - other).abs()], -1)))
        return self.link(hidden)[:, 0] + self.link_cosine * functional.cosine_similarity(one, other)


@torch.no_grad()
def pretrained(vocabulary: pieces.Vocabulary) -> Reader:
    base = load_file(hf_hub_download(pieces.BASE, "model.safetensors"))
    base = {name.removeprefix("deberta."): tensor for name, tensor in base.items()}
    sources = {"encoder.norm": ["embeddings.LayerNorm"], "pool": ["pooler.dense"]}
    for at in range(LAYERS):
        for ours, theirs in _LAYER_NAMES.items():
            sources[f"encoder.layers.{at}.{ours}"] = [f"encoder.layer.{at}.{name}" for name in theirs]
    state = {
        f"{ours}.{part}": torch.cat([base[f"{name}.{part}"] for name in theirs])
        for ours, theirs in sources.items()
        for part in ("weight", "bias")
    }
    # The checkpoint's classes are contradiction, entailment and neutral. Partial and unsupported share the last.
    state["verdict.weight"] = base["classifier.weight"][[1, 2, 2, 0]]
    state["verdict.bias"] = base["classifier.bias"][[1, 2, 2, 0]] - math.log(2) * torch.tensor([0, 1, 1, 0])
    rows = {piece: at for at, piece in enumerate(pieces.published())}
    state["encoder.words"] = base["embeddings.word_embeddings.weight"][[rows[piece] for piece in vocabulary.pieces]]
    norm = (base[f"encoder.LayerNorm.{part}"] for part in ("weight", "bias"))
    places = functional.layer_norm(base["encoder.rel_embeddings.weight"], (WIDTH,), *norm, EPSILON)
    places = places[[_bucket(distance) for distance in range(1 - WINDOW, WINDOW)]]
    for name in (f"encoder.layers.{at}" for at in range(LAYERS)):
        queries, keys, _ = functional.linear(places, state[f"{name}.qkv.weight"], state[f"{name}.qkv.bias"]).chunk(3, 1)
        # Both go by the query's place less the key's, which is minus the offset as the query sees it.
        state[f"{name}.offset_keys"], state[f"{name}.offset_queries"] = keys.flip(0), queries
    reader = Reader(len(vocabulary.pieces))
    reader.load_state_dict(state, strict=False)
    reader.link.bias.fill_(-4.0)
    return reader
