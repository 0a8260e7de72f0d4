import subprocess
import sys

import pytest
from converters import __main__ as command
from converters import diffs, sources
from converters.folder import Folder
from converters.tokens import detokenize

REPOSITORY = "someone/texts"


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """A local repository that git takes for GitHub's. Its pinned commit is not its last."""
    folder = tmp_path / "hub" / REPOSITORY
    (folder / "texts").mkdir(parents=True)

    def git(*arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", "-C", folder, *author, *arguments], text=True).strip()

    git("init", "--quiet")
    for text in ("pinned", "later"):
        (folder / "texts/one.txt").write_text(text)
        git("add", ".")
        git("commit", "--quiet", "--message", text)
    listed = [sources.Source(REPOSITORY, git("rev-parse", "HEAD~"), "Texts", "MIT")]
    monkeypatch.setattr(sources, "listed", lambda: listed)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.file://{tmp_path}/hub/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")
    return folder


def test_a_missing_clone_is_fetched_at_its_pinned_commit(upstream, tmp_path):
    assert list(sources.Sources(tmp_path / "clones").tree(REPOSITORY, "texts", ".txt")) == [
        ("texts/one.txt", b"pinned")
    ]


def test_an_existing_clone_is_read_at_the_pinned_commit_or_refused(upstream, tmp_path):
    for name, flags in (("whole", []), ("shallow", ["--depth=1"])):
        clone = tmp_path / name / "someone+texts"
        subprocess.run(["git", "clone", "--quiet", *flags, f"file://{upstream}", clone], check=True)
    assert sources.Sources(tmp_path / "whole").read(REPOSITORY, "texts/one.txt") == b"pinned"
    with pytest.raises(SystemExit, match="lacks the commit"):
        sources.Sources(tmp_path / "shallow").read(REPOSITORY, "texts/one.txt")


def test_a_damaged_file_is_made_again_and_a_changed_converter_is_caught(tmp_path, monkeypatch):
    def run(text, *flags):
        monkeypatch.setattr(command, "PARTS", {"one": lambda _, data: data.write("one.txt.gz", text)})
        monkeypatch.setattr(sys, "argv", ["data", str(tmp_path), *flags])
        command.main()

    monkeypatch.setattr(command, "CHECKSUMS", tmp_path / "checksums.tsv")
    command.CHECKSUMS.write_text("part\tfile\tsha256\n")
    run(b"right", "--record")
    (tmp_path / "one.txt.gz").write_bytes(b"cut short")
    with pytest.raises(SystemExit, match="do not match .*one.txt.gz"):
        run(b"wrong")
    run(b"right")
    assert Folder(tmp_path).read("one.txt.gz") == b"right"


def test_a_planted_edit_moves_the_later_offsets():
    first, second = {"start": 0, "end": 9, "verdict": "supported"}, {"start": 10, "end": 19, "lacking": [[14, 18]]}
    plant = {"start": 0, "end": 3, "new": "Eleven", "a": 0, "b": 0, "kind": "number"}
    gold = {"a": {"sentences": [first]}, "b": {"sentences": [dict(first), second]}, "plants": [plant]}
    pair, gold = diffs.planted({"a": "Two fell.", "b": "Two fell. Kim left."}, gold)
    edited, later = gold["b"]["sentences"]
    assert [pair["b"][slice(*span)] for span in (edited["here"], later["lacking"][0])] == ["Eleven", "left"]
    assert gold["a"]["sentences"][0]["verdict"] is None


def test_tokens_are_joined_as_they_would_be_typed():
    text, spans = detokenize(["Kim", "said", "``", "$", "200", ",", "000", "is", "n't", "much", "''", "."])
    assert (text, spans[-1]) == ('Kim said "$200,000 isn\'t much".', (30, 31))
