"""Which addresses a crawl will fetch, and in what order."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from yarl import URL

from aboutness.page import Document
from aboutness.sources.formats.http_messages import not_fetched
from aboutness.sources.inputs import Inputs
from aboutness.sources.paths import chooser
from aboutness.sources.web.addresses import anonymous, parse, site_of
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Response
from aboutness.urls import page_key, url_path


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
    """Of a named address, which was fetched to see if it is a sitemap."""


def scope_of(named: URL, reached: URL) -> CrawlScope:
    """The named address's folder, on the site that it led to."""
    scope = CrawlScope(site_of(reached), named.raw_path.rpartition("/")[0] + "/")
    if scope.holds(reached) and reached.raw_path != f"{named.raw_path}/":
        return scope
    return CrawlScope(scope.site, reached.raw_path.rpartition("/")[0] + "/")


class Frontier:
    """First in, first out, so a crawl goes breadth first and its order depends on the site alone."""

    def __init__(self, inputs: Inputs) -> None:
        self.waiting: deque[Visit | Document] = deque()
        self.excluded: set[str] = set()
        self._chooser = chooser(inputs.include, inputs.exclude)
        self._listed: set[str] = set()
        self._keys: set[str] = set()
        self._weighed: dict[CrawlScope, set[str]] = {}

    def add(self, visit: Visit) -> None:
        if visit.url not in self._listed:
            self._listed.add(visit.url)
            self._keys.add(page_key(visit.url))
            self.waiting.append(visit)

    def add_listed(self, address: str, found_in: NetworkZone | None) -> None:
        if not (url := parse(address)):
            self.waiting.append(not_fetched(address[:200], "it is not a valid http:// or https:// address"))
        elif self._is_chosen(text := str(anonymous(url))):
            self.add(Visit(text, found_in, CrawlScope(site_of(url))))

    def add_links(self, links: Iterable[str], found_in: NetworkZone | None, scope: CrawlScope, depth: int) -> None:
        weighed = self._weighed.setdefault(scope, set())
        for link in links:
            if link in weighed:
                continue
            weighed.add(link)
            if (url := parse(link)) and scope.holds(url):
                text = str(_untracked(anonymous(url)))
                if (key := page_key(text)) not in self._keys and self._is_chosen(text):
                    self._keys.add(key)
                    self.waiting.append(Visit(text, found_in, scope, depth))

    def _is_chosen(self, url: str) -> bool:
        is_chosen = self._chooser(url_path(url))
        if not is_chosen:
            self.excluded.add(page_key(url))
        return is_chosen


def _untracked(url: URL) -> URL:
    trackers = [name for name in url.query if name.startswith("utm_")] if url.raw_query_string else []
    return url.without_query_params(*trackers) if trackers else url
