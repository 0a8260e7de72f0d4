"""The pool of actors, against a cluster that is only acted out, so that each test chooses when nodes come and go."""

from types import SimpleNamespace

import predalign
import pytest
from predalign.ray import private_node

# Ray reads its settings when it is first imported, and the other tests need the private ones.
with private_node():
    from predalign import _pool
    from ray.exceptions import ActorDiedError, RayTaskError


class Cluster:
    """Ray's calls. A result is a worker's number and its shard, and the oldest that can be ready is."""

    def __init__(self, fail=lambda shard: None):
        self.cpus, self.workers, self.mined, self.made, self.fail = 1, [], [], 0, fail

    def remote(self, **resources):
        return lambda kind: SimpleNamespace(remote=self.new_worker)

    def new_worker(self):
        number = self.made = self.made + 1
        self.workers.append(number)
        start, work = (lambda arguments: (number, None)), (lambda shard: (number, shard))
        return SimpleNamespace(number=number, start=SimpleNamespace(remote=start), work=SimpleNamespace(remote=work))

    def cluster_resources(self):
        return {"CPU": float(self.cpus)}

    def wait(self, results, timeout):
        return [next(result for result in results if result[0] in self.workers[: self.cpus])], []

    def get(self, result):
        self.fail(result[1])
        self.mined += [] if result[1] is None else [result[1]]

    def kill(self, worker):
        self.workers.remove(worker.number)


@pytest.fixture
def mine(monkeypatch):
    """Mines 30 shards while the cluster grows from one core to four, and returns how many workers were at work."""

    def run(cluster, most_workers=None):
        def on_progress(left, at_work):
            counts.append(at_work)
            cluster.cpus = 1 if left > 20 else 4

        counts = []
        monkeypatch.setattr(_pool, "ray", cluster)
        _pool.Pool([], 1, most_workers).mine(range(30), on_progress)
        return counts

    return run


@pytest.mark.parametrize(("most_workers", "peak"), [(None, 4), (2, 2)])
def test_the_pool_grows_with_the_cluster_up_to_its_cap(mine, most_workers, peak):
    cluster = Cluster()
    counts = mine(cluster, most_workers)
    assert (max(counts[:10]), max(counts)) == (1, peak)
    assert (sorted(cluster.mined), cluster.workers) == (list(range(30)), [])


def test_the_shard_of_a_lost_worker_is_done_again(mine):
    def fail(shard):
        if shard in doomed:
            doomed.remove(shard)
            raise ActorDiedError()

    cluster, doomed = Cluster(fail), [None, 3, 3, 29]
    mine(cluster)
    assert (sorted(cluster.mined), doomed) == (list(range(30)), [])


@pytest.mark.parametrize(
    ("doomed", "error", "message"),
    [
        (7, ActorDiedError(), "5 workers were lost on shard 7"),
        (None, ActorDiedError(), "5 workers were lost as they started"),
        (7, RayTaskError("work", "", predalign.InputError("has no shard 7")), "^has no shard 7$"),
    ],
)
def test_a_failure_that_does_not_pass_ends_the_run_and_its_workers(mine, doomed, error, message):
    def fail(shard):
        if shard == doomed:
            raise error

    cluster = Cluster(fail)
    with pytest.raises(predalign.PredalignError, match=message):
        mine(cluster)
    assert cluster.workers == []
