"""Lexical resources and extra role annotations."""

import csv
import io
import re
import tarfile
import xml.etree.ElementTree as ET
import zipfile
from collections import defaultdict
from pathlib import Path

from .folder import Folder, Record
from .sources import Sources


def _packed(name: str, folder: Path | zipfile.Path) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz", preset=1) as archive:
        for file_name in sorted(file.name for file in folder.iterdir() if file.is_file()):
            entry, contents = tarfile.TarInfo(f"{name}/{file_name}"), (folder / file_name).read_bytes()
            entry.size = len(contents)
            archive.addfile(entry, io.BytesIO(contents))
    return packed.getvalue()


def build_nltk(sources: Sources, data: Folder) -> None:
    for name, corpus in (("wordnet-3.0", "wordnet"), ("verbnet-3.3", "verbnet3")):
        data.write(f"lexicons/{name}.tar.xz", _packed(name, sources.corpus(corpus)))
    counts = (sources.corpus("wordnet_ic") / "ic-semcor-add1.dat").read_text(encoding="utf-8")
    data.write("lexicons/ic-semcor-add1.dat.gz", counts.encode())
    derived = {
        (path.name.removesuffix(".xml"), verb.decode())
        for path in (sources.corpus("nombank.1.0") / "frames").iterdir()
        if path.name.endswith(".xml")
        for verb in re.findall(rb'source="verb-([a-z_-]+)\.\d+', path.read_bytes())
    }
    data.write(
        "lexicons/nombank-noun-to-verb.tsv", "".join(f"{noun}\t{verb}\n" for noun, verb in sorted(derived)).encode()
    )


def build_propbank(sources: Sources, data: Folder) -> None:
    rolesets: list[Record] = []
    examples: list[Record] = []
    for _, xml in sources.tree("propbank/propbank-frames", "frames", ".xml"):
        mended = re.sub(rb"(<arg [^>]*>[^<]*)</rel>", rb"\1</arg>", xml)  # check.xml closes one tag wrongly.
        mended = re.sub(rb'src=([^"\'>][^>]*)>', rb'src="\1">', mended)  # rend.xml leaves one value unquoted.
        for roleset in ET.fromstring(mended).iter("roleset"):
            roles = [
                {
                    "n": role.get("n"),
                    "function": role.get("f"),
                    "description": role.get("descr"),
                    "verbnet": sorted(
                        {
                            (link.get("class"), link.text or "")
                            for link in role.iter("rolelink")
                            if link.get("version") == "verbnet3.3"
                        }
                    ),
                }
                for role in roleset.iter("role")
            ]
            aliases = [[alias.text, alias.get("pos")] for alias in roleset.iter("alias")]
            rolesets.append({"id": roleset.get("id"), "name": roleset.get("name"), "aliases": aliases, "roles": roles})
            examples += filter(
                None, (example_record(roleset.attrib["id"], example) for example in roleset.iter("example"))
            )
    data.write_records("lexicons/propbank-rolesets.jsonl.gz", {roleset["id"]: roleset for roleset in rolesets}.values())
    data.write_records("treebanks/propbank-examples.jsonl.gz", examples)


def example_record(roleset: str, example: ET.Element) -> Record | None:
    """None where the example's positions do not match its words."""
    tokens = (example.findtext("text") or "").split()
    try:
        predicate = [int(i) for i in next(example.iter("rel")).attrib["relloc"].split()]
        spans = [
            (arg.get("type"), int(arg.attrib["start"]), int(arg.attrib["end"]), (arg.text or "").split())
            for arg in example.iter("arg")
        ]
    except (StopIteration, KeyError, ValueError):
        return None
    if not predicate or max(predicate) >= len(tokens) or any(tokens[a : b + 1] != words for _, a, b, words in spans):
        return None
    return {"tokens": tokens, "predicate": predicate, "roleset": roleset, "arguments": [span[:3] for span in spans]}


def build_qanom(sources: Sources, data: Folder) -> None:
    archive = zipfile.ZipFile(io.BytesIO(sources.read("kleinay/QANom", "qanom_dataset.zip")))
    for split in ("train", "dev"):
        nouns: dict[str, dict[int, bool]] = defaultdict(dict)
        for row in csv.DictReader(io.StringIO(archive.read(f"annot.{split}.csv").decode())):
            nouns[row["sentence"]][int(row["target_idx"])] = row["is_verbal"] == "True"
        data.write_records(
            f"treebanks/qanom-{split}.jsonl.gz",
            (
                {
                    "tokens": sentence.split(" "),
                    "eventive": sorted(i for i in marks if marks[i]),
                    "not_eventive": sorted(i for i in marks if not marks[i]),
                }
                for sentence, marks in nouns.items()
            ),
        )
