"""Turns the trained network into `embeddings.safetensors` and `analyser.safetensors`."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import nn

from . import corpora, labels, network, pieces
from .store import Store, by_bytes


def embeddings(model: network.Network, out: Path) -> None:
    number = pieces.tokenizer().get_vocab()
    vocabulary = by_bytes(number)
    store = Store()
    store.strings("pieces", vocabulary)
    store.rows("vectors", model.encoder.words[[number[piece] for piece in vocabulary]])
    store.write(out / "embeddings.safetensors")


@torch.no_grad()
def restore(data: Path, models: Path) -> tuple[network.Network, labels.Labels]:
    """The network of a model folder, whose weights have been rounded to int8."""
    names = labels.build(data, corpora.ewt(data, "train"))
    model = network.Network(names)
    tensors = load_file(models / "analyser.safetensors")
    tensors["mix"] = tensors["mix"].log()
    for name, parameter in model.named_parameters():
        rows = "roleset_vectors" if name == "rolesets.weight" else name.removesuffix(".weight")
        found = tensors[name] if name in tensors else tensors[f"{rows}.values"] * tensors[f"{rows}.scale"][:, None]
        is_narrowed = found.numel() != parameter.numel()
        parameter.data = found.float() if is_narrowed else found.float().view_as(parameter)
    return model.eval(), names


@torch.no_grad()
def analyser(model: network.Network, names: labels.Labels, out: Path) -> None:
    store = Store(
        layers=len(model.encoder.layers),
        attention_heads=network.ATTENTION_HEADS,
        word_pieces=pieces.WORD_PIECES,
        reach=network.REACH,
        particle_reach=labels.PARTICLE_REACH,
        parts=list(network.PARTS.items()),
        upos=names.upos,
        xpos=names.xpos,
        rules=names.rules,
        relations=names.relations,
        roles=names.roles,
    )
    for name, module in model.named_modules():
        if isinstance(module, nn.Linear):
            store.linear(name, module.weight.detach(), module.bias.detach())
        if isinstance(module, nn.LayerNorm):
            store.array(f"{name}.weight", module.weight.detach())
            store.array(f"{name}.bias", module.bias.detach())
    plain = ("encoder.positions", "encoder.cases", "arc_distance", "relation_distance", "roleset_bias")
    for name in (*plain, "role_signature", "role_distance", "role_kinship"):
        store.array(name, model.get_parameter(name).detach())
    store.array("mix", model.mix.softmax(0))
    store.array("signatures", model.signatures, np.uint8)
    store.rows("roleset_vectors", model.rolesets.weight.detach())
    store.strings("rolesets", names.rolesets)
    lemmas = by_bytes(names.candidates)
    particles = by_bytes(particle for found in names.candidates.values() for _, particle in found)
    store.strings("lemmas", lemmas)
    store.strings("particles", particles)
    store.lists("candidates", [[roleset for roleset, _ in names.candidates[lemma]] for lemma in lemmas])
    store.lists("candidate_particles", [[particles.index(p) for _, p in names.candidates[lemma]] for lemma in lemmas])
    store.write(out / "analyser.safetensors")
