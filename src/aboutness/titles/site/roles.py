"""What a page is for in its site. That decides what a fair title for it is."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.location import Location
from aboutness.titles.site.statistics import SiteStatistics

FEWEST_LINKED_HEADINGS = 3
LISTING_LINK_SHARE = 0.6
# A folder is a site of its own if a part of its index page's title is on this many pages, all inside it.
FEWEST_PAGES_OF_SUBSITE = 3


class Role(StrEnum):
    """An error page, and a file that is no page, are known by their obstacle."""

    HOME = "home"
    CONTENT = "content"
    LISTING = "listing"
    LATER_PAGE = "later-page"
    UTILITY = "utility"
    """A contact page, a legal notice or the like."""


def role_of(page: Digest, site: SiteStatistics) -> Role:
    location = page.location
    if location.page_number not in (None, 0, 1):
        return Role.LATER_PAGE
    if is_front(location, [part.pattern for part in page.parts], site):
        return Role.HOME
    if page.customary and not location.names_listing:
        return Role.UTILITY
    return Role.LISTING if is_listing(page) else Role.CONTENT


def is_listing(page: Digest) -> bool:
    measures = page.evidence and page.evidence.measures
    lists = measures and (
        measures.linked_headings >= FEWEST_LINKED_HEADINGS or measures.linked_share >= LISTING_LINK_SHARE
    )
    return bool(lists or page.location.names_listing)


def is_front(location: Location, patterns: Collection[str], site: SiteStatistics) -> bool:
    """Whether this is the site's home page, or a later page of the list on it. `patterns` are its title's."""
    if location.index_of is None or (location.is_web_root is False and site.pages < 2):
        return bool(location.is_web_root) and site.pages < 2
    if site.top.startswith(location.index_of) or (location.is_web_root and not location.address.startswith("file:")):
        return True
    reaches = [site.reaches.get(pattern) for pattern in patterns]
    inside = all(reach and reach.top.startswith(location.index_of) for reach in reaches)
    return inside and any(reach and reach.pages >= FEWEST_PAGES_OF_SUBSITE for reach in reaches)


def own_headlines(headlines: Sequence[Headline], site: SiteStatistics, namesakes: int) -> list[Headline]:
    """The headings that are the page's own, and not its site's or another page's. The likeliest comes first."""
    own = [
        line
        for line in headlines
        if line.level and not line.is_link and not site.repeats_everywhere(line.text, namesakes)
        if line.opens_text or line.level == 1
    ]
    return sorted(own, key=lambda line: line.level > 1)
