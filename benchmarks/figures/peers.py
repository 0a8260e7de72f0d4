"""Other systems on the same sets. Their answers are put in predalign's records, so that one scorer reads them all.

Their packages are imported only when a peer has to run.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from scoring.common import OTHER, Record, records

from .runs import Runs, Set, write_records

SIMALIGN_METHODS = {"argmax": "inter", "itermax": "itermax"}
CHECKPOINT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
# The checkpoint has no verdict `partial`, and marks no words.
CHECKPOINT_FIGURES = (
    "auc",
    "balanced_accuracy",
    "false_alarms",
    "supported_precision",
    "supported_recall",
    "calibration_error",
    "conflict_precision",
    "conflict_recall",
    "conflict_f1",
    "false_conflicts",
)
VERDICTS = {"entailment": "supported", "neutral": "unsupported", "contradiction": "conflict"}
PREMISE_SENTENCES, PREMISE_WORDS, BATCH = 4, 85, 16


def simalign(runs: Runs, on: Set) -> dict[str, Path]:
    """The links of each of SimAlign's methods. It is given the gold tokens, and each is taken for a predicate."""

    @cache
    def aligned() -> list[Record]:
        from simalign import SentenceAligner

        peer = SentenceAligner("google-bert/bert-base-multilingual-cased", token_type="bpe", matching_methods="ai")
        return [
            peer.get_word_aligns(
                *([gold[side]["text"][start:end] for start, end in gold[side]["tokens"]] for side in "ab")
            )
            for gold in on.golds
        ]

    def outputs(method: str) -> Iterator[Record]:
        for gold, links in zip(on.golds, aligned(), strict=True):
            sides = {side: {"predicates": [{"start": start} for start, _ in gold[side]["tokens"]]} for side in "ab"}
            yield {"id": gold["id"], **sides, "links": [{"a": int(a), "b": int(b)} for a, b in links[method]]}

    return {
        name: runs.kept(
            runs.work / "peers", f"SimAlign {name} {on.name}", [on.gold], partial(write_records, found=outputs(method))
        )
        for name, method in SIMALIGN_METHODS.items()
    }


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}|\d+", text.lower()))


def premise(claim: str, evidence: list[int], others: list[str]) -> str:
    """The evidence, and then the sentences that add the most words of the claim, in their text's order."""
    chosen, words = set(evidence), [_words(other) for other in others]
    while len(chosen) < PREMISE_SENTENCES and sum(len(others[at].split()) for at in chosen) < PREMISE_WORDS:
        missing = _words(claim).difference(*(words[at] for at in chosen))
        gains = [len(missing & it) for it in words]
        if not any(gains):
            break
        chosen.add(gains.index(max(gains)))
    return " ".join(others[at] for at in sorted(chosen))


def _judge(fast: Path, threads: int | None, out: Path) -> None:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    if threads:
        torch.set_num_threads(threads)
    tokenizer = AutoTokenizer.from_pretrained(CHECKPOINT, revision=REVISION)
    network = AutoModelForSequenceClassification.from_pretrained(CHECKPOINT, revision=REVISION).float().eval()
    outputs, questions = records(fast), []
    for output in outputs:
        output["conflicts"] = []
        texts = {
            side: [output[side]["text"][s["start"] : s["end"]] for s in output[side]["sentences"]] for side in "ab"
        }
        for side in "ab":
            for sentence, claim in zip(output[side]["sentences"], texts[side], strict=True):
                if sentence["verdict"]:
                    questions.append((premise(claim, sentence["evidence"], texts[OTHER[side]]), claim, sentence))
    questions.sort(key=lambda question: len(question[0]) + len(question[1]))
    for start in range(0, len(questions), BATCH):
        premises, claims, sentences = map(list, zip(*questions[start : start + BATCH], strict=True))
        with torch.inference_mode():
            pieces = tokenizer(premises, claims, padding=True, truncation=True, max_length=512, return_tensors="pt")
            answers = network(**pieces).logits.softmax(-1).tolist()
        for sentence, answer in zip(sentences, answers, strict=True):
            odds = {VERDICTS[network.config.id2label[at]]: share for at, share in enumerate(answer)}
            sentence.update(
                verdict=max(odds, key=odds.__getitem__), support=odds["supported"], lacking=[], differences=[]
            )
    write_records(out, outputs)


def checkpoint(runs: Runs, on: Set, fast: Path) -> Path:
    """The network that the reader was trained from, on the sentences and evidence of `--effort fast`."""
    return runs.kept(runs.work / "peers", f"the checkpoint {on.name}", [fast], partial(_judge, fast, runs.threads))
