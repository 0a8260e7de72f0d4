"""What the checkpoint says under PyTorch, with our tuned layers in it, for the Rust side to be tested against."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from .. import hub
from . import checkpoint, layers

SAMPLES = (
    ("Refunds are paid within 30 days of the return.", "You will be repaid within 60 days."),
    ("The ferry ran aground at dawn, and nobody was hurt.", "A ferry ran aground."),
    ("The council closed the fish market on Monday.", "The council closed the market after a review."),
    ("The wait is given in seconds.", "The wait is given in minutes."),
    ("Police suspect that the fire was set on purpose.", "The fire was set on purpose."),
    ("The nurse thanked the driver.", "The driver was thanked by somebody."),
    ("Dogs are banned. " + "Tenants may keep a cat if the owner agrees in writing. " * 14, "Tenants may keep a dog."),
)


@torch.no_grad()
def write(models: Path, out: Path) -> None:
    revision = hub.REVISIONS[hub.READER]
    tokenizer: Any = AutoTokenizer.from_pretrained(hub.READER, revision=revision)
    network = AutoModelForSequenceClassification.from_pretrained(hub.READER, revision=revision).float().eval()
    tuned = checkpoint.stored(models, range(layers.FIRST, checkpoint.LAYERS))
    for name, values in network.named_parameters():
        values.copy_(tuned.get(name.removeprefix("deberta."), values))
    samples = []
    for texts in SAMPLES:
        found = network(**tokenizer(*texts, return_tensors="pt")).logits[0].double().softmax(0).round(decimals=4)
        pieces = [len(tokenizer.tokenize(text)) for text in texts]
        samples.append(
            {"texts": texts, "pieces": pieces, "entailment": found[0].item(), "contradiction": found[2].item()}
        )
    (out / "reader.json").write_text("[\n" + ",\n".join(json.dumps(sample) for sample in samples) + "\n]\n")
