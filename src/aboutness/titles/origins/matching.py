"""Finds the source that a page was built from. In doubt it finds none, so that no wrong file is edited."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from aboutness.page import Page
from aboutness.titles.origins.built_sites import LEAST_SHOWN, BuiltSite
from aboutness.titles.origins.documents import SourceText
from aboutness.titles.origins.framing import framed, framed_by_name
from aboutness.titles.origins.projects import Project, SourceFile
from aboutness.titles.origins.routes import INDEX_NAMES, Route, default_title, letters
from aboutness.titles.origins.syntax.slots import Slot
from aboutness.titles.site.template import Template

# /tags/pears/ has the name of pears.md and may quote its text, but is not built from it.
_LISTS = re.compile("tags?|categor(y|ies)|authors?|series|page")


class PossibleSource:
    def __init__(self, source: SourceFile, text: SourceText, page: "BuiltPage") -> None:
        self.source, self.text, self._page = source, text, page
        self.routes = source.routes(text)
        self.slots = source.slots(text)

    @cached_property
    def share_shown(self) -> float | None:
        return self.text.share_shown(self._page.letters)

    @property
    def is_shown(self) -> bool:
        return (self.share_shown or 0) >= LEAST_SHOWN

    @cached_property
    def shown_title(self) -> tuple[Slot, Template] | None:
        """The first of its titles that the page has, with what a template adds to it."""
        title, names = self._page.title, frozenset(self.source.project.site_names)
        slots = [slot for slot in self.slots if slot.text]
        parted = ((slot, framed(title, slot.text)) for slot in slots)
        # Not for an edited source: "Pears", cut from "Pears for jam", would match "Pears for jam on Orchard".
        joined = ((slot, framed_by_name(title, slot.text, names)) for slot in slots if not self.is_edited(slot))
        return next(((slot, frame) for slot, frame in chain(parted, joined) if frame), None)

    @cached_property
    def default_frame(self) -> Template | None:
        """The page's title cut around the source's file name, if the generator made the title from that."""
        return framed(self._page.title, default_title(self.source.path))

    @property
    def has_title(self) -> bool:
        return bool(self.shown_title or self.default_frame)

    @property
    def may_be_titled(self) -> bool:
        """It has the page's title, or may have had it when the page was built."""
        return self.has_title or any(map(self.is_edited, self.slots))

    @property
    def title_makes_address(self) -> bool:
        """Whether a new title would move the page, as with Hugo's permalink pattern /:title/."""
        project, value, route = self.source.project, self.text.front_matter.value, self._page.routes[0]
        if not project.generator.titles_make_addresses or value("url") or not self.shown_title:
            return False
        section = re.escape(self.source.path.partition("/")[0])
        patterns = " ".join(pattern for pattern in project.setting(f"{section}|/") if "/:" in f"/{pattern}")
        if patterns:
            return ":title" in patterns or (bool(re.search(r":slug\b", patterns)) and not value("slug"))
        is_moved = not any(own in self._page.routes for own in self.routes)
        return is_moved and route[-1:] == (letters(self.shown_title[0].text),) and not value("slug")

    def is_edited(self, slot: Slot) -> bool:
        """Whether its file was written after the page."""
        try:
            return slot.file.path.stat().st_mtime_ns > self._page.file.stat().st_mtime_ns
        except OSError:
            return True


class BuiltPage:
    def __init__(self, page: Page, file: Path, site: BuiltSite) -> None:
        self._page, self.file, self._site = page, file, site
        self.title = page.title or ""
        self.routes = site.routes(file)

    @cached_property
    def letters(self) -> str:
        return letters(self._page.visible_text)

    def source(self) -> PossibleSource | None:
        """The source that has the page's route, or else the one that has its name, its title and its text."""
        projects = self._site.builders or self._site.projects
        for route in self.routes:
            placed = self._at(route, (each for project in projects for each in project.by_path.get(route, ())))
            # If those lack the page's title, another source may have this route by a slug in its front matter.
            if not any(each.has_title for each in placed):
                asking = (each for project in projects for each in project.by_content.by_route.get(route, ()))
                placed = self._at(route, asking) or placed
            if placed:
                return self._best(placed)
        return self._best([each for project in projects for each in self._moved(project)] if self.routes else [])

    def _read(self, sources: Iterable[SourceFile]) -> Iterator[PossibleSource]:
        texts = ((source, source.read()) for source in sources if source.file != self.file)
        return (PossibleSource(source, text, self) for source, text in texts if text)

    def _at(self, route: Route, sources: Iterable[SourceFile]) -> list[PossibleSource]:
        """The sources that have this route.

        Any two sites may both have /about/, so if the builder is unknown, the title and text must match too.
        """
        if route != self.routes[0] and self._site.page_at(route):
            return []  # This is /v2/a/, say, and the source belongs to the page /a/.
        placed = (each for each in self._read(sources) if route in each.routes)
        return [each for each in placed if self._site.builders or (each.may_be_titled and each.is_shown)]

    def _moved(self, project: Project) -> Iterator[PossibleSource]:
        """The sources that settings may have moved here: each has this page's name, and no page at its own route."""
        route = self.routes[0]
        lists = set(filter(_LISTS.fullmatch, route[-2:-1]))
        named = project.by_content.by_name.get("".join(route[-1:]), ())
        free = (one for one, own in named if not lists.difference(*own) and not any(map(self._site.page_at, own)))
        for each in self._read(free):
            is_near = self._site.builders and any(_ends_alike(route, own) for own in each.routes)
            if each.may_be_titled and (is_near if each.share_shown is None else each.is_shown):
                yield each

    def _best(self, sources: list[PossibleSource]) -> PossibleSource | None:
        if len(sources) < 2:
            return next(iter(sources), None)

        def merit(each: PossibleSource) -> tuple[float, ...]:
            file = each.source.file
            # change_log.md and changelog.md have one route, so names are compared too. index.md beats README.md.
            is_namesake, is_readme = _name_of(file) == _name_of(self.file), file.stem.lower() == "readme"
            in_common = max(len(set(route).intersection(self.routes[0])) for route in each.routes)
            return is_namesake, each.may_be_titled, each.share_shown or 0, in_common, each.has_title, not is_readme

        first, second, *_ = sorted(sources, key=merit, reverse=True)
        is_clear = merit(first) > merit(second) or first.text.source.file.path == second.text.source.file.path
        return first if is_clear else None


def _name_of(file: Path) -> str:
    name = file.name.partition(".")[0].lower()
    return file.parent.name.lower() if letters(name) in INDEX_NAMES else name


def _ends_alike(one: Route, other: Route) -> bool:
    """Whether one route is the other with more steps at its start, such as a language or a category."""
    shorter, longer = sorted((one, other), key=len)
    return longer[len(longer) - len(shorter) :] == shorter and (bool(shorter) or len(longer) == 1)
