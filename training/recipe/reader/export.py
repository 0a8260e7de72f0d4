"""The reader to `reader.safetensors` and back, and the outputs that the Rust side is tested against."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from ..export import LARGEST_WEIGHT
from ..store import Store
from .network import ATTENTION_HEADS, LAYERS, Reader
from .pieces import END, START, Vocabulary

FILE = "reader.safetensors"
SAMPLES = (
    ("Refunds are paid within 30 days of the return.", "You will be repaid within 60 days."),
    ("The ferry “Aurélie” ran aground off Skagen at dawn, and nobody was hurt.", "A ferry ran aground."),
    (
        "The council closed the ﬁsh market on Monday.",
        "The council closed the market after a re\u200bview by 検査 staff.",
    ),
    ("Tenants may keep a cat if the owner agrees in writing. " * 14, "Rain delayed the harvest in the north."),
)


def _turned(name: str, table: Tensor) -> Tensor:
    """The Rust side indexes both tables of offsets by the query's place less the key's."""
    return table.flip(0) if name.endswith("offset_keys") else table


@torch.no_grad()
def write(reader: Reader, vocabulary: Vocabulary, out: Path) -> None:
    store = Store(layers=LAYERS, attention_heads=ATTENTION_HEADS)
    store.strings("pieces", vocabulary.pieces)
    store.array("scores", [vocabulary.scores[piece] for piece in vocabulary.pieces])
    store.array("link_cosine", reader.link_cosine.detach())
    for name, table in reader.named_buffers():
        store.rows(name, _turned(name, table))
    for name, module in reader.named_modules():
        if isinstance(module, nn.Linear):
            store.rows(name, module.weight.detach(), LARGEST_WEIGHT)
            store.array(f"{name}.sum", store.tensors[f"{name}.values"].sum(1) * store.tensors[f"{name}.scale"])
        if isinstance(module, nn.LayerNorm):
            store.array(f"{name}.weight", module.weight.detach())
        if isinstance(module, nn.Linear | nn.LayerNorm):
            store.array(f"{name}.bias", module.bias.detach())
    store.write(out / FILE)


def restore(models: Path) -> tuple[Reader, Vocabulary]:
    """The reader of a model folder, whose weights have been rounded to int8."""
    tensors = load_file(models / FILE)
    letters, ends = tensors["pieces.values"].numpy().tobytes(), tensors["pieces.offsets"].tolist()
    pieces = [letters[start:end].decode() for start, end in zip(ends, ends[1:], strict=False)]
    reader, state = Reader(len(pieces)), {}
    for name in reader.state_dict():
        rows = name.removesuffix(".weight")
        found = tensors[name] if name in tensors else tensors[f"{rows}.values"] * tensors[f"{rows}.scale"][:, None]
        state[name] = _turned(name, found)
    reader.load_state_dict(state)
    return reader.eval(), Vocabulary(dict(zip(pieces, tensors["scores"].tolist(), strict=True)))


@torch.no_grad()
def fixture(models: Path, out: Path) -> None:
    reader, vocabulary = restore(models)
    start, end = (vocabulary.numbers[mark] for mark in (START, END))
    samples = []
    for texts in SAMPLES:
        evidence, sentence = ([piece.number for piece in vocabulary.encode(text, 0, len(text))] for text in texts)
        states = reader.encoder(torch.tensor([[start, *evidence, end, *sentence, end]]))
        verdicts, marks = reader.verdicts(states)[0], reader.mark(states)[0, len(evidence) + 2 : -1]
        verdicts, marks = (logits.double().softmax(-1).round(decimals=4).tolist() for logits in (verdicts, marks))
        samples.append({"texts": texts, "pieces": [evidence, sentence], "verdicts": verdicts, "marks": marks})
    (out / "reader.json").write_text("[\n" + ",\n".join(json.dumps(sample) for sample in samples) + "\n]\n")
