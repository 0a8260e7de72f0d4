"""Makes a Markdown file into the other formats, with pandoc, LibreOffice and Chromium. Files that exist are kept."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

# The end of a file's name in each format.
MARKDOWN, WORD, PAGE, WORD_PDF, PAGE_PDF = ".md", ".docx", ".html", ".pdf", ".printed.pdf"
NAMES = {
    MARKDOWN: "Markdown",
    WORD: "Word",
    PAGE: "Web page",
    WORD_PDF: "PDF by LibreOffice",
    PAGE_PDF: "PDF by Chromium",
}
# A picture is somewhere on the web, and pandoc would fetch it.
PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)")


def _run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, capture_output=True)


def _print(page: Path, pdf: Path) -> None:
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer"]
    offline = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={page.parent / 'chromium'}"
    _run("chromium", *flags, *offline, *as_root, profile, f"--print-to-pdf={pdf}", page.as_uri())


def write_source(path: Path, markdown: str) -> Path:
    path.write_text(PICTURE.sub("", markdown), encoding="utf-8")
    return path


def convert(sources: Sequence[Path], formats: Sequence[str] = tuple(NAMES)) -> None:
    """The sources are in one folder, and the other files go beside them."""
    folder = sources[0].parent
    pandoc = ["pandoc", "--from=gfm+yaml_metadata_block", "--standalone"]

    def lacking(ending: str) -> list[Path]:
        return [source for source in sources if ending in formats and not source.with_suffix(ending).exists()]

    for ending in (WORD, PAGE):
        for source in lacking(ending):
            _run(*pandoc, "--metadata=pagetitle:-", source, "--output", source.with_suffix(ending))
    if words := [source.with_suffix(WORD) for source in lacking(WORD_PDF)]:
        profile = f"-env:UserInstallation={(folder / 'libreoffice').as_uri()}"
        _run("libreoffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *words)
    for source in lacking(PAGE_PDF):
        _print(source.with_suffix(PAGE), source.with_suffix(PAGE_PDF))
