import json
import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from pages import SUBJECTS, html, write

from aboutness import AboutnessError, Workers, analyse

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(scope="module")
def big_site(tmp_path_factory):
    subjects = list(SUBJECTS)
    pages = {
        f"{number % 7}/{number}.html": html(f"{subjects[number % 3]} {number % 90} | Craft Notes", subjects[number % 5])
        for number in range(330)
    }
    return write(tmp_path_factory.mktemp("site"), pages)


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as started:
        yield started


def test_results_do_not_depend_on_the_number_of_workers(big_site):
    assert list(analyse(big_site, workers=Workers(3))) == list(analyse(big_site, workers=Workers(1)))


def test_workers_need_no_fork(big_site, cli):
    start = "import multiprocessing, aboutness.cli; multiprocessing.set_start_method('spawn'); aboutness.cli.main()"
    arguments = ["analyse", big_site, "--format", "jsonl", "--workers", "2"]
    spawned = subprocess.run([sys.executable, "-c", start, *arguments], capture_output=True, check=True)
    assert spawned.stdout.decode() == cli(*arguments).stdout != ""


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(AboutnessError, match="worker process died"):
        list(Workers(2).map(os._exit, [1, 1, 1]))


def test_an_unreachable_scheduler_is_a_clear_error(cli, big_site):
    run = cli("analyse", big_site, "--scheduler", "nonsense://127.0.0.1")
    assert (run.status, len(run.stderr.splitlines())) == (2, 1)
    assert "Dask scheduler" in run.stderr


@pytest.mark.parametrize("command", ["analyse", "genre"])
def test_a_cluster_gives_the_local_results(command, cli, cluster, big_site):
    arguments = (command, big_site, "--format", "jsonl")
    assert cli(*arguments, "--scheduler", cluster.scheduler_address).rows == cli(*arguments).rows != []


def test_a_cluster_trains_the_same_profile(cli, cluster, big_site, tmp_path):
    cli("train", big_site, "--output", "local.profile")
    cli("train", big_site, "--output", "cluster.profile", "--scheduler", cluster.scheduler_address)
    assert (tmp_path / "cluster.profile").read_bytes() == (tmp_path / "local.profile").read_bytes()


def test_a_worker_killed_midway_changes_nothing(cluster, big_site):
    from distributed import Client

    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        doomed = [next(iter(client.run(os.getpid).values()))]

    def kill_one(done, total):
        while doomed:
            os.kill(doomed.pop(), 9)

    audit = partial(analyse, big_site)
    assert list(audit(workers=Workers(scheduler=cluster.scheduler_address), progress=kill_one)) == list(audit())
    assert not doomed


CLUSTER = """
import sys
from distributed import LocalCluster

options = dict(processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None, threads_per_worker=1)
with LocalCluster(n_workers=int(sys.argv[1]), **options) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def own_cluster(workers):
    with subprocess.Popen([sys.executable, "-c", CLUSTER, str(workers)], **PIPES) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def test_a_scheduler_with_no_workers_is_waited_for_aloud_and_not_for_ever(big_site, monkeypatch, caplog):
    monkeypatch.setattr("aboutness.cluster.PATIENCE_SECONDS", 2)
    with own_cluster(0) as (_, address), pytest.raises(AboutnessError, match="has no workers; start some"):
        list(analyse(big_site, workers=Workers(scheduler=address)))
    assert "has no workers; waiting" in caplog.text


@pytest.mark.parametrize("workers", [0, 1])
def test_a_dead_scheduler_is_one_line(workers):
    line = json.dumps({"url": "https://a.test/", "html": html("Plums")}) + "\n"
    with own_cluster(workers) as (scheduler, address):
        command = [sys.executable, "-m", "aboutness", "analyse", "-", "--scheduler", address]
        with subprocess.Popen(command, **PIPES) as audit:
            if workers:
                # More than a pipe holds, so the work has begun when this returns.
                audit.stdin.write(line * 1500)
            else:
                assert "has no workers" in audit.stderr.readline()
            scheduler.kill()
            _, errors = audit.communicate(line * 500, timeout=120)
    message = f"aboutness: the Dask scheduler at {address} stopped before the work was done\n"
    assert (audit.returncode, errors) == (2, message)
