"""One page with all that is known of it, as the rules see it."""

import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold
from aboutness.page.records import host_of
from aboutness.titles.digest import LONGEST_TITLE, Digest
from aboutness.titles.duplicates import Duplicate
from aboutness.titles.mentions import TitleWord
from aboutness.titles.placeholders import Blandness, blandness
from aboutness.titles.results import Verdict
from aboutness.titles.site import SiteStatistics
from aboutness.titles.template import split

if TYPE_CHECKING:
    from aboutness.titles.profiles.profile import Profile

_ROOT = re.compile(r"/?(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?(?:home/?)?", re.IGNORECASE)


class Case:
    def __init__(self, page: Digest, site: SiteStatistics, inbound: tuple[str, ...]) -> None:
        self.page = page
        self.site = site
        self.inbound = inbound
        self.title = (page.title or "")[:LONGEST_TITLE]
        self.template = site.template(page)
        self.blandness = blandness(self.template.subject)
        self.key_words = page.evidence.key_words if page.evidence else ()

        ignored = stop_words(page.language)
        words = page.evidence.words if page.evidence else ()
        self.content_words = [word for word in words if fold(self.written(word)) not in ignored]
        self.subject_words = [word for word in self.content_words if self.template.covers(word.start)]

        self.score: float | None = None
        self.fit: Verdict | None = None
        """What the score alone says."""
        self.profile: Profile | None = None
        self.duplicate: Duplicate | None = None
        self.series = 0

    def written(self, word: TitleWord) -> str:
        return self.title[word.start : word.end]

    def rate(self, score: float | None, fit: Verdict) -> None:
        # A home page may go by its site's name, whatever its text says.
        names_home = (not self.template.subject or self.blandness is Blandness.HOME) and self.is_home
        self.score, self.fit = score, Verdict.PASSED if names_home else fit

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
