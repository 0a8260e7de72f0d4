"""The reader's published checkpoint as a checker of claims: it reads each sentence against each chunk of a source."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from .harness import PROGRAM, sentences_of

NAME = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
CHUNK_WORDS, BATCH = 300, 8
INPUTS = ["input_ids", "attention_mask"]
Network = Callable[[Any], torch.Tensor]
"""From a tokenised batch to its logits."""


@cache
def tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(NAME, revision=REVISION)


@cache
def _published() -> Any:
    return AutoModelForSequenceClassification.from_pretrained(NAME, revision=REVISION).float().eval()


def in_pytorch() -> Network:
    network = _published().requires_grad_(False)
    return lambda batch: network(**batch).logits


def in_onnx_runtime() -> Network:
    """In int8. The graph is exported once, and kept beside the release build."""
    floats, path = (PROGRAM.parent / f"checkpoint-{kind}.onnx" for kind in ("float", "int8"))
    if not path.exists():
        example = tokenizer()(["It rained all day."] * 2, ["It was wet."] * 2, return_tensors="pt")
        axes = {name: {0: "batch", 1: "piece"} for name in INPUTS}
        given = tuple(example[name] for name in INPUTS)
        torch.onnx.export(_published(), given, floats, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
        # Without VNNI, products of eight-bit weights overflow.
        quantize_dynamic(floats, path, per_channel=True, reduce_range=True)
        floats.unlink()
    session = onnxruntime.InferenceSession(path)
    return lambda batch: torch.from_numpy(session.run(None, {name: batch[name].numpy() for name in INPUTS})[0])


NETWORKS = {"the checkpoint, PyTorch": in_pytorch, "the checkpoint, ONNX Runtime in int8": in_onnx_runtime}


def is_supported(network: Network, source: str, text: str) -> bool:
    """Whether each sentence is likelier than not to follow from some chunk."""
    words, sentences = re.findall(r"\S+\s*", source), sentences_of(text)
    best = torch.zeros(len(sentences))
    for first in range(0, len(words), CHUNK_WORDS):
        chunk = "".join(words[first : first + CHUNK_WORDS])
        for at in range(0, len(sentences), BATCH):
            own = sentences[at : at + BATCH]
            batch = tokenizer()([chunk] * len(own), own, padding=True, return_tensors="pt")
            best[at : at + BATCH] = best[at : at + BATCH].maximum(network(batch).softmax(1)[:, 0])
    return bool((best > 0.5).all())
