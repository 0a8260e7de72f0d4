import json
import subprocess
import sys
import zlib

import pytest
from converters import __main__ as command
from converters import diffs, sources, versions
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
    for text in ("pinned", "later", "last"):
        (folder / "texts/one.txt").write_text(text)
        git("add", ".")
        git("commit", "--quiet", "--message", text)
    listed = [sources.Source(REPOSITORY, git("rev-parse", "HEAD~2"), "Texts", "MIT")]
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


def test_the_policy_sets_are_made_from_the_commits_that_the_labels_name(upstream, tmp_path, monkeypatch):
    def label(name, row):
        (tmp_path / "labels/diffs").mkdir(parents=True, exist_ok=True)
        (tmp_path / "labels/diffs" / name).write_text(json.dumps(row))

    commits = subprocess.check_output(["git", "-C", upstream, "rev-list", "-2", "HEAD"], text=True).split()
    last, later = ({"repo": REPOSITORY, "commit": commit, "path": "texts/one.txt"} for commit in commits)
    label("sections-dev.gold.jsonl", {"id": "section", "source": {**later, "a": [0, 3], "b": [1, 4]}})
    label("documents-dev.gold.jsonl", {"id": "document", "source": last})
    label("policy-edits.sources.jsonl", {"source": later, "crc32": zlib.crc32(b"pinned\0later")})
    monkeypatch.setattr(versions, "LABELS", tmp_path / "labels")
    clones, data = sources.Sources(tmp_path / "clones"), Folder(tmp_path / "data")
    versions.build_policies(clones, data)
    assert data.records("diffs/sections-dev.input.jsonl") == [{"id": "section", "a": "pin", "b": "ate"}]
    assert data.records("diffs/documents-dev.input.jsonl") == [{"id": "document", "a": "later", "b": "last"}]
    assert data.records("diffs/policy-edits.jsonl.gz") == [{"source": later, "a": "pinned", "b": "later"}]
    label("policy-edits.sources.jsonl", {"source": later, "crc32": 0})
    with pytest.raises(SystemExit, match="no passage of"):
        versions.build_policies(clones, data)


def test_a_passage_is_a_run_of_changed_lines_with_one_line_around_it():
    assert list(versions.passages("1\n2\n\n3\n4\n5", "1\n2\nthree\n4\n5")) == [("2\n\n3\n\n4", "2\n\nthree\n\n4")]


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
