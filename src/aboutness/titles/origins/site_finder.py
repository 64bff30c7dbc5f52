"""Finds the site that a folder of pages belongs to, and the projects that may have built it."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aboutness.titles.origins.built_sites import TOP_FILES, BuiltSite, has_any
from aboutness.titles.origins.generators import OTHER, SPHINX, Generator, configs_in
from aboutness.titles.origins.repository import Repository, is_repository_root, is_within

if TYPE_CHECKING:
    from aboutness.titles.origins.projects import Project

# How many levels of subfolders are searched for a project.
DEEPEST_PROJECT = 3

_DOCS_FOLDER = re.compile(r"docs?|documentation|source|src|(web)?site|www", re.IGNORECASE)


class _Level(NamedTuple):
    folder: Path
    projects: tuple[Project, ...]
    repository: Repository


class SiteFinder:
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
            site.projects.append(_project(repository.root, OTHER, [], repository))
        return site

    def _find_projects_at(self, folder: Path, repository: Repository) -> tuple[Project, ...]:
        projects = (_project(folder, generator, configs, repository) for generator, configs in configs_in(folder))
        return tuple(project for project in projects if project.content)

    def _find_projects_under(self, folder: Path, repository: Repository, depth: int = 1) -> tuple[Project, ...]:
        """The projects in a folder's subfolders.

        Outside a repository, only those with names such as docs are searched, since the others may be unrelated.
        """
        searches_all = repository.root is not None and (depth == 1 or _DOCS_FOLDER.fullmatch(folder.name))
        found: tuple[Project, ...] = ()
        for child in repository.subfolders(folder, None if searches_all else _DOCS_FOLDER):
            found += self._projects_at(child, repository)
            if depth < DEEPEST_PROJECT:
                found += self._find_projects_under(child, repository, depth + 1)
        return found


def _tops(folder: Path, level: Path, projects: tuple[Project, ...], audited: Path) -> list[Path]:
    """The folders below `level` that may be the top of this folder's site, outermost first.

    A folder that holds one of the projects is not among them.
    """
    inside = [each for each in reversed((folder, *folder.parents)) if level in each.parents]
    inside = [each for each in inside if not any(project.folder.is_relative_to(each) for project in projects)]
    # Sphinx's site is not _build but a folder in it, which is known by its TOP_FILES.
    outputs = [project.builds_into for project in projects if project.generator is not SPHINX]
    marked = [each for each in inside if has_any(each, TOP_FILES) or any(into(each) for into in outputs)]
    with_home = [each for each in inside if has_any(each, ("index.html",))][:1]
    return sorted({*marked, *with_home}) or [audited if level in audited.parents else next(iter(inside), folder)]


def _project(folder: Path, generator: Generator, configs: list[Path], repository: Repository) -> Project:
    # The readers of sources are slow to import, and many audits find no project.
    from aboutness.titles.origins.projects import Project

    return Project(folder, generator, configs, repository)
