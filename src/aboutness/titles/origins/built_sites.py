"""The folder that a site was built into, and which projects built it."""

import os
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.page import Document, ObstacleKind, Page, read_page
from aboutness.titles.origins.generators import OTHER
from aboutness.titles.origins.repository import Repository, listing, read_bytes
from aboutness.titles.origins.routes import HTML, LANGUAGE, Route, letters, page_route

if TYPE_CHECKING:
    from aboutness.titles.origins.projects import Project, SourceFile

# A page is built from a source if it shows this share of its phrases. The rest may be comments or options.
LEAST_SHOWN = 0.5
SOURCES_SAMPLED = 20
TEXTS_COMPARED = 3
# In bytes. A larger file is taken for a page without being read.
LONGEST_REDIRECT = 2000

_BUILD_FILES = ("objects.inv", "searchindex.js", "sitemap.xml.gz")
TOP_FILES = (*_BUILD_FILES, "sitemap.xml", "404.html")
_BUILD_FOLDERS = ("_site", "_build")


class BuiltSite:
    """A folder of pages, with the projects that may have built them. It has none if the pages are hand-written."""

    def __init__(self, top: Path, projects: list["Project"], repository: Repository) -> None:
        self.top, self.projects, self.repository = top, projects, repository
        self._children = cache(_by_step)
        self._tops = cache(self._find_tops)
        self.page_at = cache(self._find_page)

    @cached_property
    def builders(self) -> list["Project"]:
        """The projects that are known to build into it."""
        return [each for each in self.projects if each.builds_into(self.top) or self._has_pages_of(each)]

    @cached_property
    def seems_built(self) -> bool:
        return (
            self.repository.ignores(self.top, is_folder=True)
            or not {self.top.name, self.top.parent.name}.isdisjoint(_BUILD_FOLDERS)
            or has_any(self.top, (*_BUILD_FILES, "index.xml"))
        )

    def routes(self, file: Path) -> list[Route]:
        """The page's route from the site's top, then from each inner site: fr/a.html gives (fr, a) and then (a)."""
        steps = file.parts
        return [page_route("/".join(steps[depth:])) for depth in self._tops(file.parent)]

    def _find_tops(self, folder: Path) -> tuple[int, ...]:
        """How many steps of the folder's path lead to the site's top, and to that of each inner site."""
        if len(folder.parts) <= len(self.top.parts):
            return (len(folder.parts),) * (folder == self.top)
        is_top = LANGUAGE.fullmatch(folder.name) or has_any(folder, TOP_FILES)
        return self._tops(folder.parent) + (len(folder.parts),) * bool(is_top)

    def _find_page(self, route: Route) -> Path | None:
        """The page at a route. A redirect that a moved page left behind does not count."""
        paths = [self.top]
        for step in route:
            paths = [child for path in paths for child in self._children(path).get(step, ())]
        pages = (path if path.suffix in HTML else path / "index.html" for path in paths)
        return next((page for page in pages if _is_page(page)), None)

    def _has_pages_of(self, project: "Project") -> bool:
        """Whether most of a sample of its sources have a page here, and their text is on it."""
        is_source = any(self.top.is_relative_to(folder) for folder, _ in project.content if folder != project.folder)
        if project.generator is OTHER or is_source:
            return False
        sources = [source for source in project.sources if not source.path.endswith((*HTML, ".txt"))]
        sample = sources[:: len(sources) // SOURCES_SAMPLED or 1]
        built = [
            (each, page) for each in sample if (page := next(filter(None, map(self.page_at, each.routes())), None))
        ]
        # Any two sites have a home page in common.
        if len(built) < 2 or 2 * len(built) < len(sample):
            return False
        shares = (_share_shown(source, page) for source, page in built)
        compared = list(islice((share for share in shares if share is not None), TEXTS_COMPARED))
        return not compared or max(compared) >= LEAST_SHOWN


def has_any(folder: Path, names: tuple[str, ...]) -> bool:
    return any(os.path.lexists(f"{folder}/{name}") for name in names)


def _by_step(folder: Path) -> dict[str, list[Path]]:
    steps: dict[str, list[Path]] = {}
    for entry in listing(folder):
        steps.setdefault(letters(entry.name.removesuffix(".html")), []).append(Path(entry))
    return steps


def _is_page(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    obstacle = _read(path).obstacle if path.stat().st_size <= LONGEST_REDIRECT else None
    return not obstacle or obstacle.kind is not ObstacleKind.REDIRECT


def _share_shown(source: "SourceFile", page: Path) -> float | None:
    text = source.read()
    return text.share_shown(letters(_read(page).visible_text)) if text else None


def _read(path: Path) -> Page:
    return read_page(Document(str(path), html=read_bytes(path)))
