"""Finds the pages of a site that share a title and should not."""

import re
from collections import defaultdict
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.page import ObstacleKind
from aboutness.titles.reading.digest import Digest

_PAGE_NUMBER = re.compile(r"[?&](?:page|paged|pg|start|offset)=\d+|(?<=/)page/\d+/?$", re.IGNORECASE)


class Duplicate(NamedTuple):
    group: int
    others: int
    example: str


class Claim(NamedTuple):
    """A page's claim to a title."""

    key: str
    """The site, the language and the title."""
    path: str
    identity: str
    """Declared copies of one page have the same."""
    address: str
    neighbours: tuple[str, ...]


def claim(page: Digest) -> Claim | None:
    judged = not page.obstacle or page.obstacle.kind is ObstacleKind.NO_TEXT
    if not page.parts or not judged or page.noindex:
        return None
    key = f"{page.site} {page.language} {fold(page.title or '')}"
    neighbours = tuple(filter(None, (page.previous, page.next)))
    return Claim(key, page.path, page.canonical or page.address, page.address, neighbours)


class Duplicates:
    """Add every page, then `settle`. Pages are known by their number in the input."""

    def __init__(self) -> None:
        self._claims: dict[str, dict[int, Claim]] = defaultdict(dict)
        self.found: dict[int, Duplicate] = {}
        self.series: dict[int, int] = {}
        """The length of each series with one title, under its second page."""

    def add(self, number: int, claim: Claim) -> None:
        self._claims[claim.key][number] = claim

    def settle(self) -> None:
        groups = 0
        for claims in self._claims.values():
            if len(claims) == 1:
                continue
            series = _series(_originals(claims))
            self.series.update((pages[1], len(pages)) for pages in series if len(pages) > 1)
            if len(series) > 1:
                groups += 1
                for first, *_ in series:
                    example = series[first == series[0][0]][0]
                    self.found[first] = Duplicate(groups, len(series) - 1, claims[example].path)
        self._claims.clear()


def _originals(claims: dict[int, Claim]) -> dict[int, Claim]:
    chosen: dict[str, int] = {}
    for number, page in claims.items():
        if page.identity not in chosen or page.identity == page.address:
            chosen[page.identity] = number
    return {number: claims[number] for number in chosen.values()}


def _series(claims: dict[int, Claim]) -> list[list[int]]:
    """Joins pages that name each other as previous or next, or whose addresses differ only by a page number."""
    known = {name: page.identity for page in claims.values() for name in (page.address, page.identity)}
    leaders: dict[str, str] = {}

    def leader(name: str) -> str:
        while (above := leaders.get(name, name)) != name:
            leaders[name] = leaders.get(above, above)
            name = leaders[name]
        return name

    for page in claims.values():
        linked = [known[name] for name in page.neighbours if name in known]
        for other in (_PAGE_NUMBER.sub("", page.identity), *linked):
            leaders[leader(other)] = leader(page.identity)
    joined = defaultdict(list)
    for number, page in claims.items():
        joined[leader(page.identity)].append(number)
    return list(joined.values())
