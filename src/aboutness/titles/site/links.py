"""What other pages call a page when they link to it."""

from collections.abc import Iterable

from aboutness.urls import resolve, without_index

TEXTS_PER_PAGE = 6


class InboundLinks:
    """Keeps the first few distinct link texts for each of the given addresses."""

    def __init__(self, addresses: Iterable[str]) -> None:
        self._texts: dict[str, tuple[str, ...]] = dict.fromkeys(addresses, ())
        # Resolving an address is slow, and its last step rules most links out.
        self._endings = {address.rpartition("/")[2] for address in self._texts}
        self._folder = ""
        self._targets: dict[str, str] = {}

    def add(self, address: str, base: str, links: Iterable[tuple[str, str]]) -> None:
        if (folder := base.rpartition("/")[0]) != self._folder:
            self._folder, self._targets = folder, {}
        for href, text in links:
            # A link to a section names the section, and a bare query turns the pages of one list.
            if "#" in href or not href or href[0] == "?":
                continue
            if (target := self._targets.get(href)) is None:
                ending = href.rpartition("/")[2]
                wanted = ending in self._endings or ending.startswith("index.")
                target = self._targets[href] = without_index(resolve(base, href) or "") if wanted else ""
            known = self._texts.get(target)
            if known is not None and target != address and len(known) < TEXTS_PER_PAGE and text not in known:
                self._texts[target] = (*known, text)

    def __getitem__(self, address: str) -> tuple[str, ...]:
        return self._texts.get(address, ())
