"""The published checkpoints that the models start from, each at a fixed revision."""

from pathlib import Path

from huggingface_hub import hf_hub_download

READER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISIONS = {
    READER: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
}


def download(checkpoint: str, file: str) -> Path:
    return Path(hf_hub_download(checkpoint, file, revision=REVISIONS[checkpoint]))
