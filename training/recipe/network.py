"""The encoder and its heads. `analysis/encoder.rs` and `analysis/heads.rs` run the same network."""

from dataclasses import dataclass
from functools import cache

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from . import hub, pieces
from .corpora import KINDS
from .labels import CORE_ROLES, FUNCTIONS, Labels

WIDTH, INNER, LAYERS, ATTENTION_HEADS = 384, 1536, 6, 12
MEANING = 192
REACH = 12
"""Distances between words count exactly up to here, then in two coarse steps."""
DISTANCES = 2 * (REACH + 2) + 1
KINSHIPS = 8
PARTS = {
    "tag": 256,
    "arc_dependent": 192,
    "arc_head": 192,
    "relation_dependent": 128,
    "relation_head": 128,
    "roleset": 96,
    "role_predicate": 192,
    "role_argument": 192,
    "role_gate": 192,
    "role_value": 192,
}
"""One projection feeds all heads; these are its columns, in order."""


@cache
def _masks(rate: float) -> Tensor:
    return (torch.rand(1 << 23, generator=torch.Generator().manual_seed(0)) >= rate).to(torch.bfloat16) / (1 - rate)


def drop(x: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout from a fixed pool of masks: drawing fresh ones takes a quarter of a step on a CPU."""
    if not training:
        return x
    pool = _masks(rate)
    start = int(torch.randint(len(pool) - x.numel(), ()))
    return x * pool[start : start + x.numel()].view(x.shape)


def distance(delta: Tensor) -> Tensor:
    size = delta.abs()
    return (
        delta.sign() * (size.clamp(max=REACH) + (size > REACH + 4).long() + (size > 2 * REACH + 4).long()) + REACH + 2
    )


def kinship(heads: Tensor, predicate: Tensor) -> Tensor:
    """How each word stands to the predicate in the tree; earlier rules win."""
    words = torch.arange(heads.shape[1])[None]
    at = predicate[:, None]
    parent = heads.gather(1, at)
    grandparent = heads.gather(1, parent)
    rules = [words == at, heads == at, words == parent, heads == parent]
    rules += [heads.gather(1, heads) == at, words == grandparent, heads == grandparent]
    found = torch.full_like(heads, len(rules))
    for number, rule in reversed(list(enumerate(rules))):
        found[rule] = number
    return found


def _as_rows(x: Tensor) -> Tensor:
    """One row a piece, padded to few distinct sizes, because oneDNN compiles a kernel for each."""
    return functional.pad(x.flatten(0, 1), (0, 0, 0, -x.shape[0] * x.shape[1] % 48))


class Layer(nn.Module):
    def __init__(self, inner: int) -> None:
        super().__init__()
        self.qkv, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.expand, self.reduce = nn.Linear(WIDTH, inner), nn.Linear(inner, WIDTH)
        self.attention_norm, self.output_norm = nn.LayerNorm(WIDTH, eps=1e-12), nn.LayerNorm(WIDTH, eps=1e-12)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        sentences, length = mask.shape[0], mask.shape[-1]
        qkv = self.qkv(x)[: sentences * length].view(sentences, length, 3, ATTENTION_HEADS, -1)
        q, k, v = qkv.permute(2, 0, 3, 1, 4).float().contiguous()
        # Written out, and in full precision: the fused operator's backward pass is slow on a CPU.
        with torch.autocast("cpu", enabled=False):
            attended = (q @ k.transpose(2, 3) * q.shape[-1] ** -0.5 + mask).softmax(-1) @ v
        attended = _as_rows(attended.to(qkv.dtype).transpose(1, 2).flatten(2))
        x = self.attention_norm(x + drop(self.merge(attended), 0.1, self.training))
        return self.output_norm(x + drop(self.reduce(functional.gelu(self.expand(x))), 0.1, self.training))


class Encoder(nn.Module):
    """MiniLM as published, plus a letter-case embedding that starts at zero."""

    def __init__(self) -> None:
        super().__init__()
        base = load_file(hub.download(hub.ANALYSER, "model.safetensors"))
        self.words = base["embeddings.word_embeddings.weight"]
        kind = base["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Parameter(base["embeddings.position_embeddings.weight"][: pieces.WINDOW] + kind)
        self.cases = nn.Parameter(torch.zeros(pieces.CASES, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer(INNER) for _ in range(LAYERS))
        sources = {"norm": ["embeddings.LayerNorm"]}
        for at in range(LAYERS):
            for ours, theirs in {
                "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
                "merge": ["attention.output.dense"],
                "attention_norm": ["attention.output.LayerNorm"],
                "expand": ["intermediate.dense"],
                "reduce": ["output.dense"],
                "output_norm": ["output.LayerNorm"],
            }.items():
                sources[f"layers.{at}.{ours}"] = [f"encoder.layer.{at}.{name}" for name in theirs]
        state = {
            f"{ours}.{part}": torch.cat([base[f"{name}.{part}"] for name in theirs])
            for ours, theirs in sources.items()
            for part in ("weight", "bias")
        }
        self.load_state_dict(state, strict=False)

    def forward(self, batch: pieces.Encoded) -> list[Tensor]:
        x = self.words[batch.ids] + self.positions[: batch.ids.shape[1]] + functional.embedding(batch.cases, self.cases)
        x = _as_rows(drop(self.norm(x), 0.1, self.training))
        mask = (batch.ids == 0)[:, None, None] * -1e4
        states = []
        for layer in self.layers:
            x = layer(x, mask)
            states.append(x[: batch.ids.numel()].view(*batch.ids.shape, WIDTH))
        return states


def at_words(states: Tensor, batch: pieces.Encoded) -> Tensor:
    rows = torch.arange(len(states))[:, None]
    return (states[rows, batch.first] + states[rows, batch.last]) / 2


@dataclass
class Output:
    parts: dict[str, Tensor]
    tags: dict[str, Tensor]
    arcs: Tensor
    meaning: Tensor


class Network(nn.Module):
    """The encoder with its heads."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.tag_sizes = {
            "upos": len(labels.upos),
            "xpos": len(labels.xpos),
            "rule": len(labels.rules),
            "kind": len(KINDS),
            "predicate": 1,
            "event": 1,
        }
        self.encoder = Encoder()
        self.mix = nn.Parameter(torch.tensor([-3.0, -1.0, 0.0, 0.0, 0.0, 0.0]))
        self.word_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.project = nn.Linear(WIDTH, sum(PARTS.values()))
        self.tags = nn.Linear(PARTS["tag"], sum(self.tag_sizes.values()))
        self.arc = nn.Linear(PARTS["arc_dependent"], PARTS["arc_head"])
        self.arc_distance = nn.Parameter(torch.zeros(DISTANCES))
        self.relation_distance = nn.Parameter(torch.zeros(DISTANCES, PARTS["relation_head"]))
        self.relation = nn.Linear(PARTS["relation_head"], len(labels.relations))
        self.rolesets = nn.Embedding.from_pretrained(torch.zeros(len(labels.rolesets), PARTS["roleset"]), freeze=False)
        self.roleset_bias = nn.Parameter(torch.tensor([float(name.endswith(".01")) for name in labels.rolesets]))
        role = PARTS["role_predicate"]
        self.signatures = torch.tensor(labels.signatures) + torch.arange(CORE_ROLES) * len(FUNCTIONS)
        self.role_signature = nn.Parameter(torch.zeros(CORE_ROLES * len(FUNCTIONS), role))
        self.role_distance = nn.Parameter(torch.zeros(DISTANCES, role))
        self.role_kinship = nn.Parameter(torch.zeros(KINSHIPS, role))
        self.role = nn.Linear(role, len(labels.roles))
        self.meaning = nn.Linear(WIDTH, MEANING)
        with torch.no_grad():
            self.arc.weight.zero_()
            self.role.bias[0] = 4.0

    def forward(self, batch: pieces.Encoded) -> Output:
        states = self.encoder(batch)
        mixed = torch.zeros(())
        for state, weight in zip(states, self.mix.softmax(0), strict=True):
            mixed = torch.addcmul(mixed, state, weight)
        words = drop(self.word_norm(at_words(mixed.float(), batch)), 0.15, self.training)
        parts = dict(zip(PARTS, self.project(words).split(list(PARTS.values()), dim=-1), strict=True))
        tags = self.tags(drop(parts["tag"].relu(), 0.1, self.training)).float()
        dependents, heads = (drop(parts[name].relu(), 0.15, self.training) for name in ("arc_dependent", "arc_head"))
        places = torch.arange(words.shape[1])
        arcs = (self.arc(dependents) @ heads.transpose(1, 2)).float() / 4
        arcs = arcs + self.arc_distance[distance(places[None] - places[:, None])] * (places > 0)
        barred = ~(batch.is_word | (places == 0))[:, None] | (places[None] == places[:, None])
        return Output(
            parts,
            dict(zip(self.tag_sizes, tags.split(list(self.tag_sizes.values()), dim=-1), strict=True)),
            arcs.masked_fill(barred, -1e4),
            self.meaning(at_words(states[-1], batch)).float(),
        )

    def keep_layers(self, kept: list[int]) -> None:
        """Drops the other layers. Each one's share of the mix goes to the next that is kept."""
        shares = self.mix.detach().softmax(0)
        self.mix = nn.Parameter(
            torch.stack([shares[low + 1 : high + 1].sum() for low, high in zip([-1, *kept], kept, strict=False)]).log()
        )
        self.encoder.layers = nn.ModuleList(self.encoder.layers[at] for at in kept)

    def relations(self, output: Output, heads: Tensor) -> Tensor:
        rows, places = torch.arange(len(heads))[:, None], torch.arange(heads.shape[1])
        hidden = output.parts["relation_dependent"] + output.parts["relation_head"][rows, heads]
        hidden = hidden + functional.embedding(distance(heads - places), self.relation_distance)
        return self.relation(drop(hidden.relu(), 0.1, self.training)).float()

    def roleset_scores(self, output: Output, rows: Tensor, words: Tensor, candidates: Tensor) -> Tensor:
        """Scores of each predicate's candidates, which are padded with -1."""
        known = candidates.clamp(min=0)
        scores = (self.rolesets(known) * output.parts["roleset"][rows, words][:, None]).sum(-1) + self.roleset_bias[
            known
        ]
        return scores.float().masked_fill(candidates < 0, -1e4)

    def roles(self, output: Output, heads: Tensor, rows: Tensor, words: Tensor, rolesets: Tensor) -> Tensor:
        """Role scores of every word for each predicate; roleset -1 means none."""
        parts, places = output.parts, torch.arange(heads.shape[1])
        predicate = parts["role_predicate"][rows, words] + self.role_signature[self.signatures[rolesets]].sum(1)
        hidden = predicate[:, None] + parts["role_argument"].index_select(0, rows)
        hidden = hidden + parts["role_gate"][rows, words][:, None] * parts["role_value"].index_select(0, rows)
        hidden = hidden + functional.embedding(distance(places - words[:, None]), self.role_distance)
        hidden = hidden + functional.embedding(kinship(heads[rows], words), self.role_kinship)
        return self.role(drop(hidden.relu(), 0.1, self.training)).float()
