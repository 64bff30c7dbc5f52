"""Fetches the addresses that were named or listed, and in a crawl, those that they link to."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from itertools import islice
from typing import Self

from yarl import URL

from aboutness.errors import AboutnessError
from aboutness.page import Document, Obstacle, ObstacleKind
from aboutness.sources.formats.address_lists import read_list
from aboutness.sources.formats.http_messages import redirected
from aboutness.sources.formats.sitemaps import Sitemap, parse_sitemap
from aboutness.sources.inputs import Inputs
from aboutness.sources.logins import behind_login, leads_to_login
from aboutness.sources.shards import FetchedPage, WorkItem
from aboutness.sources.web.addresses import anonymous, parse, site_of
from aboutness.sources.web.client import IN_FLIGHT, Client
from aboutness.sources.web.frontier import CrawlScope, Frontier, Visit, scope_of
from aboutness.sources.web.records import Request, Response
from aboutness.sources.web.saved_crawl import SavedCrawl
from aboutness.sources.web.sitemap_reader import ListedAddress, SitemapReader, sitemap_in
from aboutness.tallies import counted
from aboutness.urls import page_key

DEFAULT_CRAWL_PAGES = 10_000
# After this long a wait for a slow site, the pages in hand go to the workers, so that progress shows.
_PATIENCE = 0.1
# Requests are started and waited for in batches, since each switch of thread costs a good part of a request.
_BATCH = 24

_log = logging.getLogger("aboutness")


class Crawler:
    """Its methods yield None while they wait for a server, or for the links that `follow` must be given."""

    def __init__(self, inputs: Inputs, named: list[str]) -> None:
        self._inputs, self._has_named = inputs, bool(named)
        self._room = inputs.max_pages or (DEFAULT_CRAWL_PAGES if inputs.crawl else sys.maxsize)
        self._frontier = Frontier(inputs)
        self._started: deque[tuple[Visit, Future[Response]] | Document] = deque()
        self._awaiting_links: deque[Visit] = deque()
        self._delivered: set[str] = set()
        self._delivered_keys: set[str] = set()
        self._count = 0
        self._saved_crawls: list[SavedCrawl] = []
        self.client = Client(inputs.network, named)
        self._sitemaps = SitemapReader(self.client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.client.close()
        for saved in self._saved_crawls:
            saved.close(finished=error is None)
        if not error and self._frontier.waiting and self._inputs.max_pages:
            _log.warning(f"stopped after {self._count:,} pages, with more to fetch; --max-pages sets the limit")

    @property
    def expected(self) -> int:
        return min(self._count + len(self._started) + len(self._frontier.waiting), self._room)

    @property
    def excluded(self) -> int:
        return len(self._frontier.excluded)

    def named(self, addresses: list[str]) -> Iterator[WorkItem | None]:
        urls = [anonymous(url) for url in map(parse, addresses) if url]
        answers = [self.client.start(self.client.session.fetch(Request(str(url), None))) for url in urls]
        for url, answer in zip(urls, answers, strict=True):
            response = answer.result()
            if found := sitemap_in(response):
                self._add(
                    self._sitemaps.pages(found, str(url), response.zone) if isinstance(found, Sitemap) else [found]
                )
                continue
            reached = URL(response.url, encoded=True)
            # Patterns to include take the place of the folder.
            scope = CrawlScope(site_of(reached)) if self._inputs.include else scope_of(url, reached)
            self._frontier.add(Visit(str(url), None, scope, answer=response))
            if self._inputs.crawl and self._inputs.max_depth is None and not response.problem:
                for entry in self._sitemaps.of_site(reached, response.zone):
                    if isinstance(entry, Document):
                        self._frontier.waiting.append(entry)
                    else:
                        self._frontier.add_links([entry.address], entry.found_in, scope, 1)
                    if self._is_full():
                        break
        yield from self._drain(repr(addresses))

    def listed(self, text: str, name: str) -> Iterator[WorkItem | None]:
        """The pages of a sitemap or a list that the user holds. Its addresses count as named."""
        sitemap = parse_sitemap(text)
        entries = sitemap.addresses if sitemap else read_list(text, name)
        urls = [url for entry in entries if isinstance(entry, str) and (url := parse(entry))]
        with_headers = bool(self._inputs.network.headers) and not self._has_named
        if with_headers and len(set(map(site_of, urls))) > 1:
            raise AboutnessError(f"{name} lists several hosts; name an address of the one that the headers are for")
        for url in urls:
            self.client.session.name(url, with_headers=with_headers)
        if sitemap:
            self._add(self._sitemaps.pages(sitemap, name, None))
        else:
            self._add(ListedAddress(entry, None) if isinstance(entry, str) else entry for entry in entries)
        yield from self._drain(text)

    def unreached(self) -> Iterator[Document]:
        """One document for all that the default limit kept from being fetched. A limit that the user set is meant."""
        if (waiting := self._frontier.waiting) and not self._inputs.max_pages:
            first = waiting[0].source if isinstance(waiting[0], Document) else waiting[0].url
            left = counted(len(waiting), "link")
            reason = f"the crawl stopped at its limit of {self._room:,} pages, with {left} to go; set --max-pages"
            yield Document(first, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))

    def follow(self, links: list[str]) -> None:
        """Take the links of the next page that was marked to give them."""
        visit = self._awaiting_links.popleft()
        self._frontier.add_links(links, visit.found_in, visit.scope, visit.depth + 1)

    def _add(self, entries: Iterable[ListedAddress | Document]) -> None:
        for entry in entries:
            if isinstance(entry, Document):
                self._frontier.waiting.append(entry)
            else:
                self._frontier.add_listed(*entry)
            if self._is_full():
                break

    def _is_full(self) -> bool:
        """Twice the limit leaves room for the addresses that turn out to be one page."""
        return len(self._frontier.waiting) > 2 * self._room

    def _drain(self, start: str) -> Iterator[WorkItem | None]:
        saved = SavedCrawl(repr((start, self._inputs.network.headers)), restart=self._inputs.restart)
        self._saved_crawls.append(saved)
        while self._start_more(saved) or self._awaiting_links:
            if not self._started:
                yield None
            elif isinstance(started := self._started.popleft(), Document):
                self._count += 1
                yield started
            else:
                visit, answer = started
                if not answer.done() and wait([answer, *self._next_answers()], _PATIENCE).not_done:
                    yield None
                if not visit.answer:
                    saved.add(answer.result())
                if item := self._deliver(visit, answer.result()):
                    self._count += 1
                    yield item

    def _next_answers(self) -> list[Future[Response]]:
        return [each[1] for each in islice(self._started, _BATCH) if not isinstance(each, Document)]

    def _start_more(self, saved: SavedCrawl) -> bool:
        waiting, started = self._frontier.waiting, self._started
        if len(started) > IN_FLIGHT - _BATCH:
            return True
        while waiting and len(started) < min(IN_FLIGHT, self._room - self._count):
            if isinstance(visit := waiting.popleft(), Document):
                started.append(visit)
            elif known := visit.answer or saved.get(visit.url):
                answer: Future[Response] = Future()
                answer.set_result(known)
                started.append((visit, answer))
            else:
                request = Request(visit.url, visit.found_in, pages_only=True, stays_on_site=visit.depth > 0)
                started.append((visit, self.client.start(self.client.session.fetch(request))))
        return bool(started)

    def _deliver(self, visit: Visit, response: Response) -> WorkItem | None:
        """A page is delivered once, however many addresses lead to it."""
        document = response.document()
        url, key = document.source, page_key(document.source)
        if url != visit.url and leads_to_login(visit.url, url, document):
            return behind_login(visit.url, url)
        if visit.depth and key in self._delivered_keys:
            return None
        if url in self._delivered:
            return None if url == visit.url else redirected(visit.url, url)
        if visit.depth and url != visit.url and not visit.scope.holds(URL(url, encoded=True)):
            return redirected(visit.url, url)
        self._delivered.add(url)
        self._delivered_keys.add(key)
        depth_limit = self._inputs.max_depth
        gives_links = self._inputs.crawl and not document.obstacle and visit.depth != depth_limit
        if gives_links:
            self._awaiting_links.append(visit._replace(found_in=response.zone, answer=None))
        return FetchedPage(document, response.zone, gives_links, self._inputs.crawl and visit.answer is not None)
