"""The commands that train the models and give the manual's figures, as someone without the data sets meets them."""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from aboutness import Document, read_page
from aboutness.cli import COMMANDS
from benchmarks.commands import JOBS
from benchmarks.inputs.faults import Planter, markup
from training.__main__ import STEPS

PROJECT = Path(__file__).parent.parent
# Each command that reads a data set, with the least arguments that it takes.
NEED_DATA = [
    *(f"training {step}" for step, sets in STEPS.items() if sets),
    "training",
    "training.support",
    "training.genres.held_out models",
    "training.nuggets.held_out evaluate nuggets hmds",
    "benchmarks.commands",
    "benchmarks.commands --site examples/site --jobs build",
    "benchmarks.dumps python",
    "benchmarks.planted",
    *(f"benchmarks.samples {output}" for output in ("suggestions", "keywords", "evidence")),
    "benchmarks.sources",
    "benchmarks.speed python",
    "benchmarks.standards",
    "benchmarks.titles owner-fixes",
]
NEED_NONE = {"benchmarks.cost", "benchmarks.origins", "benchmarks.peers", "benchmarks.reports", "benchmarks.reworded"}
NEEDS_MODELS = "training.titles.held_out"


@pytest.fixture
def run(tmp_path):
    """With an empty data folder, and nothing unpacked or trained by an earlier run."""

    def run(command):
        environment = os.environ | {"ABOUTNESS_TRAINING_DATA": str(tmp_path), "TMPDIR": str(tmp_path)}
        arguments = [sys.executable, "-m", *command.split()]
        return subprocess.run(arguments, cwd=PROJECT, env=environment, capture_output=True, text=True, timeout=300)

    return run


def described_sets():
    text = (PROJECT / "docs" / "models.md").read_text(encoding="utf-8").partition("## Data sets")[2]
    return set(re.findall(r"`([\w-]+)`", " ".join(re.findall(r"^\|(.+?)\|", text, re.M))))


@pytest.mark.parametrize("command", NEED_DATA)
def test_a_missing_data_set_is_named_in_one_line(run, command):
    done = run(command)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert re.search("lacks the data set '(.+)'", line)[1] in described_sets()


def test_missing_held_out_models_are_named_in_one_line(run):
    [line] = run(f"{NEEDS_MODELS} 0 analyse examples/site").stderr.splitlines()
    assert "python -m training titles" in line


def test_a_missing_source_package_is_named_in_one_line(run):
    [line] = run("benchmarks.origins examples").stderr.splitlines()
    assert "apt-get source" in line


def test_no_command_is_left_out_above():
    files = [file for folder in ("benchmarks", "training") for file in (PROJECT / folder).rglob("*.py")]
    commands = [file for file in files if 'if __name__ == "__main__"' in file.read_text(encoding="utf-8")]
    names = {".".join(file.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__main__") for file in commands}
    assert names == {command.split()[0] for command in NEED_DATA} | NEED_NONE | {NEEDS_MODELS}


def test_the_manual_describes_each_set_that_training_reads():
    assert {name for sets in STEPS.values() for name in sets.split()} <= described_sets()


def test_every_command_is_timed():
    assert {job.arguments.split()[0] for job in JOBS.values()} == set(COMMANDS)


def test_a_folder_can_be_timed_without_any_data_set(run):
    done = run("benchmarks.commands --site examples/site --pages 3 --jobs analyse")
    rows = [line.split() for line in done.stdout.splitlines()[1:]]
    assert [row[:3] for row in rows] == [["analyse", "command", "3"], ["analyse", "api", "3"]]


def made_page(number):
    name = "".join("bdfgklmnpr"[int(digit)] + "o" for digit in f"{number:02}")
    title = f"{name}berry {name}seed"
    head = f"<!doctype html><html lang=en><title>{title} | Farm</title><meta name=description content='{title}'>"
    text = f"The {name}berry grows well in the shade, and each {name}seed is sown in the spring. " * 8
    return read_page(Document(f"{number}.html", html=f"{head}<h1>{title}</h1><b>{title}</b><p>{text}".encode()))


def test_planted_titles_are_wrong_and_no_shortcut_shows_them():
    cases = Planter([made_page(number) for number in range(48)], one_site=True).cases(random.Random(0))
    assert {case.kind for case in cases} == {"fair", "unrelated", "sibling", "subject"}
    assert len({case.title for case in cases}) == len(cases)
    for case in cases:
        intact, headless = (read_page(Document("", html=markup(case, headless=flag))) for flag in (False, True))
        assert (case.title == case.page.title) == (case.kind == "fair")
        assert intact.title == headless.title == case.title
        assert headless.document.html.count(case.page.headings[0].text.encode()) == (case.kind == "fair")
        assert intact.headings and not headless.headings
