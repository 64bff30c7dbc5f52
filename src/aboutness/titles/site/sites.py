"""Gathers the pages of an input into sites, and gives each page what its site tells of it."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple, Protocol

from aboutness.spool import Spool
from aboutness.titles.reading.digest import Digest
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.links import InboundLinks
from aboutness.titles.site.shared_titles import Claim, Duplicates, claim
from aboutness.titles.site.statistics import Contribution, SiteStatistics, contribution


class KnownSite(Protocol):
    """What an earlier run learned of a site."""

    def statistics(self, without: Container[str]) -> SiteStatistics: ...

    def link_texts(self, address: str) -> tuple[str, ...]: ...


class SiteEntry(NamedTuple):
    """What the rest of its site needs to know of one page."""

    contribution: Contribution
    counts: bool
    """Walls and stubs say nothing of their site."""
    claim: Claim | None
    base: str
    links: list[tuple[str, str]]
    """Plain pairs, which pickle several times as fast as records."""

    @classmethod
    def of(cls, page: Digest) -> "SiteEntry":
        links = [(href, text) for href, text in page.links if not href.startswith("#")]
        return cls(contribution(page), page.evidence is not None, claim(page), page.base, links)


class Sites:
    """Pages are known by their number in the input."""

    def __init__(self, entries: Iterable[tuple[SiteEntry, KnownSite | None]]) -> None:
        sizes: Counter[tuple[str, KnownSite | None]] = Counter()
        addresses = set()
        self._known: dict[int, KnownSite] = {}
        with Spool[SiteEntry]() as kept:
            for number, (entry, known) in enumerate(entries):
                kept.append(entry)
                if known:
                    self._known[number] = known
                sizes[entry.contribution.site, known] += 1
                addresses.add(entry.contribution.address)
            # A site of one page gets no counts here, since a web archive can hold very many.
            self._statistics = {
                (site, known): known.statistics(without=addresses) if known else SiteStatistics()
                for (site, known), size in sizes.items()
                if known or size > 1
            }
            self._inbound, self._duplicates = InboundLinks(addresses), Duplicates()
            for number, (page, counts, titled, base, links) in enumerate(kept):
                self._inbound.add(page.address, base, links)
                if site := self._statistics.get((page.site, self._known.get(number))):
                    if counts:
                        site.count(page)
                    if titled:
                        self._duplicates.add(number, titled)
        self._duplicates.settle()

    def context(self, number: int, page: Digest) -> PageContext:
        known = self._known.get(number)
        if (site := self._statistics.get((page.site, known))) is None:
            site = SiteStatistics()
            site.add(page)
        inbound = self._inbound[page.address] or (known.link_texts(page.address) if known else ())
        duplicate, series = self._duplicates.found.get(number), self._duplicates.series.get(number, 0)
        return PageContext(page, site, site.template(page), inbound, duplicate, series)
