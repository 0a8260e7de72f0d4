"""Makes the data folder from its public sources, at pinned commits, and checks each file against its checksum.

A part whose files are already right is not made again, so a second run resumes, or only checks.
"""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

from . import claims, coreference, diffs, events, lexicons, news, sentences, treebanks, versions
from .folder import Folder
from .sources import Sources, listed

CHECKSUMS = Path(__file__).with_name("checksums.tsv")
PARTS: dict[str, Callable[[Sources, Folder], None]] = {
    "ewt": treebanks.build_ewt,
    "gum-news": treebanks.build_gum,
    "propbank": lexicons.build_propbank,
    "qanom": lexicons.build_qanom,
    "nltk": lexicons.build_nltk,
    "ecb": events.build_ecb,
    "gvc": events.build_gvc,
    "crawl": news.build_crawl,
    "allsides": news.build_allsides,
    "qags": news.build_summaries,
    "diffs": diffs.build,
    "iterater": versions.build_iterater,
    "policies": versions.build_policies,
    "answers": claims.build_answers,
    "vitaminc": claims.build_vitaminc,
    "ragtruth": claims.build_ragtruth,
    "summedits": claims.build_summedits,
    "rte3": claims.build_rte,
    "corrections": claims.build_corrections,
    "wice": claims.build_wice,
    "contracts": claims.build_contracts,
    "infotabs": claims.build_infotabs,
    "near-misses": claims.build_near_misses,
    "tne": coreference.build_tne,
    "gum": coreference.build_gum,
    "wikievents": coreference.build_wikievents,
    "gap": coreference.build_gap,
    "edinburgh": sentences.build_edinburgh,
    "mtref": sentences.build_mtref,
    "paraphrases": sentences.build_unaligned,
    "phrasis": sentences.build_phrases,
}
NEEDS = {"diffs": ("ecb", "crawl"), "corrections": ("qags", "ragtruth"), "mtref": ("edinburgh",)}
"""The earlier parts whose files a part reads."""


def _checksums() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {part: {} for part in PARTS}
    for part, name, checksum in map(str.split, CHECKSUMS.read_text().splitlines()[1:]):
        found[part][name] = checksum
    return found


def _record(part: str, data: Folder) -> None:
    checksums = _checksums() | {part: {name: data.checksum(name) for name in data.written}}
    rows = [f"{it}\t{name}\t{checksum}\n" for it, files in checksums.items() for name, checksum in files.items()]
    CHECKSUMS.write_text("part\tfile\tsha256\n" + "".join(rows))


def _wrong(part: str, data: Folder) -> list[str]:
    """The part's files that are missing, that differ, or that were written though they have no checksum."""
    expected = _checksums()[part]
    return [name for name in sorted({*expected, *data.written}) if data.checksum(name) != expected.get(name, "")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="training/data", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder to make")
    add(
        "--sources",
        type=Path,
        metavar="DIR",
        help="the clones, each called OWNER+NAME; missing ones are fetched (default: sources in the data folder)",
    )
    add("--nltk-data", type=Path, metavar="DIR", help="NLTK's data folder (default: install it from conda-forge)")
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), metavar="NAME", help=", ".join(PARTS))
    add(
        "--record",
        action="store_true",
        help="make the parts afresh and keep their checksums, after a converter changed",
    )
    given = parser.parse_args()
    if not shutil.which("git"):
        parser.error("git is not installed")
    print("The data is made from these sources. Each keeps its own licence, and some do not allow commercial use.\n")
    for source in listed():
        print(f"{source.what}\n    from {source.name if source.commit else 'NLTK'}; licence: {source.licence}")
    print()
    sources = Sources(given.sources or given.data / "sources", given.nltk_data)
    chosen = {needed for part in given.parts for needed in (part, *NEEDS.get(part, ()))}
    for part in filter(chosen.__contains__, PARTS):
        data, is_renewed = Folder(given.data), given.record and part in given.parts
        if is_renewed or _wrong(part, data):
            PARTS[part](sources, data)
            if is_renewed:
                _record(part, data)
            elif wrong := _wrong(part, data):
                raise SystemExit(f"{part}: these files of {given.data} do not match {CHECKSUMS}: {', '.join(wrong)}")
        state = "recorded" if is_renewed else "made and checked" if data.written else "already right"
        print(f"{part}: {state}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(f"training/data: {error}") from error
