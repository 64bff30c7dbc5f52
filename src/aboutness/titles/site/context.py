"""One page with all that is known of it, as the rules see it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from urllib.parse import urlsplit

from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.mentions import TitleWord
from aboutness.titles.reading.parts import compared, split
from aboutness.titles.reading.placeholders import Blandness, blandness
from aboutness.titles.results import Verdict
from aboutness.titles.site.shared_titles import Duplicate
from aboutness.titles.site.statistics import SiteStatistics
from aboutness.titles.site.template import Template
from aboutness.urls import host_of

_ROOT = re.compile(r"/?(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?(?:home/?)?", re.IGNORECASE)


@dataclass(frozen=True)
class PageContext:
    page: Digest
    site: SiteStatistics
    template: Template
    inbound: tuple[str, ...] = ()
    """What other pages call this one in their links."""
    duplicate: Duplicate | None = None
    series: int = 0
    score: float | None = None
    fit: Verdict | None = None
    """What the score alone says."""
    ranked_words: tuple[str, ...] | None = None

    @property
    def title(self) -> str:
        return compared(self.page.title)

    @property
    def key_words(self) -> tuple[str, ...]:
        own = self.page.evidence.key_words if self.page.evidence else ()
        return own if self.ranked_words is None else self.ranked_words

    # Lazy, because the scoring pass makes a case for every page and needs neither.
    @cached_property
    def blandness(self) -> Blandness | None:
        return blandness(self.template.subject)

    @cached_property
    def subject_words(self) -> list[TitleWord]:
        """Without the template and words such as "the"."""
        words, ignored = self.page.evidence.words if self.page.evidence else (), stop_words(self.page.language)
        return [word for word in words if self.template.covers(word.start) and fold(self.written(word)) not in ignored]

    def written(self, word: TitleWord) -> str:
        return self.title[word.start : word.end]

    def rated(self, score: float | None, fit: Verdict) -> Self:
        # A home page may go by its site's name, whatever its text says.
        names_home = (not self.template.subject or self.blandness is Blandness.HOME) and self.is_home
        return replace(self, score=score, fit=Verdict.PASSED if names_home else fit)

    @property
    def repeats_heading(self) -> bool:
        """The page's only top heading says the same, so that may really be its subject."""
        tops = [heading.text for heading in self.page.headings if heading.level == 1]
        # A site's name stands in the top heading of all its pages as a logo.
        is_logo = not self.template.subject and (len(self.page.headings) > 1 or self.site.namesakes(self.page) > 1)
        if len(tops) != 1 or is_logo:
            return False
        return fold(self.template.subject or self.title) in (
            fold(tops[0]),
            *(part.pattern for part in split(tops[0])[:1]),
        )

    @property
    def is_home(self) -> bool:
        """The root of a host, or an index page above all the pages that bear the same site name."""
        page = self.page
        web = [url for url in (page.canonical, page.address) if url and host_of(url)]
        if web and _is_root(web[-1]):
            return True
        if not page.address.endswith("/") or (web and self.site.pages == 1):
            return False
        folder, _, last = page.address[:-1].rpartition("/")
        top = f"{folder}/" if _ROOT.fullmatch(last) else page.address
        scopes = [self.site.scopes.get(part.pattern, page.address) for part in page.parts]
        return all(scope.startswith(top) for scope in scopes)


def _is_root(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and _ROOT.fullmatch(parts.path) is not None
