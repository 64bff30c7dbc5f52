"""Which addresses a crawl will fetch, and in what order."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from yarl import URL

from aboutness.messages import joined, message
from aboutness.page import Document
from aboutness.sources.formats.address_lists import Columns
from aboutness.sources.formats.http_messages import not_fetched
from aboutness.sources.inputs import Inputs
from aboutness.sources.links import CrawlLinks
from aboutness.sources.logins import logs_out
from aboutness.sources.paths import chooser
from aboutness.sources.web.addresses import anonymous, parse, site_of, without_parameters, without_session
from aboutness.sources.web.aliases import Aliases
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Response
from aboutness.sources.web.variants import Variants, path_of
from aboutness.urls import page_key, route_of, url_path, without_secrets


class CrawlScope(NamedTuple):
    site: str
    folder: str = "/"

    def holds(self, url: URL) -> bool:
        return site_of(url) == self.site and f"{url.raw_path}/".startswith(self.folder)


class Visit(NamedTuple):
    url: str
    found_in: NetworkZone | None
    scope: CrawlScope
    depth: int = 0
    """0 for an address that was named or listed."""
    answer: Response | None = None
    """The response, for a named address that was already fetched to see if it is a sitemap."""
    route: str = ""
    """As in #/about, for a page that scripts show at that address."""
    linked_from: str | None = None
    """The first page that was found to link to it. None if it was named or listed."""

    @property
    def address(self) -> str:
        """The address that reports show."""
        return without_session(self.url) + self.route


def scope_of(named: URL, reached: URL) -> CrawlScope:
    """The named address's folder, on the site that it led to."""
    named_path, reached_path = without_session(named.raw_path), without_session(reached.raw_path)
    scope = CrawlScope(site_of(reached), named_path.rpartition("/")[0] + "/")
    if scope.holds(reached) and reached_path != f"{named_path}/":
        return scope
    return CrawlScope(scope.site, reached_path.rpartition("/")[0] + "/")


class Frontier:
    """First in, first out, so a crawl goes breadth first and its order depends on the site alone.

    What may be a variant of a known page waits for `release`.
    """

    def __init__(self, inputs: Inputs, aliases: Aliases) -> None:
        self.waiting: deque[Visit | Document] = deque()
        self.excluded: set[str] = set()
        self.columns: dict[str, Columns] = {}
        self._inputs, self._aliases = inputs, aliases
        self._has_session = any(name.lower() == "cookie" for name, _ in inputs.network.headers)
        self._chooser = chooser(inputs.include, inputs.exclude)
        self._listed: set[str] = set()
        self._keys: set[str] = set()
        self._paths: set[str] = set()
        self._seen_links: dict[CrawlScope, set[str]] = {}
        self._variants = Variants[Visit]()
        self._not_followed: Counter[str] = Counter()
        self._rerouted: Counter[str] = Counter()

    def add(self, visit: Visit) -> None:
        if visit.route and not self._inputs.render:
            self.add(visit._replace(route=""))
        if visit.address not in self._listed:
            self._listed.add(visit.address)
            self._remember(page_key(visit.address))
            self._queue(visit)

    def add_listed(self, address: str, found_in: NetworkZone | None, columns: Columns) -> None:
        if not (url := self._local(address)):
            self.waiting.append(not_fetched(without_secrets(address)[:200], message("fetch.bad-address")))
            return
        visit = Visit(str(anonymous(url)), found_in, CrawlScope(site_of(url)), route=route_of(address))
        if columns:
            self.columns.setdefault(visit.address, columns)
        if self._is_chosen(visit.address):
            self.add(visit)

    def add_links(
        self, links: Iterable[str], found_in: NetworkZone | None, scope: CrawlScope, depth: int, page: str | None = None
    ) -> None:
        """Queues the links that are new and in scope, without holding any back as variants."""
        for visit, _ in self._new(links, found_in, scope, depth, page):
            self._queue(visit)

    def follow(self, page: Visit, links: CrawlLinks) -> None:
        key, canonical = page_key(page.address), self._canonical(page, links)
        redundant = self._variants.redundant_names(key, canonical, links.headline)
        if redundant and links.canonical:
            self.add_links([links.canonical], page.found_in, page.scope, page.depth + 1, page.address)
        # Filters may be written as folders, as in /shop/red/large.
        copied = f"{canonical.rstrip('/')}/" if canonical and canonical != key and page.depth else None
        led_on = False
        for visit, has_known_path in self._new(
            links.addresses, page.found_in, page.scope, page.depth + 1, page.address
        ):
            found = page_key(visit.address)
            may_be_variant = (has_known_path and "?" in found) or (copied and found.startswith(copied))
            # A depth limit needs every page to be reached by its shortest way.
            if may_be_variant and self._inputs.max_depth is None and not visit.route:
                self._variants.hold(found, visit)
                # A link that holds this page's own address is a login or share link, and leads to no new page.
                led_on |= self._variants.is_trusted(found) and url_path(page.address) not in unquote(found)
            else:
                self._queue(visit)
                led_on = True
        self._variants.record(key, redundant, led_on=led_on)

    def release(self) -> bool:
        """Queues some held variants, and returns whether there is more to fetch.

        Call it once every page has given its links.
        """
        self.waiting.extend(self._variants.release(self._keys))
        return bool(self.waiting)

    def notes(self) -> Iterator[str]:
        for site, (_, staging) in self._aliases.copies.items():
            yield message("note.staging", staging=str(staging), site=site, count=self._rerouted[site])
        counts = self._not_followed + Counter({message("note.variants"): self._variants.passed_over})
        if counts:
            links = (message("note.links", count=count, kind=kind) for kind, count in counts.items())
            yield message("note.not-followed", counts=joined(links))

    def _new(
        self, links: Iterable[str], found_in: NetworkZone | None, scope: CrawlScope, depth: int, page: str | None
    ) -> Iterator[tuple[Visit, bool]]:
        """Each link that is wanted and new, with whether a known page has the same path."""
        seen = self._seen_links.setdefault(scope, set())
        for link in links:
            if link in seen:
                continue
            seen.add(link)
            if not (url := self._local(link)):
                continue
            if site_of(url) != scope.site:
                self._not_followed[message("note.other-sites")] += 1
            elif not scope.holds(url):
                self._not_followed[message("note.outside", folder=scope.folder)] += 1
            elif self._has_session and logs_out(url.raw_path_qs):
                self._not_followed[message("note.log-out")] += 1
            else:
                text = without_parameters(str(anonymous(url)), lambda name: name.startswith("utm_"))
                visit = Visit(text, found_in, scope, depth, route=route_of(link), linked_from=page)
                if (key := page_key(visit.address)) not in self._keys and self._is_chosen(visit.address):
                    has_known_path = path_of(key) in self._paths
                    self._remember(key)
                    yield visit, has_known_path

    def _remember(self, key: str) -> None:
        self._keys.add(key)
        self._paths.add(path_of(key))

    def _queue(self, visit: Visit) -> None:
        if visit.route and not self._inputs.render:
            self.waiting.append(not_fetched(visit.address, message("fetch.hash-route")))
        else:
            self.waiting.append(visit)

    def _local(self, address: str) -> URL | None:
        if not (url := parse(address)):
            return None
        if (local := self._aliases.local(url)) is not url:
            self._rerouted[site_of(url)] += 1
        return local

    def _canonical(self, page: Visit, links: CrawlLinks) -> str | None:
        url = parse(links.canonical or "")
        if url and site_of(url := self._aliases.local(url)) == page.scope.site:
            return page_key(without_session(str(url)))
        return None

    def _is_chosen(self, url: str) -> bool:
        is_chosen = self._chooser(url_path(url))
        if not is_chosen:
            self.excluded.add(page_key(url))
        return is_chosen
