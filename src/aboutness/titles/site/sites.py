"""Gathers the pages of an input into sites, and gives each page what its site tells of it."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct, structs

from aboutness.language.words import fold
from aboutness.parallel import Workers, batched
from aboutness.spool import Spool
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.location import Location
from aboutness.titles.site.context import PageContext, in_context
from aboutness.titles.site.links import InboundLinks, PageLinks, ResolvedLinks
from aboutness.titles.site.shared_titles import Sharing, claim, share_out
from aboutness.titles.site.statistics import Contribution, SiteStatistics, contribution

PAGES_PER_LINK_BATCH = 250
# The links of fewer pages take less time to resolve than workers take to start.
FEWEST_PAGES_FOR_WORKERS = 2000


class KnownSite(Protocol):
    """What an earlier run learned of a site."""

    def statistics(self, without: Container[str]) -> SiteStatistics: ...

    def link_texts(self, address: str) -> tuple[str, ...]: ...


class SiteEntry(Struct, frozen=True):
    """What the rest of its site needs to know of one page."""

    location: Location
    contribution: Contribution
    counts: bool
    """Walls and stubs say nothing of their site."""
    title: str | None
    """Folded, for a page that has a claim to it."""
    packed_claim: bytes
    packed_links: bytes
    """Both are pickled, which spares the coordinating process most of its work."""
    columns: tuple[str, ...]

    @classmethod
    def of(cls, page: Digest, targets: Counter[str] | None = None) -> Self:
        links = pickle.dumps((page.location.address, page.base, page.links, targets), pickle.HIGHEST_PROTOCOL)
        counts, own = page.evidence is not None, claim(page)
        title, packed = None if own is None else fold(page.title or ""), pickle.dumps(own, pickle.HIGHEST_PROTOCOL)
        return cls(page.location, contribution(page), counts, title, packed, links, tuple(page.columns))

    def links(self) -> Iterator[tuple[str, str]]:
        yield from _unpacked(self.packed_links).links


def _unpacked(links: bytes) -> PageLinks:
    return PageLinks(*pickle.loads(links))


class _Site(NamedTuple):
    statistics: SiteStatistics
    inbound: InboundLinks
    number: int


Known = TypeVar("Known", bound=KnownSite)


class Sites(Generic[Known]):
    """Pages are known by their number in the input, and their order changes nothing else."""

    def __init__(self, entries: Iterable[tuple[SiteEntry, Known | None]], workers: Workers | None = None) -> None:
        self.known: dict[int, Known] = {}
        self._sharing: dict[int, Sharing] = {}
        self._columns: dict[str, str] = {}
        addresses: dict[tuple[str, str, KnownSite | None], list[str]] = defaultdict(list)
        titles: Counter[int] = Counter()
        with Spool[SiteEntry]() as kept:
            for number, (entry, known) in enumerate(entries):
                kept.append(entry)
                self._columns |= dict.fromkeys(entry.columns, "")
                if known:
                    self.known[number] = known
                addresses[entry.location.origin, entry.location.claimed_host, known].append(entry.location.address)
                titles[hash(entry.title)] += 1
            self._hosts = _usual_hosts({key: len(found) for key, found in addresses.items()})
            self._sites = self._empty_sites(addresses)
            shared = {title for title, pages in titles.items() if pages > 1}
            self._learn(kept, shared, workers if workers and len(kept) >= FEWEST_PAGES_FOR_WORKERS else Workers(1))

    def context(self, number: int, page: Digest) -> PageContext:
        site, known, address = self._site(number, page.location), self.known.get(number), page.location.address
        inbound = (site.inbound[address] if site else ()) or (known.link_texts(address) if known else ())
        if self._columns:
            page = structs.replace(page, columns=self._columns | page.columns)
        statistics, linked = (site.statistics, site.inbound.count(address)) if site else (None, None)
        return in_context(page, statistics, inbound, self._sharing.get(number, Sharing()), linked)

    def _learn(self, entries: Spool[SiteEntry], shared: Container[int], workers: Workers) -> None:
        """Counts each page in its site while the workers resolve its links. `shared` holds hashes of titles."""
        namesakes: dict[tuple[_Site, str], list[int]] = defaultdict(list)

        def counted() -> Iterator[tuple[int, bytes]]:
            for number, entry in enumerate(entries):
                if site := self._site(number, entry.location):
                    _count(entry, site.statistics)
                    if entry.title is not None and hash(entry.title) in shared:
                        namesakes[site, entry.title].append(number)
                    yield site.number, entry.packed_links

        inbound = [site.inbound for site in self._sites.values()]
        for batch in workers.map(partial(_resolved, inbound), batched(counted(), PAGES_PER_LINK_BATCH)):
            for number, resolved in batch:
                inbound[number].add(resolved)
        for links in inbound:
            links.settle()
        groups = count(1)
        for (site, title), numbers in namesakes.items():
            if len(numbers) > 1:
                claims = (pickle.loads(entries[number].packed_claim) for number in numbers)
                self._sharing |= share_out(title, numbers, claims, site.statistics, groups)

    def _site(self, number: int, location: Location) -> _Site | None:
        return self._sites.get((self._name(location.origin, location.claimed_host), self.known.get(number)))

    def _name(self, origin: str, claimed_host: str) -> str:
        """The host that a page claims comes first, so that a site is one site on disk, in staging and live."""
        return claimed_host or self._hosts.get(origin, origin)

    def _empty_sites(
        self, addresses: Mapping[tuple[str, str, KnownSite | None], list[str]]
    ) -> dict[tuple[str, KnownSite | None], _Site]:
        """A site of one page gets none, since a web archive can hold very many."""
        joined: dict[tuple[str, KnownSite | None], list[str]] = defaultdict(list)
        for (origin, host, known), found in addresses.items():
            joined[self._name(origin, host), known] += found
        sites = ((name, known, found) for (name, known), found in joined.items() if known or len(found) > 1)
        return {
            (name, known): _Site(
                known.statistics(set(found)) if known else SiteStatistics(), InboundLinks(found), number
            )
            for number, (name, known, found) in enumerate(sites)
        }


def _count(entry: SiteEntry, statistics: SiteStatistics) -> None:
    if entry.counts:
        statistics.count(entry.contribution)
    elif not entry.contribution.title:
        statistics.neighbours.add(entry.location.address, "", entry.contribution.headings)


def _resolved(inbound: Sequence[InboundLinks], batch: list[tuple[int, bytes]]) -> list[tuple[int, ResolvedLinks]]:
    """`batch` has the number of each page's site, and its links."""
    by_site = defaultdict(list)
    for number, links in batch:
        by_site[number].append(links)
    return [(number, inbound[number].resolve(map(_unpacked, pages))) for number, pages in by_site.items()]


def _usual_hosts(sizes: Mapping[tuple[str, str, object], int]) -> dict[str, str]:
    """For a folder or a server, the host that most of its pages claim, if they claim any. The rest belong there too."""
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    for (origin, host, _), size in sizes.items():
        if host:
            claims[origin][host] += size
    return {origin: host for origin, hosts in claims.items() for host in hosts if 2 * hosts[host] > hosts.total()}
