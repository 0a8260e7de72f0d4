"""`predalign serve` under load: whether each answer is the command's, and whether its memory stays flat."""

import json
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from http.client import HTTPConnection

from .harness import PROGRAM, Bench, Record, table

CLIENTS = 16
REQUESTS = 1000
# Memory is read after each stage.
STAGES = 5
COMMANDS = ("diff", "check", "align", "fragments")
EXCERPT_WORDS = 25


def _excerpts(bench: Bench) -> list[Record]:
    """Pairs of short texts. No two are alike, so that a server which kept its texts would grow."""

    def excerpt(number: int, side: str) -> str:
        lap, pair = divmod(number, len(bench.pairs))
        words = bench.pairs[pair][side]["text"].split()
        return " ".join([*words[lap : lap + EXCERPT_WORDS], f"({number})"])

    return [{"id": number, "a": excerpt(number, "a"), "b": excerpt(number, "b")} for number in range(REQUESTS)]


def _written_by_commands(bench: Bench, pairs: list[Record]) -> dict[int, bytes]:
    """Each pair's record, by its id. The commands take the pairs in turn."""
    lines = []
    for turn, command in enumerate(COMMANDS):
        path = bench.write("excerpts.jsonl", pairs[turn :: len(COMMANDS)])
        lines += subprocess.check_output([PROGRAM, command, "--pairs", path, "--quiet"]).splitlines(keepends=True)
    return {json.loads(line)["id"]: line for line in lines}


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """A new server's address, and the id of its process."""
    with subprocess.Popen([PROGRAM, "serve", "--port=0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split("//")[-1].strip(), process.pid
        finally:
            process.kill()


def post(address: str, route: str, body: bytes) -> bytes:
    with closing(HTTPConnection(address, timeout=300)) as connection:
        connection.request("POST", f"/v1/{route}", body)
        answer = connection.getresponse()
        if answer.status != HTTPStatus.OK:
            raise SystemExit(f"/v1/{route} answered {answer.status}: {answer.read().decode()}")
        return answer.read()


def _answer(address: str, pair: Record) -> bytes:
    return post(address, COMMANDS[pair["id"] % len(COMMANDS)], json.dumps(pair).encode())


def _resident_megabytes(process_id: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) * 1024 / 1e6


def serve(bench: Bench) -> None:
    pairs = _excerpts(bench)
    wanted, rows, same, size = _written_by_commands(bench, pairs), [], 0, REQUESTS // STAGES
    with server() as (address, process_id), ThreadPoolExecutor(CLIENTS) as clients:
        for done in range(size, REQUESTS + 1, size):
            stage, started = pairs[done - size : done], time.perf_counter()
            answers = zip(stage, clients.map(partial(_answer, address), stage), strict=True)
            same += sum(answer == wanted[pair["id"]] for pair, answer in answers)
            rate = size / (time.perf_counter() - started)
            rows.append([done, same, f"{rate:.1f}", f"{_resident_megabytes(process_id):.0f} MB"])
    table([f"Requests, from {CLIENTS} clients", "With the command's bytes", "Requests a second", "Memory"], rows)
