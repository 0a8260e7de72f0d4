"""The processor time of reading a PDF, beside that of `pdftotext`."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import median

ROUNDS = 3


def _seconds(command: Sequence[object]) -> float:
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return usage.ru_utime + usage.ru_stime


def row(program: Path, pdf: Path) -> list[str]:
    pages = subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.count(b"\f")
    rounds = [(_seconds([program, "text", pdf]), _seconds(["pdftotext", pdf, "-"])) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    return [pdf.name, str(pages), f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"]
