"""No command loses a file: not to its own output, to another run, or to a kill."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from corpus_web import files_of
from loopback import serve
from pages import SOURDOUGH, SUBJECTS, html, site, write

from aboutness.titles.profiles.store import list_profiles

CORPUS = Path(__file__).parent / "corpus" / "v1" / "corpus"
COMMAND = [sys.executable, "-m", "aboutness"]
PATIENCE = 60
WRITERS = [("analyse",), ("keywords",), ("genre",), ("genre", "--train"), ("train", "--replace")]


@pytest.fixture
def inputs(tmp_path):
    write(tmp_path / "site", site() | {"part.html": "<p>A fragment</p>", "about": html(SOURDOUGH)})
    (tmp_path / "wide.html").write_text(html(SOURDOUGH), encoding="utf-16")
    write(tmp_path, {"pages.jsonl": json.dumps({"url": "https://a.example/", "html": html(SOURDOUGH)})})
    write(tmp_path / "texts", {"bread/Sourdough.txt": SUBJECTS[SOURDOUGH]})
    shutil.copytree(CORPUS, tmp_path / "corpus")
    return tmp_path


@pytest.mark.parametrize(
    "arguments",
    [
        *((*command, "site", "-o", "site/0.html") for command in WRITERS),
        *((*command, "pages.jsonl", "-o", "site/../pages.jsonl") for command in WRITERS),
        ("genre", "site", "-o", "site/part.html"),
        ("genre", "site", "-o", "site/about"),
        ("genre", "site", "-o", "wide.html"),
        ("genre", "*.jsonl", "-o", "pages.jsonl"),
        ("genre", "site", "--model", "pages.jsonl", "-o", "pages.jsonl"),
        ("genre", "--train", "texts", "-o", "texts/bread/Sourdough.txt"),
        ("nuggets", "texts", "-o", "texts/bread/Sourdough.txt"),
        ("corpus", "report", "corpus", "-o", "site/0.html"),
        ("corpus", "report", "corpus", "-o", "corpus/manifest.json"),
    ],
    ids=" ".join,
)
def test_no_output_replaces_an_input(cli, inputs, arguments):
    before = files_of(inputs)
    run = cli(*arguments)
    assert (run.status, "the output would replace it" in run.stderr, files_of(inputs)) == (2, True, before)


def test_no_output_replaces_the_file_on_standard_input(inputs):
    before = files_of(inputs)
    with (inputs / "pages.jsonl").open() as pages:
        run = subprocess.run([*COMMAND, "genre", "-", "-o", "pages.jsonl"], stdin=pages, cwd=inputs, check=False)
    assert (run.returncode, files_of(inputs)) == (2, before)


@pytest.mark.parametrize(
    "arguments", [("genre", "site", "-o", "site/genres.txt"), ("corpus", "report", "corpus")], ids=" ".join
)
def test_an_earlier_output_is_replaced(cli, inputs, arguments):
    assert [cli(*arguments).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("place", [(), ("--name", "craft"), ("-o", "craft.profile")], ids=" ".join)
def test_runs_that_train_one_profile_at_once_are_all_kept(cli, tmp_path, place):
    together = threading.Barrier(3, timeout=PATIENCE)

    def answer(request):
        together.wait()
        canonical = f'<link rel="canonical" href="https://craft.example{request.path}">'
        return html(f"{SOURDOUGH} {request.path}", head=canonical)

    with serve({f"/{number}": answer for number in range(3)}) as server:
        runs = [
            subprocess.Popen([*COMMAND, "train", server.url + path, *place], cwd=tmp_path) for path in server.routes
        ]
        assert [run.wait(PATIENCE) for run in runs] == [0, 0, 0]
        server.routes["/0"] = html(f"{SOURDOUGH} /0", head='<link rel="canonical" href="https://craft.example/0">')
        assert ": 3 pages of" in cli("train", f"{server.url}/0", *place).stdout
    assert list(tmp_path.glob(".*")) == []


@pytest.mark.parametrize("kept", [slice(-100), slice(0)], ids=["cut short", "emptied"])
def test_a_damaged_profile_stops_only_its_own_site(cli, tmp_path, kept):
    write(tmp_path / "craft", site())
    write(tmp_path / "other", {"a.html": html(SOURDOUGH)})
    cli("train", "craft")
    (stored,) = list_profiles()
    stored.path.write_bytes(stored.path.read_bytes()[kept])
    assert [cli(command, "other").status for command in ("analyse", "keywords", "train")] == [0, 0, 0]
    own = cli("analyse", "craft/0.html")
    assert own.status == 2 and "craft.profile: this is damaged" in own.stderr
    assert cli("train", "craft", "--replace").status == 0
    assert "Used the profile craft" in cli("analyse", "craft/0.html").stderr


def test_a_damaged_profile_is_not_taken_for_that_of_a_folder_with_the_same_name(cli, tmp_path):
    write(tmp_path / "one/public", site())
    write(tmp_path / "two/public", {"a.html": html(SOURDOUGH)})
    cli("train", "one/public")
    (stored,) = list_profiles()
    stored.path.write_bytes(stored.path.read_bytes()[:-100])
    assert cli("analyse", "two/public").status == 0
    assert cli("train", "two/public").stdout.startswith("public-2:")


@contextmanager
def writing_a_report(folder):
    """A run that has begun report.html, and waits for its page until the event is set."""
    reached, released = threading.Event(), threading.Event()

    def answer(_):
        reached.set()
        released.wait(PATIENCE)
        return html(SOURDOUGH)

    with (
        serve({"/": answer}) as server,
        subprocess.Popen([*COMMAND, "analyse", server.url, "-o", "report.html"], cwd=folder) as process,
    ):
        try:
            assert reached.wait(PATIENCE)
            yield process, released
        finally:
            released.set()


def test_the_drafts_of_a_killed_run_are_cleared_by_the_next_and_those_of_a_living_one_are_not(cli, inputs):
    with writing_a_report(inputs) as (process, _):
        process.kill()
    assert list(inputs.glob(".*.part"))
    write(inputs, {".genres.txt.4242.part": "From release 0.1", ".film.part": "Another program's"})
    with writing_a_report(inputs) as (process, released):
        assert cli("genre", "site", "-o", "genres.txt").status == 0
        released.set()
        assert process.wait(PATIENCE) == 0
    assert [path.name for path in inputs.glob(".*")] == [".film.part"]
    assert (inputs / "report.html").is_file()


def test_an_export_fills_the_folder_that_is_there(cli, inputs):
    (inputs / "disk" / "lost+found").mkdir(parents=True)
    write(inputs / "disk", {".aboutness-0123.part/left.txt": "By a killed export"})
    before = (inputs / "disk").stat().st_ino
    assert cli("corpus", "export", "../corpus", "--format", "manifest", "-o", ".", cwd=inputs / "disk").status == 0
    assert sorted(path.name for path in (inputs / "disk").iterdir()) == ["lost+found", "manifest.json"]
    assert (inputs / "disk").stat().st_ino == before


@pytest.mark.parametrize(
    ("mount", "arguments", "written"),
    [
        (
            "mkdir out && mount -t tmpfs none out",
            ["corpus", "export", "corpus", "--format", "huggingface"],
            "out/README.md",
        ),
        ("touch out real && mount --bind real out", ["genre", "site"], "real"),
    ],
    ids=["folder", "file"],
)
def test_output_goes_onto_a_mount_point(inputs, mount, arguments, written):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        pytest.skip("this system gives a test no mounts of its own")
    script = f'{mount} || exit 77; "$@" -o out && test -s {written}'
    run = subprocess.run(["unshare", "-rm", "sh", "-c", script, "sh", *COMMAND, *arguments], cwd=inputs, check=False)
    if run.returncode == 77:
        pytest.skip("this system gives a test no mounts of its own")
    assert run.returncode == 0
