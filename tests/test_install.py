"""What works with no extra, and what is said of the rest. `.ci/run` tries a real install too."""

import ast
import gzip
import json
import os
import re
import select
import shlex
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
from platformdirs import user_data_path
from spacy_pipelines import english, pipelines  # noqa: F401

import aboutness
from aboutness.cli import COMMANDS
from aboutness.extras import LIBRARIES
from aboutness.storage import data_folder

PROJECT = Path(__file__).parent.parent
SITE = PROJECT / "examples" / "site"
TOPICS = PROJECT / "examples" / "corpus" / "topics.jsonl"
DECLARED = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OPTIONAL = {library for libraries in LIBRARIES.values() for library in libraries}


def distributions(requirements):
    """The names in a list of requirements, and in those of our extras that it names."""
    found = set()
    for requirement in requirements:
        name, extras = re.match(r"([\w.-]+)(?:\[(.+)\])?", requirement).groups()
        if name == "aboutness":
            found.update(*(distributions(DECLARED["optional-dependencies"][extra]) for extra in extras.split(",")))
        else:
            found.add(name.lower().replace("_", "-"))
    return found


@pytest.fixture(scope="module")
def providers():
    """For each importable name, the distributions that it comes from."""
    return {module: distributions(names) for module, names in packages_distributions().items() if module != "aboutness"}


@pytest.fixture
def light(tmp_path_factory, monkeypatch):
    """Hides the extras' libraries from every Python that the test starts, workers included."""
    folder = tmp_path_factory.mktemp("light")
    (folder / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({OPTIONAL}))")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_imported_library_is_declared_in_the_core_or_guarded(providers):
    imported = set()
    for path in (PROJECT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                imported.update(name.partition(".")[0] for name in names)
    core = distributions(DECLARED["dependencies"])
    unguarded = imported - sys.stdlib_module_names - OPTIONAL - {"aboutness"}
    assert {module for module in unguarded if not providers.get(module, set()) & core} == set()


@pytest.mark.parametrize("extra", LIBRARIES)
def test_an_extra_installs_the_libraries_that_are_looked_for(extra, providers):
    # The tests run without torch and its like, which go by their own names.
    found = (providers.get(module, {module}) for module in LIBRARIES[extra])
    assert set().union(*found) == distributions([f"aboutness[{extra}]"])


def test_all_holds_every_extra_that_needs_no_torch():
    extras = DECLARED["optional-dependencies"].keys() - {"all", "dev"}
    each = [distributions([f"aboutness[{extra}]"]) for extra in extras]
    assert distributions(["aboutness[all]"]) == set().union(*(names for names in each if "torch" not in names))


@pytest.mark.usefixtures("light")
def test_every_report_is_written_with_no_extra(cli, tmp_path):
    texts = {
        "zh": "蜜蜂在春天采集花蜜。",
        "ja": "ミツバチは春に蜜を集めます。",
        "th": "ผึ้งเก็บน้ำหวานในฤดูใบไม้ผลิ",
        "en": "Caf\xc3\xa9",
    }
    rows = [{"url": f"https://example.org/{code}", "title": text, "text": f"# {text}"} for code, text in texts.items()]
    (tmp_path / "pages.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    reports = [f"report.{kind}" for kind in ("txt", "jsonl", "csv", "html", "sarif", "earl")]
    run = cli("analyse", SITE, "pages.jsonl.gz", "--workers", 2, *(f"--output={name}" for name in reports))
    assert run.status == 1
    assert all((tmp_path / name).stat().st_size for name in reports)
    assert len((tmp_path / "report.jsonl").read_bytes().splitlines()) == len([*SITE.rglob("*.html"), *rows])


@pytest.mark.usefixtures("light")
def test_profiles_genres_and_checks_need_no_extra(cli):
    page = SITE / "history.html"
    commands = [
        ["train", SITE],
        ["profiles"],
        ["analyse", page, "--method", "paper"],
        ["keywords", page, "--ranker", "witbrock-mittal"],
        ["evaluate", "titles", SITE],
        ["genre", SITE],
        ["corpus", "check", TOPICS.with_name("answers.jsonl")],
    ]
    assert [cli(*command).status for command in commands] == [0] * len(commands)


@pytest.mark.usefixtures("light")
@pytest.mark.parametrize("command", [*COMMANDS, "corpus build", "evaluate genres", "evaluate nuggets"])
def test_help_needs_no_extra(cli, command):
    run = cli(*command.split(), "--help")
    assert run.status == 0 and run.stdout.startswith(f"usage: aboutness {command}")


@pytest.mark.usefixtures("light")
@pytest.mark.parametrize(
    ("extra", "command"),
    [
        ("corpus", ["nuggets", TOPICS]),
        ("corpus", ["index", SITE, "-o", "index"]),
        ("corpus", ["corpus", "build", TOPICS, "--search", "index", "-o", "corpus"]),
        ("corpus", ["corpus", "verify", "corpus"]),
        ("corpus", ["evaluate", "nuggets", SITE]),
        ("entailment", ["corpus", "check", TOPICS, "--entailment"]),
        ("genres", ["genre", SITE, "--train", "-o", "model.npz"]),
        ("genres", ["evaluate", "genres", SITE]),
        ("render", ["analyse", SITE, "--render"]),
        ("cluster", ["analyse", SITE, "--scheduler", "nonsense://127.0.0.1"]),
        ("cluster", ["analyse", "memory://pages/"]),
    ],
)
def test_a_missing_extra_gets_one_line_before_any_work(cli, tmp_path, home, extra, command):
    run = cli(*command)
    [line] = run.stderr.splitlines()
    assert (run.status, run.stdout) == (2, "")
    words = shlex.split(line.partition("install it with: ")[2])
    assert sys.executable in words and words[-2:] == ["-e", f"{Path(aboutness.__file__).parents[2]}[{extra}]"]
    assert [*tmp_path.iterdir(), *home.iterdir()] == []


@pytest.mark.usefixtures("light")
def test_every_public_name_can_be_imported_and_listed_with_no_extra():
    code = "from aboutness import *; import aboutness; print(*(name for name in dir(aboutness) if name in globals()))"
    assert set(python(code).split()) >= set(aboutness.__all__)


@pytest.mark.usefixtures("light")
def test_functions_name_their_missing_extra():
    functions = {name: getattr(aboutness, name) for name in aboutness.__all__ if name.islower()}
    needs = {name: "corpus" for name, function in functions.items() if ".corpus." in function.__module__}
    del needs["check_corpus"]
    needs |= {"train_genres": "genres", "evaluate_genres": "genres"}
    code = f"""
import aboutness
for name in {list(needs)}:
    try:
        getattr(aboutness, name)("input", option=True)
    except aboutness.AboutnessError as error:
        print(error)
"""
    assert dict(re.findall(r"^(\w+) needs the '(\w+)' extra", python(code), re.MULTILINE)) == needs


@pytest.mark.usefixtures("light")
def test_a_missing_extra_comes_back_from_a_worker():
    code = """
import aboutness
try:
    list(aboutness.Workers(2).map(aboutness.find_nuggets, [aboutness.Topic("mill", "Mill", "It is a mill.")] * 2))
except aboutness.AboutnessError as error:
    print(error)
"""
    assert python(code).startswith("find_nuggets needs the 'corpus' extra")


@pytest.mark.usefixtures("english")
def test_a_dask_worker_names_the_extra_that_it_lacks(cli):
    from distributed import Client

    cli("index", TOPICS.parent / "pages", "-o", "index")
    with Client(n_workers=1, host="127.0.0.1", dashboard_address=None, set_as_default=False) as client:
        client.run(exec, f"import sys; sys.modules.update(dict.fromkeys({LIBRARIES['corpus']}))")
        run = cli("corpus", "build", TOPICS, "--search", "index", "-o", "out", "--scheduler", client.scheduler.address)
    [line] = run.stderr.splitlines()
    assert run.status == 2 and "each Dask worker needs the 'corpus' extra" in line


@pytest.mark.parametrize("named", ["", str(PROJECT)])
def test_stored_files_are_in_the_systems_usual_folder(monkeypatch, named):
    monkeypatch.delenv("ABOUTNESS_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", named)
    assert data_folder() == user_data_path("aboutness", appauthor=False)


@pytest.mark.parametrize("arguments", ["--version", "--version analyse", "--vers corpus build", "--version --help"])
def test_the_version_is_printed_whatever_follows(cli, arguments):
    run = cli(*arguments.split())
    assert (run.status, run.stdout) == (0, f"aboutness {version('aboutness')}\n")


@pytest.mark.parametrize("options", ["--crawl", "--format jsonl", "--format=jsonl", "-o out.csv", "--", "-"])
def test_an_option_before_the_command_is_a_usage_error(cli, options):
    run = cli(*options.split(), "analyse", SITE)
    assert (run.status, run.stdout) == (2, "")
    assert "error:" in run.stderr and "analyse" in run.stderr


def test_help_before_the_command_lists_the_commands(cli):
    run = cli("--help", "analyse")
    assert run.status == 0 and all(command in run.stdout for command in COMMANDS)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_whole_messages():
    import pty
    import termios

    code = """
from aboutness.cli.printing import progress, tell
with progress("pages") as advance:
    advance(3, 8)
    tell("a message")
"""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        subprocess.run([sys.executable, "-c", code], stderr=stderr, check=True)
        text = b""
        while b"3/8" not in text and select.select([shown], [], [], 5)[0]:
            text += shown.read(4096)
    assert b"\ra message\r\n" in text and b"3/8" in text
