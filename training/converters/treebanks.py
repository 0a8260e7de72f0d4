"""UD English treebanks; EWT gets its PropBank roles, moved from constituent spans to dependency heads."""

import difflib
import re
from pathlib import Path

from .folder import Folder, set_name
from .sources import Sources

EWT = "UniversalDependencies/UD_English-EWT"
Frame = tuple[int, str, list[tuple[str, int, int]]]
"""A predicate's index, its roleset, and its roles, each with its first and last word."""


def blocks(text: str) -> list[list[str]]:
    return [block.strip("\n").split("\n") for block in re.split(r"\n\s*\n", text) if block.strip()]


def words(block: list[str]) -> list[list[str]]:
    return [line.split("\t") for line in block if re.match(r"\d+\t", line)]


def propositions(rows: list[list[str]]) -> list[Frame]:
    """The frames of one sentence of a PropBank skeleton."""
    found = []
    for column, predicate in enumerate(i for i, row in enumerate(rows) if row[7] != "-"):
        spans, opened = [], []
        for i, row in enumerate(rows):
            cell = row[8 + column] if 8 + column < len(row) else "*"
            opened += [(label, i) for label in re.findall(r"\(([^(*)]+)", cell)]
            for _ in range(cell.count(")")):
                spans.append((*opened.pop(), i))
        found.append((predicate, rows[predicate][7], spans))
    return found


def span_head(rows: list[list[str]], first: int, last: int) -> int:
    def depth(i: int) -> int:
        return 0 if rows[i][6] == "0" else 1 + depth(int(rows[i][6]) - 1)

    return min(range(first, last + 1), key=lambda i: (rows[i][3] == "PUNCT", depth(i), i))


def with_roles(document: str, skeleton: str | None) -> list[str]:
    sentences = blocks(document)
    tagged = [[row.split() for row in block] for block in blocks(skeleton or "")]
    ours = [(s, i, row[4]) for s, block in enumerate(sentences) for i, row in enumerate(words(block))]
    theirs = [(s, i, row[4]) for s, rows in enumerate(tagged) for i, row in enumerate(rows)]
    place = {}
    matcher = difflib.SequenceMatcher(None, [t[2] for t in theirs], [t[2] for t in ours], autojunk=False)
    same_shape = [t[:2] for t in theirs] == [t[:2] for t in ours]
    for _, i, j, k, m in [("", 0, len(ours), 0, len(ours))] if same_shape else matcher.get_opcodes():
        if j - i == m - k:
            place.update({a[:2]: b[:2] for a, b in zip(theirs[i:j], ours[k:m], strict=True)})
    frames: dict[int, list[Frame]] = {s: [] for s in range(len(sentences))}
    unsure: set[int] = set()
    for s, rows in enumerate(tagged):
        for predicate, roleset, spans in propositions(rows):
            ends = [place.get((s, i)) for i in [predicate, *(i for _, a, b in spans for i in (a, b))]]
            if None in ends or len({end[0] for end in ends if end}) > 1:
                unsure.update(end[0] for end in ends if end)
                continue
            moved = [(label, place[s, a][1], place[s, b][1]) for label, a, b in spans]
            frames[place[s, predicate][0]].append((place[s, predicate][1], roleset, moved))
    covered = {sentence for sentence, _ in place.values()} - unsure
    return [render(block, sorted(frames[s]) if s in covered else None) for s, block in enumerate(sentences)]


def render(block: list[str], frames: list[Frame] | None) -> str:
    rows = words(block)
    extra = [["_"] * (1 + len(frames or [])) for _ in rows]
    for column, (predicate, roleset, spans) in enumerate(frames or [], start=1):
        for label, first, last in spans:
            if label != "V":
                extra[span_head(rows, first, last)][column] = label
        extra[predicate][0], extra[predicate][column] = roleset, "V"
    lines = [line for line in block if line.startswith("#")]
    if frames is None:
        lines.append("# propbank = none")
    for predicate, _, spans in frames or []:
        lines.append(f"# spans {predicate + 1} = " + " ".join(f"{label}:{a + 1}-{b + 1}" for label, a, b in spans))
    for line in (line for line in block if not line.startswith("#")):
        number = line.split("\t")[0]
        lines.append("\t".join([line, *(extra[int(number) - 1] if number.isdigit() else ["_"] * len(extra[0]))]))
    return "\n".join(lines) + "\n\n"


def build_ewt(sources: Sources, data: Folder) -> None:
    skeletons = {
        Path(path).name.removesuffix(".gold_skel"): file.decode()
        for path, file in sources.tree("propbank/propbank-release", "data/google/ewt", ".gold_skel")
    }
    documents = {
        Path(path).name: file.decode() for path, file in sources.tree(EWT, "not-to-release/sources", ".conllu")
    }
    for split in ("train", "dev", "test"):
        names = [
            Path(line).name for line in sources.read(EWT, f"not-to-release/file-lists/files.{split}").decode().split()
        ]
        text = "".join(s for n in names for s in with_roles(documents[n], skeletons.get(n.removesuffix(".conllu"))))
        data.write(set_name("treebanks", "ewt", split) + ".conllu.gz", text.encode())


def build_gum(sources: Sources, data: Folder) -> None:
    gum = sources.tree("UniversalDependencies/UD_English-GUM", "not-to-release/sources", ".conllu")
    chosen = [file.decode().rstrip("\n") + "\n\n" for path, file in gum if "_news_" in path]
    data.write("treebanks/gum-news.conllu.gz", "".join(chosen).encode())
