"""The bare encoder, by which every speed is measured."""

from collections.abc import Callable

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from .harness import Cost, timed

BATCH_PIECES = 512


def bare_encoder(sentences: list[str]) -> Callable[[], Cost]:
    """Only the encoder is timed: its sentences are split, tokenised and batched beforehand."""
    tokenizer = Tokenizer.from_file(hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(512)
    batches: list[list[list[int]]] = [[]]
    for ids in sorted((encoding.ids for encoding in tokenizer.encode_batch(sentences)), key=len):
        if batches[-1] and (len(batches[-1]) + 1) * len(ids) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(ids)
    arrays = [np.array([ids + [0] * (len(batch[-1]) - len(ids)) for ids in batch]) for batch in batches]
    feeds = [
        {"input_ids": ids, "attention_mask": (ids > 0).astype(np.int64), "token_type_ids": 0 * ids} for ids in arrays
    ]
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"))
    return lambda: timed(lambda: sum(len(session.run(None, feed)) for feed in feeds))
