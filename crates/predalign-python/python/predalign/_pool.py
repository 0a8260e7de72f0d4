"""A pool of Ray actors that mines shards, and grows with the cluster.

It uses Ray's core calls and not Ray Data, which passes an actor's arguments through the object store, where a restart
may not find them. No actor is restarted here: a new one takes the place of one that is lost.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from . import _native
from .errors import PredalignError

# A shard that loses this many workers is probably what kills them, as by its need for memory.
_MOST_LOSSES = 5
# How often the pool looks for new room in the cluster.
_LOOK_SECONDS = 1.0


class _ShardWorker:
    def start(self, arguments: list[str]) -> None:
        self._miner = _native.Miner.from_command_line(arguments, quiet=True)

    def work(self, shard: int) -> None:
        self._miner.work(shard)


@dataclass
class _Call:
    worker: Any
    shard: int | None
    """None while the worker waits for room and loads the models. It gets no shard before that."""


class Pool:
    def __init__(self, arguments: list[str], threads: int, most_workers: int | None) -> None:
        """`arguments` are those of `predalign mine`."""
        self._arguments, self._threads, self._most_workers = arguments, threads, most_workers
        self._actor: Any = ray.remote(num_cpus=threads)(_ShardWorker)
        self._calls: dict[Any, _Call] = {}
        self._waiting: deque[int] = deque()
        self._losses: Counter[int | None] = Counter()

    def mine(self, shards: Iterable[int], on_progress: Callable[[int, int], None]) -> None:
        """Mines each shard. `on_progress` hears how many are left, and how many workers are at work."""
        self._waiting.extend(shards)
        try:
            while left := len(self._waiting) + self._at_work():
                on_progress(left, self._at_work())
                self._grow(left)
                for result in ray.wait(list(self._calls), timeout=_LOOK_SECONDS)[0]:
                    self._settle(result)
        finally:
            for call in self._calls.values():
                ray.kill(call.worker)

    def _at_work(self) -> int:
        return sum(call.shard is not None for call in self._calls.values())

    def _grow(self, shards_left: int) -> None:
        # One more worker than fits waits for room, which tells an autoscaler to add a node.
        room = int(ray.cluster_resources().get("CPU", 0)) // self._threads + 1
        while self._waiting and len(self._calls) < min(self._most_workers or room, shards_left):
            worker = self._actor.remote()
            self._calls[worker.start.remote(self._arguments)] = _Call(worker, None)

    def _settle(self, result: Any) -> None:
        call = self._calls.pop(result)
        try:
            ray.get(result)
        except RayTaskError as error:
            ray.kill(call.worker)
            raise error.cause from None
        except RayError as error:
            ray.kill(call.worker)
            self._note_loss(call.shard, error)
            return
        if call.shard is None:
            # Workers can start, so those that were lost on the way were lost by chance.
            del self._losses[None]
        if self._waiting:
            shard = self._waiting.popleft()
            self._calls[call.worker.work.remote(shard)] = _Call(call.worker, shard)
        else:
            ray.kill(call.worker)

    def _note_loss(self, shard: int | None, error: Exception) -> None:
        self._losses[shard] += 1
        # A node that leaves takes all its starting workers at once, so they count only while none is at work.
        if self._losses[shard] >= _MOST_LOSSES and (shard is not None or not self._at_work()):
            when = "as they started" if shard is None else f"on shard {shard}"
            raise PredalignError(f"{self._losses[shard]} workers were lost {when}; the last because of this: {error}")
        if shard is not None:
            self._waiting.append(shard)
