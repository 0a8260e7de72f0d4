"""`predalign mine` on a Ray cluster, and a batch class for your own Ray Data pipelines.

The driver pairs the corpus into shards. Actors, which load the models once, each turn a shard into one part of each
table. The driver then adds up the paraphrases. All of that is `mine`'s own code, so the rows are the same, and either
command resumes the other's folder. The folder must be on storage that every node shares.
"""

from __future__ import annotations

import argparse
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal
from unittest import mock

from . import _native
from .aligner import Aligner
from .errors import InputError, OptionError, PredalignError

# Flags whose paths the workers read too, though they have another working directory.
_SHARED_PATHS = ("out", "model", "parameters")
# Ray probes for each kind of accelerator whose number it is not told, and asks a cloud's metadata address about some.
_ACCELERATORS = ("FURIOSA", "HPU", "MBLT", "MLU", "NPU", "RBLN", "TPU", "TTNPU", "neuron_cores")


class AlignBatch:
    """For `Dataset.map_batches`: adds `comparison`, a record in JSON, and `error` to rows with two texts.

    `command` chooses the comparison. For `check`, the first field holds the source, or a list of sources, and a
    column `question` is read too.
    """

    def __init__(
        self,
        a_field: str = "a",
        b_field: str = "b",
        *,
        command: Literal["align", "diff", "check"] = "align",
        **options: Any,
    ) -> None:
        if command not in ("align", "diff", "check"):
            raise OptionError(f'command must be "align", "diff" or "check", not {command!r}')
        self._fields = (a_field, b_field)
        self._compare = getattr(Aligner(**{"threads": 1, **options}), f"{command}_many")

    def __call__(self, batch: Mapping[str, Iterable[Any]]) -> dict[str, Any]:
        others = {name: batch[name] for name in ("id", "question") if name in batch}
        columns = {"a": batch[self._fields[0]], "b": batch[self._fields[1]], **others}
        pairs = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        results = list(self._compare(pairs, errors="return"))
        return {
            **batch,
            "comparison": ["" if isinstance(result, InputError) else result.to_json() for result in results],
            "error": [str(result) if isinstance(result, InputError) else "" for result in results],
        }


@contextmanager
def private_node() -> Iterator[dict[str, Any]]:
    """Within this, a new Ray node with the yielded arguments listens on loopback only, and probes nothing.

    Enter it before Ray is first imported. By default a node listens on every interface, reports usage, and probes for
    accelerators. Its API server also asks cloud metadata addresses which cloud this is, even with the dashboard and
    usage statistics off, and Ray has no setting for that; so the server, which Ray Data does not need, is not started.
    That takes a private call, which is why the package accepts only the version of Ray that it was tested with.
    """
    was_imported = "ray" in sys.modules
    os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
    import ray  # noqa: F401 (If Ray is missing, this is the error that says so.)

    with ExitStack() as patches:
        patches.enter_context(mock.patch("ray._private.node.Node.start_api_server"))
        if was_imported:
            # Ray has already read the variable that keeps it to loopback.
            patches.enter_context(mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
        yield {"include_dashboard": False, "num_gpus": 0, "resources": dict.fromkeys(_ACCELERATORS, 0)}


def _connect(address: str | None, cpus: int | None, quiet: bool) -> None:
    # The workers print nothing, and their errors come back as exceptions.
    logs: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.ERROR if quiet else logging.WARNING}
    if address is None:
        with private_node() as arguments:
            import ray

            ray.init(address="local", num_cpus=cpus, **logs, **arguments)
    else:
        import ray

        ray.init(address=address, **logs)


def _work(shards: list[int], flags: list[str], workers: int | None, threads: int, quiet: bool) -> None:
    from ._pool import Pool

    def show(line: str) -> None:
        if not quiet and sys.stderr.isatty():
            print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)

    def on_progress(left: int, at_work: int) -> None:
        show(f"{len(shards) - left} of {len(shards)} shards mined; workers: {at_work}")

    try:
        Pool([f"--threads={threads}", *flags], threads, workers).mine(shards, on_progress)
    finally:
        show("")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m predalign.ray",
        usage="%(prog)s CORPUS… --out DIR [options]",
        description="Runs `predalign mine` on a Ray cluster. It takes all of that command's flags too.",
        epilog="Example: python -m predalign.ray crawl.jsonl.gz --out /shared/mined --address auto",
        allow_abbrev=False,
    )
    parser.add_argument("--address", help="the cluster to join (default: start a private one on this machine)")
    parser.add_argument(
        "--workers", type=int, help="the most actors (default: as many as the cluster has room for, as it grows)"
    )
    parser.add_argument("--threads", type=int, default=1, help="threads for each actor (default: 1)")
    parser.add_argument("--quiet", "-q", action="store_true", help="show no progress and no closing summary")
    for name in _SHARED_PATHS:
        parser.add_argument(
            f"--{name}", type=Path, required=name == "out", help="as for mine, at a path that every node shares"
        )
    own, flags = parser.parse_known_args(argv)
    if own.threads < 1 or (own.workers is not None and own.workers < 1):
        parser.error("--workers and --threads must be 1 or more")
    flags = [f"--{name}={path.absolute()}" for name in _SHARED_PATHS if (path := getattr(own, name))] + flags
    try:
        miner = _native.Miner.from_command_line(flags, own.quiet)
        miner.open()
        try:
            if shards := miner.plan():
                # A private node with fewer cores than one worker asks for would wait for ever.
                is_short = own.threads > (os.cpu_count() or 1)
                cpus = (own.workers or 1) * own.threads if own.workers or is_short else None
                _connect(own.address, cpus, own.quiet)
                _work(shards, flags, own.workers, own.threads, own.quiet)
            summary = miner.finish()[1]
        finally:
            miner.close()
    except ImportError as error:
        print(f"predalign: error: {error}; install predalign[ray]", file=sys.stderr)
        return 1
    except (PredalignError, ConnectionError) as error:
        print(f"predalign: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, OptionError) else 1
    except KeyboardInterrupt:
        return 130
    if not own.quiet:
        print(f"predalign: {summary}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
