"""All that an audit keeps of a page once its tree and text are gone."""

from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from aboutness.language.words import fold, words
from aboutness.page import Heading, Link, Obstacle, Page
from aboutness.titles.reading.evidence import Evidence, gather
from aboutness.titles.reading.parts import LONGEST_TITLE, Part, compared, split
from aboutness.titles.reading.site_names import SiteNames, address_of, site_of
from aboutness.urls import url_path, without_index

LONGEST_LONE_NAME = 4
MOST_LINKS = 150
LONGEST_LINK_TEXT = 200
HEADINGS_KEPT = 8
OPENING_LENGTH = 400


class Digest(NamedTuple):
    source: str
    path: str
    address: str
    """A URL, of the `file:` kind for a file."""
    site: str
    language: str | None
    title: str | None
    title_line: int | None
    title_count: int
    parts: tuple[Part, ...]
    obstacle: Obstacle | None
    evidence: Evidence | None
    """None where there is no title or no text to compare."""
    canonical: str | None
    noindex: bool
    previous: str | None
    next: str | None
    base: str
    links: tuple[Link, ...]
    headings: tuple[Heading, ...]
    before: str
    """The text just above the main text, where an unmarked headline stands."""
    opening: str


def digest(page: Page) -> Digest:
    site, address = site_of(page), address_of(page)
    links = tuple(link for link in islice(page.links(), MOST_LINKS) if 0 < len(link.text) <= LONGEST_LINK_TEXT)
    title = compared(page.title)
    parts = _parts(page, title, SiteNames(page, site, links))
    evidence = None
    if parts and not page.obstacle:
        slug = unquote(address.rstrip("/").rpartition("/")[2]).rpartition(".htm")
        evidence = gather(page, title, parts, links, (slug[0] or slug[2]).lstrip("0123456789"))
    start = max(page.visible_text.find(page.text[:80]), 0)
    return Digest(
        source=page.source,
        path=page.document.path or (url_path(url) or "/" if (url := page.document.url) else page.source),
        address=address,
        site=site,
        language=page.language,
        title=page.title,
        title_line=page.title_line,
        title_count=page.title_count,
        parts=parts,
        obstacle=page.obstacle,
        evidence=evidence,
        canonical=page.canonical and without_index(page.canonical),
        noindex=page.noindex,
        previous=page.previous and without_index(page.previous),
        next=page.next and without_index(page.next),
        base=page.base,
        links=links,
        headings=tuple(sorted(page.headings[: 5 * HEADINGS_KEPT], key=lambda one: one.level > 1)[:HEADINGS_KEPT]),
        before=page.visible_text[max(start - OPENING_LENGTH, 0) : start],
        opening=page.text[:OPENING_LENGTH],
    )


def _parts(page: Page, title: str, names: SiteNames) -> tuple[Part, ...]:
    tops = [heading for heading in page.headings if heading.level == 1] or page.headings[:1]
    headline = fold(" ".join(heading.text for heading in tops)[: 2 * LONGEST_TITLE])
    parts = split(title)
    # Some templates fill the site's name with the page's own title.
    may_name = len(parts) > 1 or len(words(title)) <= LONGEST_LONE_NAME
    texts = [title[part.start : part.end] for part in parts]
    return tuple(
        Part(part.start, part.end, part.pattern, may_name and text in names, fold(text) in headline)
        for part, text in zip(parts, texts, strict=True)
    )
