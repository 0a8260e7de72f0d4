"""Text pairs with gold event and entity chains, from ECB+ and the Gun Violence Corpus."""

import csv
import io
import itertools
import pickle
import random
import re
import xml.etree.ElementTree as ET
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .folder import Folder, Record, set_name
from .sources import Sources
from .tokens import detokenize

ECB = "anastasia-zhukova/uCDCR"
ECB_DEV_TOPICS = {2, 5, 12, 18, 21, 23, 34, 35}
FULL_TEXT_PAIRS = 150


@dataclass
class Document:
    """Sentences of tokens; a mention is (sentence, first token, last token, chain)."""

    name: str
    sentences: dict[int, list[str]]
    judged: set[int]
    events: list[tuple[int, int, int, str]] = field(default_factory=list)
    entities: list[tuple[int, int, int, str]] = field(default_factory=list)


def lay_out(document: Document, keep: set[int]) -> tuple[str, Record]:
    text, offsets, judged = "", {}, []
    for number in sorted(keep):
        sentence, spans = detokenize(document.sentences[number])
        if text:
            text += " " if re.search(r"[.!?][\"”’']*$", text) else "\n\n"
        offsets[number] = [(len(text) + start, len(text) + end) for start, end in spans]
        if number in document.judged:
            judged.append([len(text), len(text) + len(sentence)])
        text += sentence

    def mentions(found: list[tuple[int, int, int, str]]) -> list[list[Any]]:
        return sorted(
            [offsets[s][a][0], offsets[s][b][1], chain, text[offsets[s][a][0] : offsets[s][b][1]]]
            for s, a, b, chain in found
            if s in keep & document.judged
        )

    return text, {"judged": judged, "events": mentions(document.events), "entities": mentions(document.entities)}


def write_pairs(
    data: Folder, stem: str, stories: dict[Any, list[Document]], excerpts: bool, sample: int | None = None
) -> None:
    pairs = [pair for key in sorted(stories) for pair in itertools.combinations(stories[key], 2)]
    if sample:
        pairs = [pairs[i] for i in sorted(random.Random(0).sample(range(len(pairs)), sample))]
    inputs, golds = [], []
    for pair in pairs:
        (a, gold_a), (b, gold_b) = (lay_out(d, d.judged if excerpts else set(d.sentences)) for d in pair)
        inputs.append({"id": f"{pair[0].name}+{pair[1].name}", "a": a, "b": b})
        golds.append({"id": inputs[-1]["id"], "a": gold_a, "b": gold_b})
    data.write_set(stem, inputs, golds)


def ecb_document(name: str, xml: bytes, validated: set[int]) -> Document:
    root = ET.fromstring(xml)
    sentences: dict[int, list[str]] = defaultdict(list)
    place = {}
    for token in root.iter("token"):
        number = int(token.attrib["sentence"])
        place[token.get("t_id")] = (number, len(sentences[number]))
        sentences[number].append((token.text or "").strip() or "-")
    chains = {}
    for relation in root.iterfind("Relations/*"):
        for source in relation.iter("source"):
            chains[source.get("m_id")] = relation.get("note") or f"{name}:{relation.get('r_id')}"
    prose = {n: tokens for n, tokens in sentences.items() if not tokens[0].startswith(("http", "www"))}
    document = Document(name, prose, validated & set(prose))
    for mark in root.iterfind("Markables/*"):
        anchors = sorted(place[anchor.get("t_id")] for anchor in mark)
        if anchors and anchors[0][0] == anchors[-1][0]:
            chain = chains.get(mark.get("m_id"), f"{name}:m{mark.get('m_id')}")
            kind = document.events if "ACTION" in mark.tag else document.entities
            kind.append((*anchors[0], anchors[-1][1], chain))
    return document


def build_ecb(sources: Sources, data: Folder) -> None:
    validated = defaultdict(set)
    table = sources.read(ECB, "ECBplus-prep/ECB+/ECBplus_coreference_sentences.csv").decode()
    for row in csv.DictReader(io.StringIO(table)):
        validated[f"{row['Topic']}_{row['File']}"].add(int(row["Sentence Number"]))
    splits: dict[str, dict[tuple[int, bool], list[Document]]] = defaultdict(lambda: defaultdict(list))
    for path, xml in sources.tree(ECB, "ECBplus-prep/ECB+", ".xml"):
        name = Path(path).stem
        if name in validated and (document := ecb_document(name, xml, validated[name])).judged:
            topic = int(name.split("_")[0])
            split = "test" if topic >= 36 else "dev" if topic in ECB_DEV_TOPICS else "train"
            splits[split][topic, name.endswith("plus")].append(document)
    for split, stories in splits.items():
        write_pairs(data, set_name("events", "ecb-excerpts", split), stories, excerpts=True)
        write_pairs(
            data,
            set_name("events", "ecb-articles", split),
            stories,
            excerpts=False,
            sample=FULL_TEXT_PAIRS * (4 if split == "train" else 1),
        )


class _DataOnly(pickle.Unpickler):
    """Loads a pickle's objects as inert attribute bags, so that none of its classes is imported or run."""

    def find_class(self, module: str, name: str) -> type:
        containers: dict[str, type] = {"defaultdict": defaultdict, "list": list, "set": set, "dict": dict}
        return containers.get(name) or type(name, (), {})


def build_gvc(sources: Sources, data: Folder) -> None:
    for split in ("dev", "test"):
        corpus = _DataOnly(io.BytesIO(sources.read("taolusi/SECURE", f"data/gvc/processed/{split}_data"))).load()
        documents = []
        for name, source in sorted((n, d) for topic in corpus.topics.values() for n, d in topic.docs.items()):
            body = {int(n): s for n, s in source.sentences.items() if int(n) > 0}  # Sentence 0 is the date.
            document = Document(name[-8:], {n: [t.token for t in s.tokens] for n, s in body.items()}, set(body))
            for n, sentence in body.items():
                for m in sentence.gold_event_mentions:
                    if str(m.gold_tag) != "0":  # Chain 0 collects generic mentions.
                        document.events.append((n, m.start_offset, m.end_offset, str(m.gold_tag)))
            documents.append(document)
        sharing = [
            list(p)
            for p in itertools.combinations(documents, 2)
            if {e[3] for e in p[0].events} & {e[3] for e in p[1].events}
        ]
        write_pairs(data, set_name("events", "gvc", split), dict(enumerate(sharing)), excerpts=False)
