"""Runs the commands and the Python code of the README and the guides, and compares what they print with what is shown.

Each page runs from top to bottom in a fresh folder, which has the files of examples/ both in that folder and in itself.

  ```console   A line after "$ " is a command, and the lines below it are what it prints. `echo $?` shows its status
  ```sh        Each command must end with status 0, or with 3 if it has --fail-on
  ```python    It must run. If the next block is ```text, that is what it prints
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = r"((?:.*\\\n)*.*)\n"
# scripts/check-installs runs the installs, and the server has tests of its own.
NOT_RUN = re.compile(
    r"cargo (build|install|doc|test)|pip install|git clone|cd |scripts/|\.ci/|benchmarks/|predalign serve"
)
# A run's time varies, and so do the last digits of a score between kinds of CPU.
UNSTEADY = re.compile(r"(?<=took )[\d.]+ \w+|(?<=\b0\.)\d+")


class Session:
    """The folder and the surroundings in which one page's commands run."""

    def __init__(self, program: Path, scratch: Path) -> None:
        self.folder, self.status = scratch / "page", 0
        for copy in (self.folder, self.folder / "examples"):
            shutil.copytree(ROOT / "examples", copy)
        (scratch / "predalign").symlink_to(program.resolve())
        (scratch / "gitconfig").write_text("[user]\nname = test\nemail = test@example.invalid\n")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        self.environment = inherited | {
            "PATH": f"{scratch}{os.pathsep}{os.environ['PATH']}",
            "COLUMNS": "100",
            "GIT_CONFIG_GLOBAL": str(scratch / "gitconfig"),
            "PYTHONUTF8": "1",
        }

    def _run(self, *command: str) -> str:
        ended = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.status = ended.returncode
        return ended.stdout

    def shell(self, command: str) -> str:
        line = re.sub(r"^cargo run --release --(?= )", "predalign", command)
        printed = self._run("bash", "-o", "pipefail", "-c", f"(exit {self.status}); {line}")
        if self.status and not (self.status == 3 and "--fail-on" in command):
            raise ChildProcessError(f"{command}\nended with status {self.status}:\n{printed}")
        return printed

    def python(self, code: str) -> str:
        printed = self._run(sys.executable, "-c", code)
        if self.status:
            raise ChildProcessError(f"the code failed:\n{printed}")
        return printed


def renewed(page: Path, session: Session) -> str:
    """The page, with what its commands print now."""
    text, printed = page.read_text(encoding="utf-8"), None

    def block(found: re.Match[str]) -> str:
        nonlocal printed
        (kind, body), before, printed = found.groups(), printed, None
        try:
            if kind == "console":
                commands = re.findall(rf"^\$ {COMMAND}", body, re.MULTILINE)
                body = "".join(f"$ {command}\n{session.shell(command)}" for command in commands)
            elif kind == "sh":
                for command in re.findall(COMMAND, body):
                    if command and not NOT_RUN.match(command):
                        session.shell(command)
            elif kind == "python":
                printed = session.python(body)
            elif kind == "text" and before is not None:
                body = before
        except ChildProcessError as error:
            raise SystemExit(f"{page}:{text.count(chr(10), 0, found.start()) + 1}: {error}") from error
        return f"```{kind}\n{body}```"

    return BLOCK.sub(block, text)


def agree(old: str, new: str) -> bool:
    """Whether the blocks of two versions of a page are the same."""
    shown, printed = ([body for _, body in BLOCK.findall(UNSTEADY.sub("", page))] for page in (old, new))
    return shown == printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, help="(default: the README and docs/guides)")
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/predalign")
    parser.add_argument("--rewrite", action="store_true", help="put what is printed now into the pages")
    given = parser.parse_args()
    if not given.program.is_file():
        parser.error(f"there is no program at {given.program}")
    is_stale = False
    for page in given.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/guides/*.md"))]:
        with tempfile.TemporaryDirectory() as scratch:
            old, new = page.read_text(encoding="utf-8"), renewed(page, Session(given.program, Path(scratch)))
        if given.rewrite:
            page.write_text(new, encoding="utf-8")
        if not agree(old, new):
            is_stale = True
            sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), str(page), "now"))
    if is_stale and not given.rewrite:
        raise SystemExit("The manual shows other output. Run this with --rewrite, and then read the words around it.")


if __name__ == "__main__":
    main()
