"""The folder that a page was built into, and the projects around it."""

import os
import re
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aboutness.page import Document, ObstacleKind, Page, read_page
from aboutness.titles.origins.documents import HTML, LEAST_SHOWN, read_bytes
from aboutness.titles.origins.generators import OTHER, SPHINX, configs_in
from aboutness.titles.origins.projects import Project, SourceFile
from aboutness.titles.origins.repository import Repository, is_repository_root, is_within, listing
from aboutness.titles.origins.routes import LANGUAGE, Route, letters, page_route

SOURCES_SAMPLED = 20
TEXTS_COMPARED = 3
DEEPEST_PROJECT = 3
LONGEST_REDIRECT = 2000

_DOCS_FOLDER = re.compile(r"docs?|documentation|source|src|(web)?site|www", re.IGNORECASE)
_BUILD_FILES = ("objects.inv", "searchindex.js", "sitemap.xml.gz")
_TOP_FILES = (*_BUILD_FILES, "sitemap.xml", "404.html")
_BUILD_FOLDERS = ("_site", "_build")


class BuiltSite:
    """A folder of pages, whether or not it turns out that anything built them."""

    def __init__(self, top: Path, projects: list[Project], repository: Repository) -> None:
        self.top, self.projects, self.repository = top, projects, repository
        self._children = cache(_by_step)
        self._tops = cache(self._find_tops)
        self.page_at = cache(self._find_page)

    @cached_property
    def builders(self) -> list[Project]:
        """The projects that are known to build into it."""
        return [each for each in self.projects if each.builds_into(self.top) or self._has_pages_of(each)]

    @cached_property
    def seems_built(self) -> bool:
        return (
            self.repository.ignores(self.top, is_folder=True)
            or not {self.top.name, self.top.parent.name}.isdisjoint(_BUILD_FOLDERS)
            or _has_any(self.top, (*_BUILD_FILES, "index.xml"))
        )

    def routes(self, file: Path) -> list[Route]:
        """From the top, then from each site within it, such as that of a language or a version."""
        steps = file.parts
        return [page_route("/".join(steps[depth:])) for depth in self._tops(file.parent)]

    def _find_tops(self, folder: Path) -> tuple[int, ...]:
        """The depth of each."""
        if len(folder.parts) <= len(self.top.parts):
            return (len(folder.parts),) * (folder == self.top)
        is_top = LANGUAGE.fullmatch(folder.name) or _has_any(folder, _TOP_FILES)
        return self._tops(folder.parent) + (len(folder.parts),) * bool(is_top)

    def _find_page(self, route: Route) -> Path | None:
        """The stub that a moved page leaves is not one."""
        paths = [self.top]
        for step in route:
            paths = [child for path in paths for child in self._children(path).get(step, ())]
        pages = (path if path.suffix in HTML else path / "index.html" for path in paths)
        return next((page for page in pages if _is_page(page)), None)

    def _has_pages_of(self, project: Project) -> bool:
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


class _Level(NamedTuple):
    folder: Path
    projects: tuple[Project, ...]
    repository: Repository


class Surroundings:
    """Looks for projects only in the folders above a page and in the working folder, and a little way into those."""

    def __init__(self, here: Path) -> None:
        self._here = here
        self._root_of = cache(self._find_root)
        self._repository = cache(Repository)
        self._projects_at = cache(self._find_projects_at)
        self._projects_under = cache(self._find_projects_under)
        self._levels = cache(self._find_levels)
        self._site = cache(self._make_site)
        self._built_from_here = cache(self._find_built_from_here)
        self._site_of = cache(self._find_site)
        self._resolved = cache(self._resolve)
        self.place_of = cache(self._find_place)

    def _find_place(self, folder: str, depth: int) -> tuple[Path, BuiltSite]:
        """The real path of a folder of pages, and their site. The user named the folder `depth` levels above it."""
        real, audited = map(self._resolved, (folder, os.path.normpath(folder + "/.." * depth)))
        return real, self._site_of(real, audited if is_within(real, audited) else real)

    def _resolve(self, folder: str) -> Path:
        """As `realpath`, which would look at every folder above this one again."""
        above, name = os.path.split(folder)
        if name in ("", os.pardir) or os.path.islink(folder):  # noqa: PTH114 (never raises)
            return Path(os.path.realpath(folder))
        return self._resolved(above) / name

    def _find_root(self, folder: Path) -> Path | None:
        if is_repository_root(folder):
            return folder
        return self._root_of(folder.parent) if folder.name else None

    def _find_site(self, folder: Path, audited: Path) -> BuiltSite:
        """The site of a folder's pages. `audited` is the folder that the user named, which is this one or above it."""
        parent = folder.parent
        if folder != audited:
            above = self._site_of(parent, audited)
            if above.builders and is_within(folder, above.top):
                return above
        root = self._root_of(audited) or self._root_of(folder)
        sites = []
        for level, projects, repository in self._levels(parent, audited, root) if folder.name else ():
            for top in _tops(folder, level, projects, audited):
                sites.append(self._site(top, projects, repository))
                if sites[-1].builders:
                    return sites[-1]
        if not root and (site := self._built_from_here(audited)).builders:
            return site
        return sites[0] if sites else self._site(audited, (), self._repository(root))

    def _find_levels(self, folder: Path, audited: Path, root: Path | None) -> tuple[_Level, ...]:
        """The folders that have projects, from this one up to the repository's root."""
        if root and not is_within(folder, root):
            return ()
        # A checkout may sit in the ignored part of another, as in a home folder that is under Git.
        is_outside = self._repository(root).ignores(folder, is_folder=True)
        repository = self._repository(None if is_outside else root)
        projects = self._projects_at(folder, repository)
        if is_within(audited, folder):
            projects += self._projects_under(folder, repository)
        above = self._levels(folder.parent, audited, root) if folder.name else ()
        return (_Level(folder, projects, repository), *above) if projects else above

    def _find_built_from_here(self, top: Path) -> BuiltSite:
        """A project may build into a folder far from itself, such as a temporary one."""
        repository = self._repository(self._root_of(self._here))
        projects = self._projects_at(self._here, repository) + self._projects_under(self._here, repository)
        return self._site(top, projects, repository)

    def _make_site(self, top: Path, projects: tuple[Project, ...], repository: Repository) -> BuiltSite:
        site = BuiltSite(top, list(projects), repository)
        if repository.root and not site.builders and site.seems_built:
            site.projects.append(Project(repository.root, OTHER, [], repository))
        return site

    def _find_projects_at(self, folder: Path, repository: Repository) -> tuple[Project, ...]:
        projects = (Project(folder, generator, configs, repository) for generator, configs in configs_in(folder))
        return tuple(project for project in projects if project.content)

    def _find_projects_under(self, folder: Path, repository: Repository, depth: int = 1) -> tuple[Project, ...]:
        """Outside a repository, a folder's neighbours need have nothing to do with it."""
        is_open = repository.root is not None and (depth == 1 or _DOCS_FOLDER.fullmatch(folder.name))
        found: tuple[Project, ...] = ()
        for child in repository.subfolders(folder, None if is_open else _DOCS_FOLDER):
            found += self._projects_at(child, repository)
            if depth < DEEPEST_PROJECT:
                found += self._find_projects_under(child, repository, depth + 1)
        return found


def _tops(folder: Path, level: Path, projects: tuple[Project, ...], audited: Path) -> list[Path]:
    """The folders above a page that may be the top of its site, outermost first. None holds a project."""
    inside = [each for each in reversed((folder, *folder.parents)) if level in each.parents]
    inside = [each for each in inside if not any(project.folder.is_relative_to(each) for project in projects)]
    # Sphinx builds one folder further down, and always leaves its own files there.
    outputs = [project.builds_into for project in projects if project.generator is not SPHINX]
    marked = [each for each in inside if _has_any(each, _TOP_FILES) or any(into(each) for into in outputs)]
    with_home = [each for each in inside if _has_any(each, ("index.html",))][:1]
    return sorted({*marked, *with_home}) or [audited if level in audited.parents else next(iter(inside), folder)]


def _has_any(folder: Path, names: tuple[str, ...]) -> bool:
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


def _share_shown(source: SourceFile, page: Path) -> float | None:
    text = source.read()
    return text.share_shown(letters(_read(page).visible_text)) if text else None


def _read(path: Path) -> Page:
    return read_page(Document(str(path), html=read_bytes(path)))
