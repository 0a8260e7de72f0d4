"""Fine-tunes the analyser. A checkpoint after each epoch makes the run resumable."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from . import corpora, labels, pieces, sample
from .corpora import Sentence
from .files import replacing
from .losses import Losses
from .network import MEANING, Encoder, Network, at_words

SEED = 2012
EPOCHS = 13
BATCH_PIECES = 720
ENCODER_RATE, HEAD_RATE = 2.6e-4, 2.5e-3
SHARES = {"ewt": 1.0, "examples": 0.15, "qanom": 0.14, "ecb": 0.7}
# The examples mark spans, whose heads are read off the model's own trees: these must be good first.
FIRST_EXAMPLES_EPOCH = 2


def autocast() -> torch.autocast:
    """bfloat16 halves the time where the CPU has it, and is far slower where it does not."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def batches(sentences: list[Sentence], size: int) -> Iterator[list[Sentence]]:
    batch: list[Sentence] = []
    for sentence in sorted(sentences, key=lambda sentence: pieces.length(sentence.words)):
        if batch and (len(batch) + 1) * pieces.length(sentence.words) > size:
            yield batch
            batch = []
        batch.append(sentence)
    if batch:
        yield batch


def recased(words: list[str]) -> list[str]:
    """Sometimes the sentence as a lower-cased corpus or a headline would have it."""
    draw = random.random()
    if draw < 0.07:
        return [word.lower() for word in words]
    if draw < 0.10:
        return [words[0], *(word.lower() for word in words[1:])]
    if draw < 0.12:
        return [word.upper() for word in words]
    if draw < 0.16:
        return [word[0].upper() + word[1:] if len(word) > 3 or draw < 0.13 else word for word in words]
    return words


class Teacher:
    """The untouched encoder's word vectors, centred and cut to their main axes: the meaning head's target."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.encoder = Encoder().eval()
        self.known: dict[int, Tensor] = {}
        vectors = torch.cat([self._states(batch)[1] for batch in batches(sentences, BATCH_PIECES)])
        self.centre = vectors.mean(0)
        self.axes = torch.linalg.eigh(torch.cov(vectors.T)).eigenvectors.flip(1)[:, :MEANING]

    @torch.no_grad()
    def _states(self, sentences: list[Sentence]) -> tuple[Tensor, Tensor]:
        batch = pieces.encode([[word.lower() for word in sentence.words] for sentence in sentences])
        with autocast():
            states = at_words(self.encoder(batch)[-1], batch).float()
        return states, states[batch.is_word]

    def learn(self, sentences: list[Sentence]) -> None:
        for batch in batches([sentence for sentence in sentences if id(sentence) not in self.known], BATCH_PIECES):
            for sentence, row in zip(batch, (self._states(batch)[0] - self.centre) @ self.axes, strict=True):
                self.known[id(sentence)] = row[: len(sentence.words) + 1].half()

    def __call__(self, sentences: list[Sentence]) -> Tensor:
        return torch.nn.utils.rnn.pad_sequence([self.known[id(s)] for s in sentences], batch_first=True).float()


@dataclass
class Course:
    """What to train on: each corpus with the share of it that an epoch reads."""

    corpora: dict[str, list[Sentence]]
    shares: dict[str, float]
    epochs: int
    first_examples_epoch: int = FIRST_EXAMPLES_EPOCH

    def epoch(self, number: int) -> list[Sentence]:
        chosen = []
        for name, sentences in self.corpora.items():
            if name != "examples" or number >= self.first_examples_epoch:
                count = int(self.shares[name] * len(sentences))
                chosen += [sentences[(number * count + at) % len(sentences)] for at in range(count)]
        random.shuffle(chosen)
        return chosen


def fitting(name: str, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that fit the window, shuffled."""
    kept = [sentence for sentence in sentences if pieces.length(sentence.words) <= pieces.WINDOW]
    print(f"{name}: {len(kept)} sentences; {len(sentences) - len(kept)} more are over the window", flush=True)
    return random.sample(kept, len(kept))


def labelled(data: Path) -> tuple[dict[str, list[Sentence]], Teacher]:
    random.seed(SEED)
    torch.manual_seed(SEED)
    read = {
        "ewt": corpora.ewt(data, "train"),
        "examples": corpora.propbank_examples(data),
        "qanom": corpora.qanom(data),
        "ecb": corpora.ecb(data),
    }
    found = {name: fitting(name, sample.some(sentences, 100)) for name, sentences in read.items()}
    return found, Teacher(found["ewt"][:800] + found["qanom"][:800] + found["examples"][:600] + found["ecb"][:300])


def load(data: Path, work: Path) -> tuple[Network, labels.Labels]:
    """The network at its latest checkpoint, ready for inference."""
    names = labels.build(data, corpora.ewt(data, "train"))
    network = Network(names)
    network.load_state_dict(torch.load(work / "analyser.pt")["network"])
    return network.eval(), names


def fit(network: Network, names: labels.Labels, course: Course, teacher: Teacher, path: Path) -> None:
    """Trains from the checkpoint at `path`, if there is one."""
    saved = torch.load(path) if path.exists() else None
    slow = [*network.encoder.parameters(), *network.meaning.parameters()]
    fast = [parameter for parameter in network.parameters() if all(parameter is not other for other in slow)]
    optimiser = torch.optim.AdamW(
        [{"params": slow}, {"params": fast}], betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    if saved:
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    losses = Losses(network.train(), names)
    for epoch in range(saved["epoch"] if saved else 0, course.epochs):
        random.seed(SEED + epoch)
        torch.manual_seed(SEED + epoch)
        started, total = time.monotonic(), 0.0
        sentences = course.epoch(epoch)
        teacher.learn(sentences)
        steps = list(batches(sentences, BATCH_PIECES))
        random.shuffle(steps)
        for step, batch in enumerate(steps):
            done = epoch + (step + 1) / len(steps)
            for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * min(done / 0.4, 1 - done / course.epochs)
            with autocast():
                loss = losses(batch, pieces.encode([recased(s.words) for s in batch]), teacher(batch)) / BATCH_PIECES
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0, foreach=True)
            optimiser.step()
            total += loss.item()
            if step % 100 == 20:
                spent, mean = time.monotonic() - started, total / (step + 1)
                print(f"epoch {epoch + 1}, step {step} of {len(steps)}: loss {mean:.3f}, {spent:.0f} s", flush=True)
        with replacing(path) as partial:
            torch.save(
                {"epoch": epoch + 1, "network": network.state_dict(), "optimiser": optimiser.state_dict()}, partial
            )


def train(data: Path, work: Path) -> None:
    path = work / "analyser.pt"
    if path.exists() and torch.load(path)["epoch"] >= EPOCHS:
        return
    names = labels.build(data, corpora.ewt(data, "train"))
    sentences, teacher = labelled(data)
    network = Network(names)
    with torch.no_grad():
        network.meaning.weight.copy_(teacher.axes.T)
        network.meaning.bias.copy_(-teacher.centre @ teacher.axes)
    fit(network, names, Course(sentences, SHARES, sample.either(EPOCHS, FIRST_EXAMPLES_EPOCH + 1)), teacher, path)
