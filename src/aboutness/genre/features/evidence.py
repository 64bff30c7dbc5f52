"""Everything that a page shows of its genre, as bags of tokens."""

from collections import Counter
from collections.abc import Mapping

from aboutness.genre.features.address import address_bags, title_bags
from aboutness.genre.features.markup import markup_bags
from aboutness.genre.features.prose import prose_bags
from aboutness.page import Obstacle, ObstacleKind, Page

GenreEvidence = dict[str, Mapping[str, int]]

# Each bag is brought to unit length and then scaled by its emphasis.
ADDRESS = {"letters": 1.5, "address-form": 0.7, "known-site": 1, "address-cues": 1}
SITE = {"site": 0.8, "site-letters": 1, "sections": 0.7}
TITLE = {"title": 1, "title-cues": 0.7, "title-form": 0.4}
CONTENT = {
    "words": 1.5,
    "labels": 1,
    "opening": 0.7,
    "headings": 0.5,
    "heading-cues": 0.3,
    "style": 1.5,
    "size": 1,
    "markup": 0.7,
    "links": 0.7,
    "declared": 0.7,
}
# There is a classifier for each kind of input: an address alone, a text alone, and both. One that was trained on both
# does badly when either is missing.
VIEWS: dict[str, dict[str, float]] = {
    "hit": ADDRESS | TITLE,
    "text": TITLE | CONTENT,
    "page": ADDRESS | SITE | {"letters": 1, "known-site": 2} | TITLE | CONTENT,
}


def evidence_of(page: Page) -> GenreEvidence:
    bags = address_bags(page.url) if page.url else {}
    if page.title:
        bags |= title_bags(page.title)
    if page.text:
        bags |= prose_bags(page) | markup_bags(page)
    return {kind: Counter(tokens) for kind, tokens in bags.items() if tokens}


def view_of(evidence: GenreEvidence) -> str:
    if evidence.keys().isdisjoint(CONTENT):
        return "hit"
    return "text" if evidence.keys().isdisjoint(ADDRESS) else "page"


def obstacle_of(page: Page) -> Obstacle | None:
    """Why the page can have no genre. A search hit has no text yet, and that is no obstacle."""
    document = page.document
    is_hit = document.html is None and document.text is None and bool(page.url or page.title)
    # An extracted article is a fragment, and has a genre all the same.
    is_extract = page.obstacle and page.obstacle.kind is ObstacleKind.FRAGMENT and page.text
    return document.obstacle if is_hit or is_extract else page.obstacle
