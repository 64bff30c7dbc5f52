"""The links that a crawl takes from a page."""

from functools import lru_cache

from aboutness.page import Page
from aboutness.sources.paths import names_an_asset
from aboutness.urls import is_address, resolve


def links_to_follow(page: Page) -> list[str]:
    """Absolute, in the page's order, once each."""
    hrefs = [*page.markup.attributes("a[href], area[href]", "href"), *page.markup.attributes("frame[src]", "src")]
    if page.next:
        hrefs.append(page.next)
    if "refresh" in page.meta:
        hrefs.append(page.meta["refresh"].partition("=")[2].strip("'\" "))
    # Pages in one folder share their menus, and resolving a link costs more than finding it.
    folder = resolve(page.base, ".") or page.base
    paths = dict.fromkeys(href.partition("#")[0].strip() for href in hrefs)
    found = (_target(page.base if path.startswith("?") else folder, path) for path in paths if path)
    return list(filter(None, found))


@lru_cache(maxsize=2**13)
def _target(base: str, href: str) -> str | None:
    url = resolve(base, href)
    return url if url and is_address(url) and not names_an_asset(url) else None
