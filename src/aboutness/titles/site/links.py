"""What the other pages of a site call a page when they link to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from aboutness.page import Page
from aboutness.titles.reading.digest import LONGEST_HREF
from aboutness.urls import bare_key, common_folder, linked_name, page_key, resolve

TEXTS_PER_PAGE = 6
# Longer link texts are preferred to short ones such as "Next", up to this length.
TELLING_LENGTH = 30
FEWEST_MATCHES = 2

_FILES = "file:"


class PageLinks(NamedTuple):
    address: str
    base: str
    links: Iterable[tuple[str, str]]
    """Each `href` as it is written, with its text."""
    targets: Counter[str] | None = None
    """Where all the page's links lead, if they are to be counted."""


class ResolvedLinks(NamedTuple):
    """Both are keyed by the `bare_key` of the links' target."""

    texts: dict[str, set[str]]
    counts: Counter[str] | None


class InboundLinks:
    """`resolve` every page's links and `add` them, then `settle`. The order of the pages makes no difference.

    A site in a folder, or on a staging server, has links such as /a.html and https://example.org/a.html that do
    not lead to its pages as they are. They count where the rest of their paths match the site's.
    """

    def __init__(self, addresses: Collection[str]) -> None:
        self._top = common_folder(map(page_key, addresses))
        self._pages = set(map(bare_key, addresses))
        # A link such as ../ has no last step, and may lead to any page.
        self._names = {"", *(page.rpartition("/")[2] for page in self._pages)}
        self._texts: dict[str, set[str]] = defaultdict(set)
        self._counts: Counter[str] = Counter()
        self._is_counting = False

    def resolve(self, pages: Iterable[PageLinks]) -> ResolvedLinks:
        """This is the slow step. It changes nothing, so workers can share it out."""
        texts: dict[str, set[str]] = defaultdict(set)
        counts: Counter[str] | None = None
        for address, base, links, targets in pages:
            own, folder = bare_key(address), _folder(base)
            for href, text in links:
                # A link to a section names the section, and a bare query turns the pages of one list.
                # Resolving an address is slow, and its last step rules most links out.
                if href and "#" not in href and href[0] != "?" and linked_name(href) in self._names:
                    target = _target("" if "://" in href else folder, href)
                    if self._is_other(target, own):
                        texts[target].add(text)
            if targets is not None:
                counts = counts or Counter()
                counts.update({target: count for target, count in targets.items() if self._is_other(target, own)})
        return ResolvedLinks({target: _best(found) for target, found in texts.items()}, counts)

    def add(self, resolved: ResolvedLinks) -> None:
        for target, texts in resolved.texts.items():
            self._texts[target] = _best(self._texts[target] | texts)
        if resolved.counts is not None:
            self._is_counting = True
            self._counts.update(resolved.counts)

    def _is_other(self, target: str, own: str) -> bool:
        """A page in a folder may link to itself by its address on the web, which ends in the same path."""
        path = own[len(self._top) - 1 :]
        return target != own and (target in self._pages or not path or not target.endswith(path))

    def settle(self) -> None:
        texts = {target: self._texts.pop(target) for target in set(self._texts) - self._pages}
        for target, page in self._matched(texts):
            self._texts[page] = _best(self._texts[page] | texts[target])
        counts = {target: self._counts.pop(target) for target in set(self._counts) - self._pages}
        for target, page in self._matched(counts):
            self._counts[page] += counts[target]

    def _matched(self, strays: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each target that is no page as it stands, with the page that it means."""
        matches: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        for target in strays:
            for cut in (found.start() for found in re.finditer("/|$", target)):
                if (page := self._top[:-1] + target[cut:]) in self._pages:
                    matches[target.partition("/")[0]][target[:cut]][target] = page
        for host, by_prefix in matches.items():
            best = by_prefix[max(sorted(by_prefix), key=lambda prefix: len(by_prefix[prefix]))]
            # Every other site has a home page too, and many have an about page.
            if host == _FILES or len(set(best.values()) - {self._top[:-1]}) >= FEWEST_MATCHES:
                yield from best.items()

    def count(self, address: str) -> int | None:
        return self._counts[bare_key(address)] if self._is_counting else None

    def __getitem__(self, address: str) -> tuple[str, ...]:
        return tuple(sorted(self._texts.get(bare_key(address), ()), key=_order))


def link_targets(page: Page) -> Counter[str]:
    """Every link counts here, whatever its text and its place. A very long one is embedded data."""
    hrefs = (href.partition("#")[0] for href in page.markup.attributes("a[href], area[href]", "href"))
    folder = _folder(page.base)
    return Counter(
        _target(page.base if href[0] == "?" else folder, href) for href in hrefs if 0 < len(href) <= LONGEST_HREF
    )


def _folder(base: str) -> str:
    return base[: base.partition("?")[0].rfind("/") + 1] or base


def _best(texts: set[str]) -> set[str]:
    return texts if len(texts) <= TEXTS_PER_PAGE else set(sorted(texts, key=_order)[:TEXTS_PER_PAGE])


def _order(text: str) -> tuple[int, str]:
    return -min(len(text), TELLING_LENGTH), text


@lru_cache(maxsize=2**14)
def _target(folder: str, href: str) -> str:
    return bare_key(resolve(folder, href) or "")
