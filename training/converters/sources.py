"""The public sources: git repositories at pinned commits, and NLTK's data package."""

import csv
import io
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

NLTK_PACKAGE = "nltk_data=2022.05.27"
NLTK_CORPORA = ("wordnet", "verbnet3", "wordnet_ic", "nombank.1.0")


class Source(NamedTuple):
    name: str
    """OWNER/NAME on GitHub, or a corpus of NLTK."""
    commit: str
    """The pinned commit, or `labels` if each of our labels names its own."""
    what: str
    licence: str


def listed() -> list[Source]:
    with Path(__file__).with_name("sources.tsv").open(encoding="utf-8") as file:
        return [Source(**row) for row in csv.DictReader(file, delimiter="\t")]


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    command = ["git", f"--git-dir={folder / '.git' if (folder / '.git').exists() else folder}", *arguments]
    ended = subprocess.run(command, input=given, capture_output=True)
    if ended.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{ended.stderr.decode(errors='replace').strip()}")
    return ended.stdout


def _contents(folder: Path, names: list[str]) -> Iterator[bytes]:
    """The files that git knows by these names, each as COMMIT:PATH or the id of a blob."""
    stream = io.BytesIO(_git(folder, "cat-file", "--batch", given="".join(f"{name}\n" for name in names).encode()))
    for name in names:
        size = stream.readline().split()[-1]
        if size == b"missing":
            raise SystemExit(f"{folder} lacks the contents of {name}")
        yield stream.read(int(size) + 1)[:-1]


@dataclass
class Sources:
    clones: Path
    """The folder of clones, bare or not, each called OWNER+NAME."""
    nltk_data: Path | None = None

    def _clone_with(self, repository: str, commits: list[str], depth: int) -> Path:
        """A clone that has these commits. One that is missing is fetched, and one that is there is never changed."""
        folder = self.clones / repository.replace("/", "+")
        if not folder.exists():
            print(f"fetching {repository}", flush=True)
            partial = folder.with_name(folder.name + ".partial")
            partial.mkdir(parents=True, exist_ok=True)
            _git(partial, "init", "--bare")
            wanted = "".join(f"{commit}:refs/pinned/{commit}\n" for commit in commits).encode()
            _git(partial, "fetch", f"--depth={depth}", "--stdin", f"https://github.com/{repository}", given=wanted)
            partial.rename(folder)
        for line in _git(folder, "cat-file", "--batch-check", given="\n".join(commits).encode()).decode().splitlines():
            if line.endswith("missing"):
                raise SystemExit(
                    f"{folder} lacks the commit {line.split()[0]}; fetch it there, or move that clone away"
                )
        return folder

    def _clone(self, repository: str) -> tuple[Path, str]:
        """A clone and its pinned commit."""
        commit = next(source.commit for source in listed() if source.name == repository)
        return self._clone_with(repository, [commit], depth=1), commit

    def read(self, repository: str, path: str) -> bytes:
        folder, commit = self._clone(repository)
        return _git(folder, "cat-file", "blob", f"{commit}:{path}")

    def tree(self, repository: str, under: str, suffix: str) -> Iterator[tuple[str, bytes]]:
        """Each file under a folder, with its path, in the order of the paths."""
        folder, commit = self._clone(repository)
        listing = [
            entry.split("\t") for entry in _git(folder, "ls-tree", "-r", "-z", commit, under).decode().split("\0")[:-1]
        ]
        files = [(path, about.split()[2]) for about, path in listing if path.endswith(suffix)]
        yield from zip((path for path, _ in files), _contents(folder, [blob for _, blob in files]), strict=True)

    def before_and_after(self, repository: str, files: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """For each commit and path, the file's text before that commit and after it."""
        folder = self._clone_with(repository, sorted({commit for commit, _ in files}), depth=2)
        before, after = (_contents(folder, [f"{commit}{step}:{path}" for commit, path in files]) for step in ("^", ""))
        for old, new in zip(before, after, strict=True):
            yield old.decode(errors="replace"), new.decode(errors="replace")

    def corpus(self, name: str) -> Path | zipfile.Path:
        """The folder of one of NLTK's corpora, which may be zipped."""
        corpora = (self.nltk_data or self._installed_nltk_data()) / "corpora"
        if (corpora / name).is_dir():
            return corpora / name
        if (corpora / f"{name}.zip").is_file():
            return zipfile.Path(corpora / f"{name}.zip", f"{name}/")
        raise SystemExit(f"{corpora} has neither {name} nor {name}.zip")

    def _installed_nltk_data(self) -> Path:
        prefix = self.clones.resolve() / "nltk"
        if not any(prefix.glob("conda-meta/nltk_data-*.json")):
            installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
            if not installer:
                raise SystemExit(
                    "the lexicons need NLTK's data. Install micromamba or conda, or run\n"
                    f"  python -m nltk.downloader -d DIR {' '.join(NLTK_CORPORA)}\nand give --nltk-data DIR"
                )
            print(f"fetching {NLTK_PACKAGE} from conda-forge", flush=True)
            flags = ["--yes", "--quiet", "--no-deps", "--prefix", str(prefix), "--channel", "conda-forge"]
            if subprocess.run([installer, "create", *flags, NLTK_PACKAGE]).returncode:
                raise SystemExit(f"{installer} could not install {NLTK_PACKAGE}")
        return prefix / "lib/nltk_data"
