import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/guides/*.md"))]


def check(*arguments):
    program = Path(sys.executable).with_name("predalign")
    command = [sys.executable, ROOT / "scripts/check_manual.py", "--program", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_shows_what_its_commands_print(page):
    ended = check(page)
    assert ended.returncode == 0, ended.stdout + ended.stderr


def test_stale_output_fails_until_it_is_rewritten(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```console\n$ echo new\nold\n```\n\n```python\nprint(2)\n```\n\n```text\n1\n```\n")
    assert check(page).returncode == 1
    assert check(page, "--rewrite").returncode == 0
    assert page.read_text() == "```console\n$ echo new\nnew\n```\n\n```python\nprint(2)\n```\n\n```text\n2\n```\n"


def test_one_other_word_fails(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```console\n$ echo {a..h} partial\na b c d e f g h supported\n```\n")
    assert check(page).returncode == 1


def test_a_command_that_fails_is_named_with_its_line(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Try this:\n```sh\npredalign diff a.txt missing.txt\n```\n")
    assert "page.md:2: predalign diff a.txt missing.txt" in check(page, "--rewrite").stderr
