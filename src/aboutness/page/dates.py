"""When a page says that it was published."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from aboutness.page.markup import LONGEST_JSON
from aboutness.page.records import Page

# Open Graph, Google Scholar, Dublin Core, and what news sites write.
_META_NAMES = (
    "article:published_time og:published_time citation_publication_date citation_date dc.date.issued dcterms.issued "
    "dc.date dcterms.date dcterms.created datepublished pubdate publishdate publish_date parsely-pub-date date"
)
_IN_JSON = re.compile(r'"(?:datePublished|uploadDate)"\s*:\s*"([^"]{4,40})"')
# Converters write it above the text, as "Published Time: ..." or in YAML.
_ABOVE_TEXT = re.compile(r"""^(?:date|published(?:[ _](?:time|at|date))?): *["']?(.{4,40})""", re.I | re.MULTILINE)
_DATE = re.compile(r"((?:19|20)\d\d)(?:[-/.]?(\d\d?)(?:[-/.]?(\d\d?))?)?(?!\d)")
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d[-/](?:0\d|1[0-2])(?:[-/][0-3]\d)?)[-/]")
HEAD_LENGTH = 1000


def publication_date(page: Page) -> date | None:
    """A year or a month alone stands for its last day, which is the only one that is surely not too early."""
    for statement in _statements(page):
        if found := _DATE.match(statement.strip()):
            with suppress(ValueError):
                return _last_day(*(int(part) for part in found.groups() if part))
    return None


def _statements(page: Page) -> Iterator[str]:
    """The most trustworthy first."""
    markup = page.markup
    yield from (page.meta.get(name, "") for name in _META_NAMES.split())
    for script in markup.texts("script[type='application/ld+json']"):
        yield from _IN_JSON.findall(script, 0, 10 * LONGEST_JSON)
    for name in ("content", "datetime"):
        yield from markup.attributes("[itemprop~=datePublished]", name, menus=False)
    yield from _ABOVE_TEXT.findall(page.document.text or "", 0, HEAD_LENGTH)
    yield from _IN_ADDRESS.findall(page.url or "")
    # A thread or a list has many times, and is no older than the last of them.
    yield from sorted(markup.attributes("time[datetime]", "datetime", menus=False), reverse=True)


def _last_day(year: int, month: int = 12, day: int | None = None) -> date:
    return date(year, month, monthrange(year, month)[1] if day is None else day)
