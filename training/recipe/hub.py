"""The published checkpoints that the models start from, each at a fixed revision."""

from pathlib import Path

from huggingface_hub import hf_hub_download

READER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
ANALYSER = "sentence-transformers/all-MiniLM-L6-v2"
LEMMA_VECTORS = "sentence-transformers/all-mpnet-base-v2"
REVISIONS = {
    ANALYSER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    LEMMA_VECTORS: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    READER: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
}


def download(checkpoint: str, file: str) -> Path:
    return Path(hf_hub_download(checkpoint, file, revision=REVISIONS[checkpoint]))
