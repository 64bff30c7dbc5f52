"""Whatever stops an audit, it ends with one line, and what was stored before is still there."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from loopback import page, serve
from pages import html, site, write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, /proc, /dev/full or resource limits")
PATIENCE = 60


@pytest.fixture
def project(tmp_path, cli):
    """A site with a profile, a baseline and a report, and then many more faults than they hold."""
    write(tmp_path / "site", site())
    cli("train", "site", "-o", "site.profile")
    cli("analyse", "site", "--write-baseline", "known.json", "-o", "report.html")
    write(tmp_path / "site", {f"new/{number}.html": html(f"Untitled {number}") for number in range(200)})
    return tmp_path


def stored(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@contextmanager
def started(folder, *arguments, stdout=subprocess.DEVNULL, **options):
    """In a process group of its own, as a shell would start it."""
    command = [sys.executable, "-m", "aboutness", *arguments]
    # Tests that run in a shell's background ignore Ctrl-C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(
        command, cwd=folder, stdout=stdout, stderr=subprocess.PIPE, text=True, start_new_session=True, **options
    )
    signal.signal(signal.SIGINT, before)
    with process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    """Standard error stays open, and this waits, for as long as any worker outlives the command."""
    _, errors = process.communicate(timeout=PATIENCE)
    return process.returncode, errors


@contextmanager
def stalling_site(pages=120):
    """Holds back its last page until it is released."""
    reached, released = threading.Event(), threading.Event()

    def last(_):
        reached.set()
        released.wait(PATIENCE)
        return page("The last pear")

    paths = [f"/{number}" for number in range(pages)]
    routes = {"/": page("Pears", links=[*paths, "/last"]), "/last": last} | {path: page(path) for path in paths}
    with serve(routes) as server:
        try:
            yield server, reached, released
        finally:
            released.set()


def workers_of(process):
    for _ in range(100 * PATIENCE):
        lists = Path(f"/proc/{process.pid}/task").glob("*/children")
        if len(children := [int(child) for each in lists for child in each.read_text().split()]) >= 2:
            return children
        time.sleep(0.01)
    raise TimeoutError


@linux_only
@pytest.mark.parametrize("command", [("analyse", "-o", "report.html"), ("train", "-o", "site.profile")])
def test_ctrl_c_keeps_the_old_file_and_the_crawl_resumes(project, cli, command):
    before = stored(project)
    with stalling_site() as (server, reached, released):
        arguments = (*command, server.url, "--crawl", "--workers", "2")
        with started(project, *arguments) as process:
            assert reached.wait(PATIENCE)
            os.killpg(process.pid, signal.SIGINT)
            assert ending(process) == (130, "aboutness: interrupted\n")
        assert stored(project) == before
        released.set()
        assert "resuming with" in cli(*arguments).stderr
        assert server.paths.count("/0") == 1


@linux_only
def test_a_dead_worker_keeps_the_old_report(project):
    before = stored(project)
    with (
        stalling_site() as (server, reached, released),
        started(project, "analyse", server.url, "--crawl", "--workers", "2", "-o", "report.html") as process,
    ):
        assert reached.wait(PATIENCE)
        os.kill(workers_of(process)[-1], signal.SIGKILL)
        released.set()
        status, errors = ending(process)
    assert (status, errors.count("\n"), stored(project)) == (2, 1, before)
    assert "a worker process died" in errors


@linux_only
@pytest.mark.parametrize("command", [("analyse",), ("analyse", "--format", "jsonl"), ("keywords",)])
def test_a_closed_pipe_or_a_full_output_is_one_line(project, command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, started(project, *command, "site", stdout=pipe) as process:
        assert ending(process) == (2, "aboutness: the output was closed before it was complete\n")
    with Path("/dev/full").open("w") as full, started(project, *command, "site", stdout=full) as process:
        assert ending(process) == (2, "aboutness: No space left on device\n")


@linux_only
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("analyse site >&-", "the output was closed before it was complete"),
        ("genre site >&-", "the output was closed before it was complete"),
        ("--version >&-", "the output was closed before it was complete"),
        ("analyse --help >/dev/full", "No space left on device"),
        ("analyse - <&-", "standard input is closed"),
        ("analyse site --format jsonl 2>&-", None),
        ("analyse site --format jsonl 2>/dev/full", None),
        ("analyse absent 2>/dev/full", None),
        ("analyse --absent 2>/dev/full", None),
        ("analyse site >/dev/full 2>&1", None),
        ("analyse site <&- >&- 2>&-", None),
    ],
)
def test_a_closed_or_full_standard_stream_gives_status_2(tmp_path, command, message):
    write(tmp_path / "site", site() | {"bad.html": html(None)})
    shell = ["sh", "-c", f'"$0" -m aboutness {command}', sys.executable]
    done = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (2, f"aboutness: {message}\n" if message else "")
    assert all(line.startswith("{") for line in done.stdout.splitlines())


@linux_only
@pytest.mark.parametrize(
    "command",
    [("analyse", "-o", "report.html"), ("analyse", "--write-baseline", "known.json"), ("train", "-o", "site.profile")],
)
def test_a_full_disk_keeps_the_old_file(project, command):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    before = stored(project)
    with started(project, *command, "site", preexec_fn=fill_disk) as process:
        status, errors = ending(process)
    assert (status, errors.count("\n"), stored(project)) == (2, 1, before)
    assert "File too large" in errors


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-20])


def newer_baseline(file):
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"version": 2}))


def mistyped_baseline(file):
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"findings": [{"path": 1, "rule": 2, "title": 3}]}))


def newer_profile(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("summary.json", '{"format": 2}')


def garbled_profile(file):
    data = bytearray(file.read_bytes())
    data[data.index(b"titles.jsonl") + 60] ^= 0xFF
    file.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("known.json", cut_short, "damaged"),
        ("known.json", mistyped_baseline, "damaged"),
        ("known.json", newer_baseline, "upgrade"),
        ("site.profile", cut_short, "damaged"),
        ("site.profile", garbled_profile, "damaged"),
        ("site.profile", newer_profile, "upgrade"),
    ],
)
def test_a_damaged_or_newer_file_is_neither_used_nor_replaced(project, cli, name, spoil, cause):
    spoil(project / name)
    before = stored(project)
    uses = {
        "known.json": [("analyse", "--baseline"), ("analyse", "--write-baseline")],
        "site.profile": [("analyse", "--profile"), ("train", "--output")],
    }
    for command, option in uses[name]:
        run = cli(command, "site/0.html", option, name)
        assert (run.status, run.stdout, run.stderr.count("\n"), stored(project)) == (2, "", 1, before)
        assert name in run.stderr and cause in run.stderr


@pytest.mark.parametrize("command", ["analyse", "genre", "keywords", "nuggets"])
def test_output_never_replaces_an_input(cli, tmp_path, command):
    record = '{"id": "rye", "url": "https://example.org/", "title": "Rye", "text": "Rye.", "summary": "Rye."}\n'
    (tmp_path / "in.jsonl").write_text(record)
    run = cli(command, "in.jsonl", "-o", "in.jsonl")
    assert (run.status, (tmp_path / "in.jsonl").read_text()) == (2, record)
    assert "is an input" in run.stderr
