"""The pages whose addresses are nearest to a page's. They were most likely made from the same template."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from aboutness.urls import page_key

MOST_NEIGHBOURS = 30


class Neighbour(NamedTuple):
    key: str
    title: str
    headings: tuple[str, ...]


class Neighbours:
    """Add every page before asking for any."""

    def __init__(self) -> None:
        self._pages: list[Neighbour] = []

    def add(self, address: str, title: str, headings: tuple[str, ...]) -> None:
        self._pages.append(Neighbour(page_key(address), title, headings))

    def of(self, address: str) -> list[list[Neighbour]]:
        """In widening circles: the pages beside this one, then all below its folder, below the one above, and so on."""
        key = page_key(address)
        place = bisect_left(self._in_order, (key,))
        around = self._in_order[max(place - MOST_NEIGHBOURS, 0) : place + MOST_NEIGHBOURS]
        above = [key[: end + 1] for end, sign in enumerate(key.partition("?")[0]) if sign == "/"][::-1]
        # A page's depth is the length of the deepest folder that it shares with this one.
        depths = {page: len(next(filter(page.key.startswith, above), "")) for page in around if page.key != key}
        folder = _folder(key)
        wider = sorted({depth for depth in depths.values() if depth <= len(folder)} | {len(folder)}, reverse=True)
        beside = [page for page in depths if _folder(page.key) == folder]
        return [beside, *([page for page in depths if depths[page] >= least] for least in wider)]

    @cached_property
    def _in_order(self) -> list[Neighbour]:
        return sorted(self._pages)


def _folder(key: str) -> str:
    """/a/b/ stands beside /a/c.html."""
    return key[: key.partition("?")[0].rstrip("/").rfind("/") + 1] or key
