"""Notices the parts of a page that only a browser would show, so that a run without one can say so."""

from collections.abc import Iterator

from aboutness.page import Page
from aboutness.sources.links import hash_routes

SHADOW_ROOTS = "shadow roots that scripts make, whose text was not audited; --render reads it"
HASH_ROUTES = "links to hash routes such as #/about, which were not audited; --crawl with --render follows them"


def unseen_parts(page: Page, *, rendered: bool, crawled: bool) -> Iterator[str]:
    if not rendered and _holds(page, "attachShadow") and any("attachShadow" in s for s in page.markup.texts("script")):
        yield SHADOW_ROOTS
    # A crawl gives each route a result of its own.
    if not crawled:
        hrefs = page.markup.attributes('a:is([href*="#/"], [href*="#!/"])', "href")
        if hash_routes(page, [href for href in hrefs if "//" not in href.partition("#")[0]], rendered=rendered):
            yield HASH_ROUTES


def _holds(page: Page, text: str) -> bool:
    """Searching the bytes first spares nearly every page a search of its elements."""
    html = page.document.html or ""
    return text.encode() in html if isinstance(html, bytes) else text in html
