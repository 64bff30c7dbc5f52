"""A page before and after it is read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from aboutness.page.markup import Link, Markup
from aboutness.urls import host_of, resolve


class ObstacleKind(StrEnum):
    UNREADABLE = "unreadable"
    NOT_FETCHED = "not-fetched"
    NOT_HTML = "not-html"
    FRAGMENT = "fragment"
    REDIRECT = "redirect-stub"
    SCRIPT_SHELL = "script-shell"
    BOT_WALL = "bot-wall"
    CONSENT_WALL = "consent-wall"
    ERROR_PAGE = "error-page"
    NO_TEXT = "no-text"


class Obstacle(NamedTuple):
    """Why a page's content cannot be used."""

    kind: ObstacleKind
    reason: str
    hides_page: bool | None = None
    """Set where the kind does not tell, as for a dead link, which is not fetched and hides nothing."""
    is_dead_link: bool = False
    """The server says that there is no such page."""

    @property
    def is_miss(self) -> bool:
        """Whether a page that exists may have gone unseen, which makes an audit incomplete."""
        if self.hides_page is None:
            return self.kind in (ObstacleKind.UNREADABLE, ObstacleKind.NOT_FETCHED)
        return self.hides_page


class Heading(NamedTuple):
    level: int
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    """A page as a source delivers it. With no `html`, `text` or `pdf`, only its address and title are known."""

    source: str
    """The path or URL that results are reported under."""
    url: str | None = None
    path: str | None = None
    """For a file, its place under the folder that was named, with forward slashes."""
    html: bytes | str | None = None
    text: str | None = None
    """Plain text or Markdown."""
    title: str | None = None
    """Used where the content has no title element."""
    charset: str | None = None
    """From the HTTP header."""
    date: str | None = None
    """When an archive captured it, in ISO 8601."""
    obstacle: Obstacle | None = None
    """Set by a source that could not deliver the content."""
    pdf: bytes | None = None
    """The bytes of a PDF file."""
    columns: tuple[tuple[str, str], ...] = ()
    """The other cells of its row in a table of addresses, each after its column's name."""


@dataclass(frozen=True, slots=True)
class Page:
    """A page, parsed once. It holds its markup, so send what you need of it between processes, not the page."""

    document: Document
    title: str | None = None
    """As `document.title` gives it, but None where there is no title element."""
    title_line: int | None = None
    title_count: int = 0
    language: str | None = None
    text: str = ""
    """The main text, a block to a line."""
    visible_text: str = ""
    """All the text: the content first, then menus, sidebars and footers."""
    headings: tuple[Heading, ...] = ()
    base: str = ""
    """What relative links start from: a URL, or for a file with no known address, a `file:` URL."""
    canonical: str | None = None
    alternates: tuple[str, ...] = ()
    """Its versions for other languages and regions, by `hreflang`. It is usually among them."""
    noindex: bool = False
    previous: str | None = None
    next: str | None = None
    meta: dict[str, str] = field(default_factory=dict)
    """Each `meta` element's content, under its name or property in lower case."""
    obstacle: Obstacle | None = None
    markup: Markup = field(default_factory=Markup)
    had_secret: bool = False
    """A secret was taken out of its address, so another page may now have the same one."""
    declared_language: str | None = None
    """What its markup says. `language` is what its text shows."""

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def url(self) -> str | None:
        """The page's address on the web: where it came from, or else what it says of itself."""
        known = (self.document.url, self.canonical, self.meta.get("og:url"), self.base)
        return next((url for url in known if url and host_of(url)), None)

    def links(self) -> Iterator[Link]:
        return self.markup.links()

    def resolve(self, href: str) -> str | None:
        return resolve(self.base, href)
