"""What the other pages of a site call a page when they link to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from aboutness.page import Page
from aboutness.urls import bare_key, common_folder, last_step, page_key, resolve

TEXTS_PER_PAGE = 6
# A longer text says more than "Next" does, up to about this length.
TELLING_LENGTH = 30
FEWEST_MATCHES = 2

_FILES = "file:"


class InboundLinks:
    """Add every page's links, then `settle`. The order of the pages makes no difference.

    A site in a folder, or on a staging server, has links such as /a.html and https://example.org/a.html that do
    not lead to its pages as they are. They count where the rest of their paths match the site's.
    """

    def __init__(self, addresses: Collection[str]) -> None:
        self._top = common_folder(map(page_key, addresses))
        self._pages = set(map(bare_key, addresses))
        self._names = {page.rpartition("/")[2] for page in self._pages}
        self._texts: dict[str, set[str]] = defaultdict(set)
        self._counts: Counter[str] = Counter()
        self._is_counting = False

    def add(
        self, address: str, base: str, links: Iterable[tuple[str, str]], targets: Counter[str] | None = None
    ) -> None:
        own, folder = bare_key(address), _folder(base)
        path = own[len(self._top) - 1 :]

        def is_other(target: str) -> bool:
            return target != own and not (path and target.endswith(path) and target not in self._pages)

        if targets is not None:
            self._is_counting = True
            self._counts.update({target: count for target, count in targets.items() if is_other(target)})
        for href, text in links:
            # A link to a section names the section, and a bare query turns the pages of one list.
            # Resolving an address is slow, and its last step rules most links out.
            if href and "#" not in href and href[0] != "?" and ((name := _name(href)) in self._names or not name):
                target = _target("" if "://" in href else folder, href)
                if is_other(target):
                    _keep(self._texts[target], [text])

    def settle(self) -> None:
        texts = {target: self._texts.pop(target) for target in set(self._texts) - self._pages}
        for target, page in self._matched(texts):
            _keep(self._texts[page], texts[target])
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
    """Every link counts here, whatever its text and its place."""
    hrefs = (href.partition("#")[0] for href in page.markup.attributes("a[href], area[href]", "href"))
    folder = _folder(page.base)
    return Counter(_target(page.base if href[0] == "?" else folder, href) for href in hrefs if href)


def _folder(base: str) -> str:
    return base[: base.partition("?")[0].rfind("/") + 1] or base


def _keep(texts: set[str], new: Iterable[str]) -> None:
    texts.update(new)
    while len(texts) > TEXTS_PER_PAGE:
        texts.remove(max(texts, key=_order))


def _order(text: str) -> tuple[int, str]:
    return -min(len(text), TELLING_LENGTH), text


@lru_cache(maxsize=2**14)
def _name(href: str) -> str:
    """The last step of a link's path. Nothing for a link such as ../, whose target depends on where it stands."""
    return last_step(href.strip() if "://" in href else f"/{href.strip()}").strip(".")


@lru_cache(maxsize=2**14)
def _target(folder: str, href: str) -> str:
    return bare_key(resolve(folder, href) or "")
