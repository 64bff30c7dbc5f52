"""The links that a crawl takes from a page."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from turbohtml.detect import detect

from aboutness.page import Page
from aboutness.sources.paths import names_an_asset
from aboutness.urls import is_address, resolve, route_of

LONGEST_HEADLINE = 200


class CrawlLinks(NamedTuple):
    """What a crawl needs to know of a page."""

    addresses: list[str]
    canonical: str | None
    headline: frozenset[str]
    """The words of its headline, which show whether it really is the page that its canonical address names."""


def crawl_links(page: Page, moved_to: str | None, *, rendered: bool) -> CrawlLinks:
    headline = next((heading.text for heading in page.headings if heading.level == 1), page.title or "")
    words = frozenset(re.findall(r"\w+", headline[:LONGEST_HEADLINE].lower()))
    return CrawlLinks([moved_to] if moved_to else links_to_follow(page, rendered=rendered), page.canonical, words)


def links_to_follow(page: Page, *, rendered: bool = False) -> list[str]:
    """The addresses that the page links to: absolute, in the page's order, and without assets."""
    hrefs = [*page.markup.attributes("a[href], area[href]", "href"), *page.markup.attributes("frame[src]", "src")]
    if page.next:
        hrefs.append(page.next)
    if "refresh" in page.meta:
        hrefs.append(page.meta["refresh"].partition("=")[2].strip("'\" "))
    # Pages in one folder share their menus, and resolving a link costs more than finding it.
    folder = resolve(page.base, ".") or page.base
    paths = dict.fromkeys(href.partition("#")[0].strip() for href in hrefs)
    found = (_target(page.base if path.startswith("?") else folder, path) for path in paths if path)
    links = [url for url in found if url] + [
        url for url in hash_routes(page, hrefs, rendered=rendered) if is_address(url)
    ]
    return _with_queries_encoded(links, page)


def hash_routes(page: Page, hrefs: list[str], *, rendered: bool) -> list[str]:
    """The links such as /#/about, which scripts show as pages of their own."""
    routes = [(href.partition("#")[0], route) for href in dict.fromkeys(hrefs) if (route := route_of(href))]
    if not routes:
        return []
    # A rendered page may have had scripts that removed their own elements.
    has_scripts = rendered or any(True for _ in page.markup.texts("script"))
    places = set(page.markup.attributes("[id]", "id"))
    return [
        url + route
        for path, route in routes
        if (path or (has_scripts and route[1:] not in places)) and (url := resolve(page.base.partition("#")[0], path))
    ]


@lru_cache(maxsize=2**13)
def _target(base: str, href: str) -> str | None:
    url = resolve(base, href)
    return url if url and is_address(url) and not names_an_asset(url) else None


def _with_queries_encoded(links: list[str], page: Page) -> list[str]:
    """Browsers send a query in the encoding of the page that holds the link, and a path in UTF-8."""
    html = page.document.html
    if not isinstance(html, bytes) or all(link.partition("?")[2].isascii() for link in links):
        return links
    encoding = page.document.charset or detect(html).encoding or "utf-8"
    return links if encoding.lower().startswith("utf") else [_encoded(link, encoding) for link in links]


def _encoded(link: str, encoding: str) -> str:
    path, mark, query = link.partition("?")
    with suppress(LookupError, UnicodeError):
        query = re.sub(r"[^\0-\x7f]+", lambda found: quote(found[0], encoding=encoding), query)
    return path + mark + query
