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
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from . import _native
from .aligner import Aligner
from .errors import InputError, OptionError, PredalignError

# Flags whose paths the workers read too, though they have another working directory.
_SHARED_PATHS = ("out", "model", "parameters")


class AlignBatch:
    """For `Dataset.map_batches`: adds `comparison`, a record in JSON, and `error` to rows with two texts."""

    def __init__(self, a_field: str = "a", b_field: str = "b", **options: Any) -> None:
        self._fields = (a_field, b_field)
        self._aligner = Aligner(**{"threads": 1, **options})

    def __call__(self, batch: Mapping[str, Iterable[Any]]) -> dict[str, Any]:
        ids = {"id": batch["id"]} if "id" in batch else {}
        columns = {"a": batch[self._fields[0]], "b": batch[self._fields[1]], **ids}
        pairs = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        results = list(self._aligner.align_many(pairs, errors="return"))
        return {
            **batch,
            "comparison": ["" if isinstance(result, InputError) else result.to_json() for result in results],
            "error": [str(result) if isinstance(result, InputError) else "" for result in results],
        }


class _ShardWorker:
    def __init__(self, flags: list[str]) -> None:
        self._miner = _native.Miner.from_command_line(flags, quiet=True)

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        for shard in batch["shard"]:
            self._miner.work(int(shard))
        return batch


@contextmanager
def private_node() -> Iterator[dict[str, Any]]:
    """Within this, a new Ray node with the yielded arguments listens on loopback only, and probes nothing.

    Enter it before Ray is first imported. By default a node listens on every interface, reports usage, and probes for
    accelerators. Its API server also asks cloud metadata addresses which cloud this is, even with the dashboard and
    usage statistics off, and Ray has no setting for that; so the server, which Ray Data does not need, is not started.
    """
    os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
    from ray._private import accelerators, node, ray_constants

    none = {name: 0 for name in accelerators.get_all_accelerator_resource_names() if name != "GPU"}
    with (
        mock.patch.object(node.Node, "start_api_server"),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
    ):
        yield {"include_dashboard": False, "num_gpus": 0, "resources": none}


def _connect(address: str | None, cpus: int | None) -> None:
    if address is None:
        with private_node() as arguments:
            import ray

            ray.init(address="local", num_cpus=cpus, log_to_driver=False, logging_level=logging.WARNING, **arguments)
    else:
        import ray

        ray.init(address=address, logging_level=logging.WARNING)


def _work(shards: list[int], flags: list[str], workers: int | None, threads: int, quiet: bool) -> None:
    import ray
    import ray.data

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = not quiet and sys.stderr.isatty()
    context.print_on_execution_start = False
    size = min(workers or max(1, int(ray.cluster_resources().get("CPU", 1)) // threads), len(shards))
    dataset = ray.data.from_items([{"shard": shard} for shard in shards], override_num_blocks=len(shards))
    dataset.map_batches(
        _ShardWorker,
        fn_constructor_args=(flags,),
        batch_size=None,
        compute=ray.data.ActorPoolStrategy(size=size),
        num_cpus=threads,
    ).materialize()


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m predalign.ray",
        usage="%(prog)s CORPUS… --out DIR [options]",
        description="Runs `predalign mine` on a Ray cluster. It takes all of that command's flags too.",
        epilog="Example: python -m predalign.ray crawl.jsonl.gz --out /shared/mined --address auto",
        allow_abbrev=False,
    )
    parser.add_argument("--address", help="the cluster to join (default: start a private one on this machine)")
    parser.add_argument("--workers", type=int, help="how many actors (default: as many as the cluster has room for)")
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
                _connect(own.address, own.workers and own.workers * own.threads)
                _work(shards, [f"--threads={own.threads}", *flags], own.workers, own.threads, own.quiet)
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
    # Through the module's own name, so that the workers can import the actor's class.
    from predalign import ray as module

    sys.exit(module.main())
