"""From a page to the place where its title was written."""

from __future__ import annotations

import os
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aboutness.page import ObstacleKind, Page
from aboutness.titles.origins.built_sites import BuiltSite
from aboutness.titles.origins.repository import is_within
from aboutness.titles.origins.routes import letters
from aboutness.titles.origins.site_finder import SiteFinder
from aboutness.titles.origins.syntax.slots import Slot, SlotKind
from aboutness.titles.results import Origin
from aboutness.titles.site.template import Template

if TYPE_CHECKING:
    from aboutness.titles.origins.matching import BuiltPage, PossibleSource

_NOT_PAGES = (ObstacleKind.UNREADABLE, ObstacleKind.NOT_HTML, ObstacleKind.REDIRECT)


class WrittenIn(Enum):
    PAGE = auto()
    """The HTML file is the source."""
    BUILD = auto()
    """The page seems to be built, but nothing tells from what."""
    SOURCE = auto()
    """The title is in the page's source, or the source has none and the generator made one up."""
    SETTINGS = auto()
    """The title is the site's name."""
    ELSEWHERE = auto()
    """The page has a source, but shows another title than the one written there."""
    GENERATOR = auto()
    """The page was built by a known project, and from no source of its own."""


class Trace(NamedTuple):
    written_in: WrittenIn
    file: Path
    """The page's own file."""
    site: BuiltSite
    place: tuple[Path, int] | None = None
    """The file and line of the title."""
    source: PossibleSource | None = None
    slot: Slot | None = None
    """The source's title that the page shows."""
    frame: Template | None = None
    """What the template adds to it."""


class Tracer:
    """One for a run. It looks at each folder once, and only when a page needs it."""

    def __init__(self) -> None:
        # A cluster's workers have their own working folders.
        self._here = Path.cwd()
        self._finder: SiteFinder | None = None

    def __getstate__(self) -> dict[str, object]:
        return {"_here": self._here, "_finder": None}

    def origin(self, page: Page) -> Origin | None:
        trace = self.trace(page)
        if not trace or not trace.place:
            return None
        file, line = trace.place
        name = self.name_of(file, trace)
        return Origin(name, line) if name and not trace.site.repository.ignores(file) else None

    def name_of(self, file: Path, trace: Trace) -> str | None:
        """A file's path from the repository's root, or with no repository from the working folder or the project.

        None for a file outside those.
        """
        site = trace.site
        around = (Path(os.path.commonpath([project.folder, site.top])) for project in site.projects)
        tops = [site.repository.root] if site.repository.root else chain([self._here], around)
        return next(("/".join(file.parts[len(top.parts) :]) for top in tops if is_within(file, top)), None)

    def trace(self, page: Page) -> Trace | None:
        """None for what is not a page in a file of this machine."""
        document = page.document
        if document.path is None or document.url or (page.obstacle and page.obstacle.kind in _NOT_PAGES):
            return None
        if not os.path.isfile(named := os.path.join(self._here, document.source)):  # noqa: PTH113, PTH118 (speed)
            return None
        self._finder = self._finder or SiteFinder(self._here)
        folder, name = os.path.split(named)
        real_folder, site = self._finder.place_of(folder, document.path.count("/"))
        file = real_folder / name
        if site.projects:
            from aboutness.titles.origins.matching import BuiltPage

            built = BuiltPage(page, file, site)
            if source := built.source():
                return _in_source(Trace(WrittenIn.ELSEWHERE, file, site, source=source), source, built)
            if site.builders:
                return _generated(Trace(WrittenIn.GENERATOR, file, site), built)
        if site.seems_built or "generator" in page.meta or site.repository.ignores(file):
            return Trace(WrittenIn.BUILD, file, site)
        return Trace(WrittenIn.PAGE, file, site, (file.resolve() if file.is_symlink() else file, page.title_line or 1))


def _in_source(trace: Trace, source: PossibleSource, page: BuiltPage) -> Trace:
    project, shown = source.source.project, source.shown_title
    if (named := project.site_names.get(letters(page.title))) and not page.routes[-1] and not source.text.is_copied:
        # Templates give the home page the site's name, whatever its heading or its label says.
        is_own = shown and shown[0].kind is SlotKind.FRONT_MATTER
        place = (shown[0].file.path, shown[0].line) if shown and is_own else named
        return trace._replace(written_in=WrittenIn.SETTINGS, place=place)
    if shown:
        slot, frame = shown
        return trace._replace(written_in=WrittenIn.SOURCE, place=(slot.file.path, slot.line), slot=slot, frame=frame)
    # No written title is shown. That is as expected only of a heading, if the generator ignores headings.
    may_be_unused = not project.generator.takes_headings or source.default_frame
    if any(slot.kind is not SlotKind.HEADING or not may_be_unused for slot in source.slots if slot.text):
        return trace
    # An HTML source with front matter gets its title element from a template.
    kinds = [SlotKind.ELEMENT] if source.text.is_copied else [SlotKind.FRONT_MATTER]
    blank = next((slot for slot in source.slots if not slot.text and slot.kind in kinds), None)
    place = (source.text.source.file.path, blank.line if blank else 1)
    return trace._replace(written_in=WrittenIn.SOURCE, place=place, slot=blank, frame=source.default_frame)


def _generated(trace: Trace, page: BuiltPage) -> Trace:
    """A page with no source has an origin only if it is a home page titled with the site's name."""
    places = (project.site_names.get(letters(page.title)) for project in trace.site.builders)
    if page.routes and not page.routes[-1] and (place := next(filter(None, places), None)):
        return trace._replace(written_in=WrittenIn.SETTINGS, place=place)
    return trace
