"""What each step reads and writes, and which steps are out of date."""

import ast
import json
from dataclasses import dataclass
from pathlib import Path

from . import checksums
from .files import replacing

ROOT = Path(__file__).resolve().parents[2]
RECIPE = Path(__file__).resolve().parent
RUST = ("crates/predalign/src", "crates/predalign-nn/src", "crates/predalign-eval/examples")
ANALYSIS = "embeddings analyser lexicon counts"
ANNOTATION = f"{ANALYSIS} coreference events"


@dataclass(frozen=True)
class Step:
    modules: str
    """In this package. It also depends on all that they import."""
    writes: str
    reads: str = ""
    """Model files. A step that reads any runs the Rust code, and depends on that too."""
    data: str = ""
    """Folders of the data."""
    labels: bool = False


STEPS = {
    "analyser": Step("analyser export", "embeddings analyser", data="treebanks events lexicons"),
    "lexicon": Step("vectors", "lexicon", data="lexicons news"),
    "counts": Step("files", "counts", "embeddings analyser lexicon", "news"),
    "coreference": Step("annotation.coreference", "coreference", ANALYSIS, "coreference events", True),
    "events": Step("annotation.events", "events", f"{ANALYSIS} coreference", "treebanks events news", True),
    "linker": Step("linker", "linker", f"{ANNOTATION} reader", "events sentences news", True),
    "phrases": Step("mining.phrases", "phrases", f"{ANNOTATION} linker", "sentences lexicons news", True),
    "implicit": Step("mining.implicit", "implicit", f"{ANNOTATION} linker", "news", True),
    "judge": Step("judge.train", "judge", f"{ANNOTATION} linker", "diffs claims sentences news", True),
    "reader": Step("reader.tuning", "reader", f"{ANNOTATION} linker judge", "diffs claims news", True),
    "claims": Step("claims", "claims", ANALYSIS, "claims diffs", True),
    "careful": Step(
        "careful.train", "heads judge", f"{ANNOTATION} linker reader judge claims", "diffs claims events news", True
    ),
    "stated": Step("mining.stated", "implicit", f"{ANNOTATION} linker implicit reader heads", "news", True),
    "omissions": Step("mining.omissions", "omissions", f"{ANNOTATION} linker", "news"),
    "edits": Step("edits.train", "edits", "lexicon counts reader", "diffs claims", True),
    "figures": Step("figures", "figures", f"{ANNOTATION} linker", "diffs"),
    "fixtures": Step("fixtures reader.fixture", "", "embeddings analyser reader", "treebanks lexicons"),
}
"""In the order in which they run."""


def _imported(file: Path, found: set[Path]) -> set[Path]:
    """A file of this package, and those that it imports, however indirectly."""
    if file.is_file() and file not in found:
        found.add(file)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for module in (base, *(base / name.name for name in node.names)):
                    _imported(module.with_suffix(".py"), found)
    return found


def key(step: Step, data: Path, models: Path) -> str:
    """The checksum of a step's code, of its data, and of the model files that it reads."""
    code: set[Path] = set()
    for module in step.modules.split():
        _imported(RECIPE.joinpath(*module.split(".")).with_suffix(".py"), code)
    inputs = sorted(code)
    inputs += [data / folder for folder in step.data.split()]
    inputs += [models / f"{name}.safetensors" for name in step.reads.split()]
    inputs += [ROOT / folder for folder in RUST if step.reads]
    inputs += [ROOT / "training/labels"] * step.labels
    return checksums.key(*inputs)


class Ledger:
    """For each step, the key with which it last wrote its files to one model folder."""

    def __init__(self, work: Path, data: Path, models: Path) -> None:
        self.path, self.data, self.models = work / f"done-{checksums.key(str(models))}.json", data, models
        self.keys: dict[str, str] = json.loads(self.path.read_text()) if self.path.exists() else {}

    def folder(self, name: str) -> Path:
        """For a step's checkpoints. It is named by the step's key, so nothing in it comes from other inputs."""
        folder = self.path.parent / f"{name}-{key(STEPS[name], self.data, self.models)}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def is_fresh(self, name: str) -> bool:
        are_written = all((self.models / f"{file}.safetensors").exists() for file in STEPS[name].writes.split())
        return are_written and self.keys.get(name) == key(STEPS[name], self.data, self.models)

    def record(self, name: str) -> None:
        """After the step, since it may have rewritten a file that it reads."""
        self.keys[name] = key(STEPS[name], self.data, self.models)
        with replacing(self.path) as partial:
            partial.write_text(json.dumps(self.keys, indent=1))
