import ipaddress
import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from predalign.ray import AlignBatch, private_node

PATIENCE = 300


@pytest.fixture(scope="module")
def cluster():
    with private_node() as arguments:
        from ray.cluster_utils import Cluster

        nodes = Cluster()
        for _ in range(2):
            nodes.add_node(num_cpus=1, **arguments)
    yield nodes
    nodes.shutdown()


def start(*arguments):
    line = [sys.executable, "-m", "predalign.ray", "--quiet", *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def ends_well_and_in_silence(driver):
    assert (driver.communicate(timeout=PATIENCE)[0], driver.returncode) == ("", 0)


def our_processes(title=""):
    """The processes that this test run started."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] if title in " ".join(process.cmdline()) else []
    return found


def test_the_cluster_is_private(cluster):
    listening = []
    for process in our_processes():
        with suppress(psutil.Error):
            listening += [c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening and all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in listening)
    assert not our_processes("UsageStatsHead")


def test_a_private_node_is_told_of_every_accelerator_that_ray_would_probe_for():
    with private_node() as arguments:
        from ray._private.accelerators import get_all_accelerator_resource_names

        assert {"GPU", *arguments["resources"]} == get_all_accelerator_resource_names()


def test_two_nodes_give_the_rows_of_mine_though_a_worker_is_killed(cluster, command, many_pairs, tables, tmp_path):
    flags = ["--pairs", many_pairs(120), "--shard-pairs=4", "--out"]
    command("mine", *flags, tmp_path / "local")
    out = tmp_path / "ray"
    driver, deadline = start("--address", cluster.address, *flags, out), time.monotonic() + PATIENCE
    while not list(out.glob("links/part-*")):
        assert driver.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    our_processes("_ShardWorker")[0].kill()
    assert len(list(out.glob("links/part-*"))) < 30, "the run was over before the kill"
    # A lost worker is an error, which Ray reports even in a quiet run.
    printed = driver.communicate(timeout=PATIENCE)[0]
    assert driver.returncode == 0 and all("A worker died" in line for line in printed.splitlines()), printed
    assert tables(out) == tables(tmp_path / "local")


def test_with_no_address_it_starts_a_cluster_and_gives_the_rows_of_mine(command, corpus, tables, tmp_path):
    command("mine", corpus, "--shard-pairs=2", "--out", tmp_path / "local")
    ends_well_and_in_silence(start(corpus, "--shard-pairs=2", "--out", tmp_path / "ray"))
    assert tables(tmp_path / "ray") == tables(tmp_path / "local")


def test_the_batch_class_works_in_a_users_own_pipeline(cluster):
    import ray

    ray.init(address=cluster.address)
    try:
        rows = [
            {"id": 7, "a": "Kim bought a boat.", "b": "Kim purchased a boat."},
            {"id": 8, "a": "Kim left.", "b": None},
        ]
        dataset = ray.data.from_items(rows, override_num_blocks=1).map_batches(
            AlignBatch, compute=ray.data.ActorPoolStrategy(size=1)
        )
        good, bad = dataset.take_all()
    finally:
        ray.shutdown()
    assert (
        json.loads(good["comparison"])["id"] == 7 and json.loads(good["comparison"])["links"] and "null" in bad["error"]
    )
