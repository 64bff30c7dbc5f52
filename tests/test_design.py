"""The shape of the package: which way imports point, and what a command loads."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import aboutness
from aboutness.cli import COMMANDS

PACKAGE = Path(aboutness.__file__).parent
# A layer may import itself, those after it and the modules at the top of the package.
LAYERS = [{"cli"}, {"titles", "corpus"}, {"genre"}, {"sources"}, {"page"}, {"language"}]
HEAVY = {"aiohttp", "distributed", "fastwarc", "numpy", "playwright", "rich", "scipy", "sklearn", "spacy", "tantivy"}


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [f"{prefix}{alias.name}".split(".") for alias in node.names]
            yield from (name[1] for name in names if name[0] == "aboutness" and len(name) > 1)


def test_imports_point_down():
    depth = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    upward = [
        f"{path.relative_to(PACKAGE)} imports {target}"
        for path in PACKAGE.rglob("*.py")
        if (own := path.relative_to(PACKAGE).parts[0]) not in ("__init__.py", "__main__.py")
        for target in imported_layers(path)
        if target != own and target in depth and depth[target] <= depth.get(own, len(LAYERS))
    ]
    assert upward == []


def heavy_imports(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "aboutness", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return HEAVY & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=" ".join)
def test_help_imports_nothing_heavy(command):
    assert heavy_imports(*command, "--help") == set()


def test_auditing_a_file_imports_only_numpy():
    assert heavy_imports("analyse", Path(__file__).parent.parent / "examples" / "site" / "history.html") == {"numpy"}


@pytest.mark.parametrize("name", aboutness.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(aboutness, name) is not None
    assert f"`{name}" in (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
