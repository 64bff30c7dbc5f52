"""Audits one site several times, and reads again only the pages whose title is changed."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from aboutness.page import Page, cleaned, read_page
from aboutness.parallel import Workers
from aboutness.sources import Inputs, Progress, map_pages
from aboutness.sources.folders import PageFile
from aboutness.spool import Spool
from aboutness.titles.audit import DigestedPage, Digester, judge_pages
from aboutness.titles.chosen.titles import ChosenTitles
from aboutness.titles.origins.tracing import Tracer
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.project.fixes.targets import Target, target_of
from aboutness.titles.project.settings import Settings
from aboutness.titles.results import TitleResult


class SiteAudits(ExitStack):
    def __init__(self, inputs: Inputs, settings: Settings, profiles: Profiles, workers: Workers) -> None:
        super().__init__()
        self._inputs, self._settings, self._profiles, self._workers = inputs, settings, profiles, workers
        self._pages = self.enter_context(Spool[DigestedPage]())
        self._paths: dict[str, str] = {}
        self._tracer = Tracer()

    def read(self, progress: Progress | None) -> Iterator[Target]:
        """Reads each page once, for the audits and for its edit."""
        read = partial(_read, Digester(self._tracer))
        for target, page, path in map_pages(read, self._inputs, workers=self._workers, progress=progress):
            self._pages.append(page)
            self._paths[page.source] = path
            yield target

    def with_titles(self, titles: Mapping[str, str]) -> Iterator[TitleResult]:
        """The baseline is not applied, or it would hide the faults that are to be mended."""
        reread = partial(_reread, Digester(self._tracer, chosen=ChosenTitles(titles, self._inputs)))
        files = (_file(source, self._paths[source]) for source in titles)
        retitled = dict(zip(titles, self._workers.map(reread, files), strict=True))
        pages, settings = (retitled.get(page.source, page) for page in self._pages), self._settings
        return settings.apply(
            judge_pages(pages, self._profiles, self._workers, threshold=settings.threshold, ignore=settings.ignored)
        )


def _read(digester: Digester, page: Page) -> tuple[Target, DigestedPage, str]:
    return target_of(page, digester.tracer), digester(page), page.document.path or ""


def _file(source: str, path: str) -> PageFile:
    # The size only guards against huge files, and this one was read whole before.
    return PageFile(source, str(Path(source).absolute()), path, size=0)


def _reread(digester: Digester, file: PageFile) -> DigestedPage:
    [document] = file.documents()
    return digester(cleaned(read_page(document)))
