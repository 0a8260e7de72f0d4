"""One piece of work through the command, Python and HTTP. Each starts afresh, so no text is in a cache."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from shutil import rmtree

from .harness import PROGRAM, Cost, measured, run, timed
from .serving import post, server

IN_PYTHON = """
import sys, time, predalign
from pathlib import Path
result, out, *paths = map(Path, sys.argv[1:])
texts = [path.read_text() for path in paths if path.suffix == ".txt"]
started = time.perf_counter()
{call}
result.write_text(str(time.perf_counter() - started))
"""
NAMES = ("Command", "Python", "HTTP")
CALLS = {
    "pair": "list(predalign.pair(*paths))",
    "mine": "predalign.mine(*paths, out=out)",
    "text": "predalign.read(*paths)",
}
"""The other commands have calls of their own names, which take texts."""


@dataclass
class Work:
    command: str
    paths: Sequence[Path]
    peers: dict[str, Callable[[], Cost]] = field(default_factory=dict)

    @property
    def out(self) -> Path:
        return self.paths[0].with_name("mined")

    def by_command(self) -> Cost:
        rmtree(self.out, ignore_errors=True)
        if self.command == "text":
            return measured(PROGRAM, "text", *self.paths)
        flags = {"mine": ["--out", self.out], "pair": []}.get(self.command, ["--format=jsonl"])
        return run(self.command, *self.paths, *flags)

    def by_python(self) -> Cost:
        """From after the import. The call loads the models."""
        rmtree(self.out, ignore_errors=True)
        call, result = CALLS.get(self.command, f"predalign.{self.command}(*texts)"), self.out.with_name("seconds")
        cost = measured(sys.executable, "-c", IN_PYTHON.format(call=call), result, self.out, *self.paths)
        return replace(cost, seconds=float(result.read_text()))

    def by_http(self) -> Cost:
        """The first request to a new server."""
        if self.command == "text":
            route, body = f"read?name={self.paths[0].name}", self.paths[0].read_bytes()
        else:
            route, body = self.command, json.dumps({"texts": [path.read_text() for path in self.paths]}).encode()
        with server() as (address, _):
            return timed(partial(post, address, route, body))

    def systems(self) -> dict[str, Callable[[], Cost]]:
        ours = dict(zip(NAMES, (self.by_command, self.by_python, self.by_http), strict=True))
        if self.command in ("parse", "pair", "mine"):
            del ours["HTTP"]
        return {**ours, **self.peers}
