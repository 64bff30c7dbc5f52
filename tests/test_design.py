"""The shape of the package: which way imports point, and what a command loads."""

import ast
import subprocess
import sys
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import aboutness
from aboutness.cli import COMMANDS

PACKAGE = Path(aboutness.__file__).parent
# A layer may import itself, those after it and the modules at the top of the package.
LAYERS = [{"cli"}, {"titles", "corpus"}, {"genre"}, {"sources"}, {"page"}, {"language"}]
HEAVY = {"aiohttp", "distributed", "fastwarc", "numpy", "playwright", "scipy", "sklearn", "spacy", "tantivy", "tqdm"}


def imports(path):
    """Each dotted name that a module imports, in a function or for type checking too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (f"{prefix}{alias.name}" for alias in node.names)


def own_imports(package):
    """Pairs of modules, each as its path in the package without the suffix."""
    modules = {path.relative_to(package).with_suffix("").parts: path for path in package.rglob("*.py")}
    for module, path in modules.items():
        for top, *name in (dotted.split(".") for dotted in imports(path)):
            tried = (tuple(one) for parts in (name, name[:-1]) for one in (parts, [*parts, "__init__"]))
            if top == package.name and (target := next(filter(modules.__contains__, tried), None)):
                yield module, target


def cycles(package):
    """In each folder, the modules and subfolders that import each other, however indirectly."""
    graphs = defaultdict(TopologicalSorter)
    for module, target in own_imports(package):
        if module != target:
            level = next(n for n, (ours, theirs) in enumerate(zip(module, target, strict=False)) if ours != theirs)
            graphs[module[:level]].add(module[level], target[level])
    for folder, graph in graphs.items():
        try:
            graph.prepare()
        except CycleError as error:
            yield "/".join(folder), set(error.args[1])


def test_imports_point_down():
    depth = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    upward = [
        f"{'.'.join(module)} imports {target}"
        for module, (target, *_) in own_imports(PACKAGE)
        if (own := module[0]) not in ("__init__", "__main__", target)
        if target in depth and depth[target] <= depth.get(own, len(LAYERS))
    ]
    assert upward == []


def test_no_modules_or_folders_import_each_other():
    assert list(cycles(PACKAGE)) == []


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"a/x": "def f(): from p.a.y import g", "a/y": "if False: import p.a.x"}, ("a", {"x", "y"})),
        ({"a/x": "from p.b import y", "a/z": "", "b/y": "", "b/w": "from p.a.z import g"}, ("", {"a", "b"})),
    ],
    ids=["modules", "folders"],
)
def test_a_cycle_is_found(tmp_path, files, found):
    for name, code in files.items():
        (path := tmp_path / "p" / f"{name}.py").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code)
    assert list(cycles(tmp_path / "p")) == [found]


def test_only_page_knows_the_html_parser():
    """The library's `detect` module, which works on plain text, is not its parser."""
    users = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        for name in imports(path)
        if name.startswith("turbohtml") and not name.startswith("turbohtml.detect")
    }
    assert users == {"page"}


def test_a_class_name_means_one_thing():
    trees = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1] == []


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
