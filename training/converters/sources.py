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


@dataclass
class Sources:
    clones: Path
    """The folder of clones, bare or not, each called OWNER+NAME."""
    nltk_data: Path | None = None

    def _clone(self, repository: str) -> tuple[Path, str]:
        """A clone and its pinned commit. One that is missing is fetched, and one that is there is never changed."""
        commit = next(source.commit for source in listed() if source.name == repository)
        folder = self.clones / repository.replace("/", "+")
        if not folder.exists():
            print(f"fetching {repository}", flush=True)
            partial = folder.with_name(folder.name + ".partial")
            partial.mkdir(parents=True, exist_ok=True)
            _git(partial, "init", "--bare")
            _git(partial, "fetch", "--depth=1", f"https://github.com/{repository}", f"{commit}:refs/heads/pinned")
            partial.rename(folder)
        if _git(folder, "cat-file", "--batch-check", given=commit.encode()).endswith(b"missing\n"):
            raise SystemExit(f"{folder} lacks the commit {commit}; fetch it there, or move that clone away")
        return folder, commit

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
        stream = io.BytesIO(
            _git(folder, "cat-file", "--batch", given="".join(f"{blob}\n" for _, blob in files).encode())
        )
        for path, _ in files:
            size = stream.readline().split()[-1]
            if size == b"missing":
                raise SystemExit(f"{folder} lacks the contents of {path}")
            yield path, stream.read(int(size) + 1)[:-1]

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
