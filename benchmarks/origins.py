"""Measures origins and `fix` on real projects, whose own generators are the judges. The projects are left as they are.

A copy is built with a mark at the end of each source, which tells what each page was made from. Another is built
and audited. Then `fix` gives each of its pages a new title, and a last build shows whether the page got it.

data/origins.toml lists the projects. Fetch them into one folder with `apt-get source`. Put Debian's generators first on
the PATH, with the themes and plugins that they ask for. A build runs the project's code, so use an offline container.
"""

import argparse
import re
import shutil
import subprocess
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aboutness import Origin, Settings, TitleResult, Workers, analyse, plan_fixes

PROJECTS = Path(__file__).parent / "data" / "origins.toml"
SOURCES = (".md", ".markdown", ".rst", ".inc")
_MARK = re.compile(r"sourcemark(\d+)x")


@contextmanager
def copy_of(project: Path) -> Iterator[None]:
    with TemporaryDirectory() as folder, chdir(shutil.copytree(project, Path(folder, "project"), symlinks=True)):
        yield


def built(command: str, output: Path) -> dict[str, TitleResult]:
    shutil.rmtree(output, ignore_errors=True)
    build = subprocess.run(command, shell=True, check=False, capture_output=True, text=True, errors="replace")
    if build.returncode:
        raise SystemExit(f"{build.stdout}{build.stderr}This build failed: {command}")
    # A source with no layout gives a fragment, which needs no title.
    return {page.path: page for page in analyse(output, workers=Workers(1)) if page.verdict != "inapplicable"}


def true_sources(command: str, output: Path) -> dict[str, set[str]]:
    """For each page that was made from a source: that file, and those that it includes."""
    # A link and its file both end with both their marks.
    files = [file for file in sorted(Path().rglob("*")) if _is_source(file)]
    for number, file in enumerate(files):
        with file.open("a") as stream:
            stream.write(f"\n\nsourcemark{number}x\n")
    pages = built(command, output)
    marks = {path: set(_MARK.findall(Path(page.source).read_text(errors="replace"))) for path, page in pages.items()}
    showing = defaultdict(list)
    for path, numbers in marks.items():
        for number in numbers:
            showing[number].append(path)
    # A list may repeat the text of its pages.
    own = {min(paths, key=lambda path: len(marks[path])) for paths in showing.values()}
    return {path: {files[int(number)].as_posix() for number in marks[path]} for path in sorted(own)}


def _is_source(file: Path) -> bool:
    if file.suffix not in (*SOURCES, ".html") or not (file.is_file() and file.resolve().is_relative_to(Path.cwd())):
        return False
    return file.suffix in SOURCES or file.read_bytes().startswith(b"---")


def is_right(origin: Origin, sources: set[str], title: str) -> bool:
    """In the generator's settings, the line must name the page's source or hold its title."""
    if origin.file in sources or origin.file.endswith((*SOURCES, ".html")):
        return origin.file in sources
    line = Path(origin.file).read_text().splitlines()[origin.line - 1]
    return any(Path(source).name in line for source in sources) or title in line


def measure(project: Path, command: str, output: Path) -> Iterator[tuple[str, str]]:
    """Each outcome, with its page."""
    with copy_of(project):
        sources = true_sources(command, output)
    with copy_of(project):
        pages = built(command, output)
        for path, page in pages.items():
            if path in sources:
                right = page.origin and is_right(page.origin, sources[path], page.title or "")
                yield "right origin" if right else "wrong origin" if page.origin else "no origin", path
            elif page.origin:
                yield "origin of an unmarked page", f"{path} {page.origin.file}:{page.origin.line}"
        titles = {path: f"Rock & roll: the “{number}” tour" for number, path in enumerate(sources)}
        fixes = plan_fixes(output, Settings(), titles=titles, workers=Workers(1)).write()
        yield from (("refused", f"{source}: {reason}") for source, reason in fixes.refusals)
        paths = {page.source: path for path, page in pages.items()}
        pages = built(command, output)
        for path in (paths[edit.source] for edit in fixes.edits):
            title = pages[path].title or "" if path in pages else ""
            yield "retitled" if titles[path] in title else "not retitled", f"{path} {title}"


def source_folder(folder: Path, package: str) -> Path:
    for found in sorted(folder.glob(f"{package}-[0-9]*/")):
        return found
    raise SystemExit(f"{folder} lacks {package}. Run `apt-get source {package}` there.")


def main() -> None:
    generators = tomllib.loads(PROJECTS.read_text())
    parser = argparse.ArgumentParser(prog="python -m benchmarks.origins", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the source packages are unpacked")
    parser.add_argument("--generators", nargs="+", choices=generators, default=generators)
    options = parser.parse_args()
    for generator in options.generators:
        counts = Counter()
        for package, site in generators[generator].items():
            for outcome, page in measure(source_folder(options.folder, package), site["build"], Path(site["output"])):
                counts[outcome] += 1
                if outcome not in ("right origin", "retitled"):
                    print(f"  {package}: {outcome}: {page}")
        print(generator, dict(counts))


if __name__ == "__main__":
    main()
