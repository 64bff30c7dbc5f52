"""The manual says what the product does."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from spacy_pipelines import english, pipelines  # noqa: F401

from aboutness.titles.rules import RULES

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    return tmp_path


@pytest.mark.usefixtures("english")
def test_the_readmes_commands_run(cli, checkout):
    commands = re.findall(r"aboutness (.+)", "".join(blocks(PAGES[0], "sh")))
    runs = [cli(*shlex.split(command)) for command in commands]
    assert [run.status for run in runs] == [1, 1, 0, 0, 0, 0, 0]
    assert all((checkout / name).stat().st_size for name in ("report.html", "titles.csv", "corpus/report.html"))
    # The sample is true but for its score, and where it is cut short.
    [sample] = blocks(PAGES[0], "text")
    for line in sample.splitlines():
        assert re.split(r"  score | \.\.\.", line)[0] in runs[0].stdout.replace("\\", "/")


@pytest.mark.parametrize(("page", "printed"), [("README.md", "bees.html"), ("docs/api.md", "Pruning pear trees")])
def test_the_python_examples_run(checkout, page, printed):
    [code] = blocks(PROJECT / page, "python")
    done = subprocess.run([sys.executable, "-c", code], cwd=checkout, capture_output=True, text=True, check=True)
    assert printed in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (name or page.name), anchor) for name, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in targets if anchor and anchor not in anchors(path)] == []


def test_every_extra_is_listed():
    extras = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    rows = re.findall(r"^\| `(\w+)` \|", (PROJECT / "docs" / "install.md").read_text(encoding="utf-8"), re.M)
    assert rows == list(extras)


def test_every_rule_is_listed_with_its_severity():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\w+) \|", (PROJECT / "docs" / "rules.md").read_text(encoding="utf-8"), re.M)
    assert dict(rows) == {name: rule.severity for name, rule in RULES.items()}
