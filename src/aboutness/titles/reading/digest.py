"""All that an audit keeps of a page once its tree and text are gone."""

from itertools import islice
from zlib import crc32

from msgspec import Struct

from aboutness.language.words import fold, words
from aboutness.page import Heading, Obstacle, Page
from aboutness.titles.reading.customary_names import is_customary
from aboutness.titles.reading.evidence import Evidence, gather
from aboutness.titles.reading.excerpts import excerpt, first_sentence
from aboutness.titles.reading.headlines import leading_headings
from aboutness.titles.reading.location import Location, locate, path_of
from aboutness.titles.reading.numbers import Conflict, address_conflict
from aboutness.titles.reading.parts import LONGEST_TITLE, Part, compared, split
from aboutness.titles.reading.site_names import SiteNames
from aboutness.urls import host_of, without_index

LONGEST_LONE_NAME = 4
MOST_LINKS = 150
LONGEST_LINK_TEXT, LONGEST_HREF = 200, 2000
OPENING_LENGTH = 400


class Digest(Struct, frozen=True):
    source: str
    path: str
    location: Location
    site: str
    """The host that it claims or came from, or nothing."""
    language: str | None
    declared_language: str | None
    title: str | None
    title_line: int | None
    title_count: int
    parts: tuple[Part, ...]
    obstacle: Obstacle | None
    evidence: Evidence | None
    """None where there is no title or no text to compare."""
    customary: bool
    """It is plainly the kind of page that its title names, such as a contact page."""
    address_conflict: Conflict | None
    canonical: str | None
    alternates: tuple[str, ...]
    noindex: bool
    base: str
    links: list[tuple[str, str]]
    """Each `href` as it is written, with its text."""
    headings: tuple[Heading, ...]
    """Those that may be its headline."""
    before: str
    """The text just above the main text, where an unmarked headline stands."""
    opening: str
    first_sentence: str
    description: str
    checksum: int
    """Of the main text, or 0 if there is none."""
    layout: int
    """For a page without exactly one title, the same on pages from one template. Otherwise 0."""
    columns: dict[str, str]


def digest(page: Page) -> Digest:
    location, title, headings = locate(page), compared(page.title), leading_headings(page)
    path = path_of(page)
    first_links = islice(page.markup.link_pairs(), MOST_LINKS)
    links = [link for link in first_links if 0 < len(link[1]) <= LONGEST_LINK_TEXT and len(link[0]) <= LONGEST_HREF]
    parts = _parts(page, title, SiteNames(page, location.claimed_host, links))
    evidence = gather(page, title, parts, headings, links, location) if parts and not page.obstacle else None
    start = max(page.visible_text.find(page.text[:80]), 0)
    return Digest(
        source=page.source,
        path=path,
        location=location,
        site=location.claimed_host or host_of(page.document.url) or "",
        language=page.language,
        declared_language=page.declared_language,
        title=page.title,
        title_line=page.title_line,
        title_count=page.title_count,
        parts=parts,
        obstacle=page.obstacle,
        evidence=evidence,
        customary=any(is_customary(title[part.start : part.end], page.text, location) for part in parts),
        address_conflict=address_conflict(title, without_index(path), page.visible_text),
        canonical=page.canonical,
        alternates=page.alternates,
        noindex=page.noindex,
        base=page.base,
        links=links,
        headings=headings,
        before=page.visible_text[max(start - OPENING_LENGTH, 0) : start],
        opening=page.text[:OPENING_LENGTH],
        first_sentence=first_sentence(page),
        description=excerpt(page.meta.get("description", "")),
        checksum=crc32(page.text.encode(errors="replace")),
        layout=0 if title and page.title_count == 1 else page.markup.layout(),
        columns=dict(page.document.columns),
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
