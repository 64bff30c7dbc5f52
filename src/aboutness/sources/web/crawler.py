"""Fetches the addresses that were named or listed, and in a crawl, those that they link to."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import replace
from itertools import islice
from typing import Self

from yarl import URL

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind
from aboutness.sources.formats.address_lists import read_list
from aboutness.sources.formats.http_messages import TURNED_AWAY, redirected
from aboutness.sources.formats.sitemaps import Sitemap, parse_sitemap
from aboutness.sources.inputs import Inputs
from aboutness.sources.links import CrawlLinks
from aboutness.sources.logins import behind_login, excused, leads_to_login, login_in_place
from aboutness.sources.shards import FetchedPage, WorkItem
from aboutness.sources.web.addresses import anonymous, parse, site_of, without_session
from aboutness.sources.web.client import Client
from aboutness.sources.web.frontier import CrawlScope, Frontier, Visit, scope_of
from aboutness.sources.web.records import REDIRECTS, Request, Response
from aboutness.sources.web.saved_crawl import SavedCrawl
from aboutness.sources.web.sitemap_reader import ListedAddress, SitemapReader, sitemap_in
from aboutness.sources.web.staging import Staging
from aboutness.urls import page_key, route_of, text_without_secrets, without_secrets

DEFAULT_CRAWL_PAGES = 10_000
IN_FLIGHT = 64
# After this long a wait for a slow site, the pages in hand go to the workers, so that progress shows.
_WAIT_SECONDS = 0.1
# Requests are started and waited for in batches, since each switch of thread costs a good part of a request.
_BATCH = 24

_log = logging.getLogger("aboutness")


class Crawler:
    """Fetches pages in order. Its methods yield None while they wait for a server, or for a call to `follow`."""

    def __init__(self, inputs: Inputs, named: list[str]) -> None:
        self._inputs, self._has_named = inputs, bool(named)
        self._limit = inputs.max_pages or (DEFAULT_CRAWL_PAGES if inputs.crawl else sys.maxsize)
        self._started: deque[tuple[Visit, Future[Response]] | Document] = deque()
        self._awaiting_links: deque[Visit] = deque()
        self._delivered: set[str] = set()
        self._delivered_keys: set[str] = set()
        self._login_paths: dict[str, set[str]] = {}
        self._count = 0
        self._saved_crawls: list[SavedCrawl] = []
        self._unfinished_sitemap: str | None = None
        self.client = Client(inputs.network, named, keep_cookies=True)
        self._frontier = Frontier(inputs, self.client.session.aliases)
        self._staging = Staging(self.client)
        self._sitemaps = SitemapReader(self.client, self._staging)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.client.close()
        for saved in self._saved_crawls:
            saved.close(finished=error is None)
        if error:
            return
        for note in self._frontier.notes():
            _log.warning(text_without_secrets(note))
        if self._frontier.waiting and self._inputs.max_pages:
            _log.warning(message("note.stopped", pages=self._count))

    @property
    def expected(self) -> int:
        return min(self._count + len(self._started) + len(self._frontier.waiting), self._limit)

    @property
    def excluded(self) -> int:
        return len(self._frontier.excluded)

    def named(self, addresses: list[str]) -> Iterator[WorkItem | None]:
        urls = [anonymous(url) for url in map(parse, addresses) if url]
        requests = [Request(str(url), None, stays_on_site=self._inputs.crawl) for url in urls]
        answers = [self.client.fetch(request) for request in requests]
        for address, url, answer in zip(addresses, urls, answers, strict=True):
            response = self._followed(answer.result())
            if found := sitemap_in(response):
                self._add(
                    self._sitemaps.pages(found, str(url), response.zone) if isinstance(found, Sitemap) else [found]
                )
                continue
            reached = URL(response.url, encoded=True)
            # Patterns to include take the place of the folder.
            scope = CrawlScope(site_of(reached)) if self._inputs.include else scope_of(url, reached)
            self._frontier.add(Visit(str(url), None, scope, answer=response, route=route_of(address)))
            if self._inputs.crawl and not response.problem:
                self._staging.learn_from_page(response)
            if self._inputs.crawl and self._inputs.max_depth is None and not response.problem:
                for entry in self._sitemaps.of_site(reached, response.zone):
                    if isinstance(entry, Document):
                        self._frontier.waiting.append(entry)
                    else:
                        self._frontier.add_links([entry.address], entry.found_in, scope, 1)
                    if self._is_full():
                        self._unfinished_sitemap = str(url)
                        break
        yield from self._fetch_waiting(repr(addresses))

    def listed(self, text: str, name: str) -> Iterator[WorkItem | None]:
        """The pages of a sitemap or a list that the user holds. Its addresses count as named."""
        sitemap = parse_sitemap(text)
        entries, columns = (sitemap.addresses, {}) if sitemap else read_list(text, name)
        urls = [url for entry in entries if isinstance(entry, str) and (url := parse(entry))]
        with_headers = bool(self._inputs.network.headers) and not self._has_named
        if with_headers and len(set(map(site_of, urls))) > 1:
            raise AboutnessError(f"{name} lists several hosts; name an address of the one that the headers are for")
        for url in urls:
            self.client.session.name(url, with_headers=with_headers)
        if sitemap:
            self._add(self._sitemaps.pages(sitemap, name, None))
        else:
            self._add(
                ListedAddress(one, None, columns.get(one, ())) if isinstance(one, str) else one for one in entries
            )
        yield from self._fetch_waiting(text)

    def unreached(self) -> Iterator[Document]:
        """One unreadable document for all that the default page limit left unfetched.

        None if the user set the limit.
        """
        left = (each.source if isinstance(each, Document) else each.address for each in self._frontier.waiting)
        if (first := next(left, self._unfinished_sitemap)) and not self._inputs.max_pages:
            reason = message("limit.crawl", limit=self._limit)
            yield Document(first, obstacle=Obstacle(ObstacleKind.NOT_FETCHED, reason))

    def follow(self, links: CrawlLinks) -> None:
        """Take the links of the next page that was marked to give them."""
        self._frontier.follow(self._awaiting_links.popleft(), links)

    def _followed(self, response: Response) -> Response:
        """A crawl's start may redirect to another site, which is followed once it is known not to be production."""
        if response.status not in REDIRECTS or not self._inputs.crawl:
            return response
        if leads_to_login(response.requested, response.headers.get("location", "")):
            return response
        self._staging.learn_from_redirect(response)
        return self.client.fetch(Request(response.requested, None)).result()

    def _add(self, entries: Iterable[ListedAddress | Document]) -> None:
        for entry in entries:
            if isinstance(entry, Document):
                self._frontier.waiting.append(entry)
            else:
                self._frontier.add_listed(*entry)
            if self._is_full():
                self._unfinished_sitemap = entry.source if isinstance(entry, Document) else entry.address
                break

    def _is_full(self) -> bool:
        """Whether enough addresses are queued: twice the page limit, since several may turn out to be one page."""
        return len(self._frontier.waiting) > 2 * self._limit

    def _fetch_waiting(self, start: str) -> Iterator[WorkItem | None]:
        saved = SavedCrawl(repr((start, self._inputs.network.headers)), restart=self._inputs.restart)
        self._saved_crawls.append(saved)
        while self._start_more(saved) or self._awaiting_links or self._release():
            if not self._started:
                yield None
            elif isinstance(started := self._started.popleft(), Document):
                self._count += 1
                yield started
            else:
                visit, answer = started
                if not answer.done() and wait([answer, *self._next_answers()], _WAIT_SECONDS).not_done:
                    yield None
                if not visit.answer:
                    saved.add(answer.result())
                if item := self._deliver(visit, answer.result()):
                    self._count += 1
                    yield self._with_columns(item, visit) if self._frontier.columns else item

    def _with_columns(self, item: FetchedPage | Document, visit: Visit) -> WorkItem:
        """Adds the page's row of the user's table, or else the row of the address that redirected to it."""
        document, rows = item if isinstance(item, Document) else item.document, self._frontier.columns
        document = replace(document, columns=rows.get(document.source) or rows.get(visit.address, ()))
        return document if isinstance(item, Document) else item._replace(document=document)

    def _release(self) -> bool:
        return not self._frontier.waiting and self._frontier.release() and self._count < self._limit

    def _next_answers(self) -> list[Future[Response]]:
        return [each[1] for each in islice(self._started, _BATCH) if not isinstance(each, Document)]

    def _start_more(self, saved: SavedCrawl) -> bool:
        waiting, started = self._frontier.waiting, self._started
        if len(started) > IN_FLIGHT - _BATCH:
            return True
        while waiting and len(started) < min(IN_FLIGHT, self._limit - self._count):
            if isinstance(visit := waiting.popleft(), Document):
                started.append(visit)
            elif known := visit.answer or saved.get(visit.url):
                answer: Future[Response] = Future()
                answer.set_result(known)
                started.append((visit, answer))
            else:
                request = Request(
                    visit.url, visit.found_in, pages_only=True, pdf=self._inputs.pdf, stays_on_site=visit.depth > 0
                )
                started.append((visit, self.client.fetch(request)))
        return bool(started)

    def _is_login_wall(self, document: Document) -> bool:
        """Whether the same login form has now been served at three or more paths, and so stands in for other pages."""
        if (text := login_in_place(document)) is None:
            return False
        paths = self._login_paths.setdefault(text, set())
        paths.add(document.source.partition("?")[0])
        return len(paths) > 2

    def _turned_away(self, visit: Visit, document: Document) -> Document:
        """A refusal at /my-account or the like hides no page, unless the user named it or sent headers to log in."""
        return excused(document) if visit.depth and not self._inputs.network.headers else document

    def _deliver(self, visit: Visit, response: Response) -> FetchedPage | Document | None:
        """A page is delivered once, however many addresses lead to it."""
        asked = visit.address
        reached = without_session(response.url) + visit.route
        document = replace(response, requested=asked, url=reached).document(pdf=self._inputs.pdf)
        url = asked if response.problem else reached
        key = page_key(url)
        if url != asked and leads_to_login(asked, url, document):
            return self._turned_away(visit, behind_login(asked, url))
        if url == asked and self._is_login_wall(document):
            return self._turned_away(visit, behind_login(asked))
        if response.status in TURNED_AWAY:
            document = self._turned_away(visit, document)
        if visit.depth and response.problem and not response.hides_page:
            document = _with_link_source(document, visit)
        if visit.depth and key in self._delivered_keys:
            return None
        if url in self._delivered:
            return None if url == asked else redirected(asked, url)
        if visit.depth and url != asked and not visit.scope.holds(URL(url, encoded=True)):
            return redirected(asked, url)
        self._delivered.add(url)
        self._delivered_keys.add(key)
        depth_limit = self._inputs.max_depth
        gives_links = self._inputs.crawl and not document.obstacle and visit.depth != depth_limit
        if gives_links:
            self._awaiting_links.append(visit._replace(url=response.url, found_in=response.zone, answer=None))
        is_only_start = self._inputs.crawl and not (self._count or self._started or self._frontier.waiting)
        return FetchedPage(document, response.zone, gives_links, is_only_start)


def _with_link_source(document: Document, visit: Visit) -> Document:
    """An address that leads to no page is mended where it is written, so its reason says where that is."""
    if not (obstacle := document.obstacle):
        return document
    if visit.linked_from:
        reason = message("fetch.linked", problem=obstacle.reason, page=without_secrets(visit.linked_from))
    else:
        reason = message("fetch.in-sitemap", problem=obstacle.reason)
    return replace(document, obstacle=obstacle._replace(reason=reason))
