"""Asks the back ends for a topic's pages, and reads as many of them as it needs."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from aboutness.corpus.build.outages import Postponed, has_waited_enough, is_temporary
from aboutness.corpus.records import Drop
from aboutness.corpus.search import Query, Search
from aboutness.corpus.search.citations import IndexedCitations
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.corpus.selection.screen import PageScreen, Reason
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.store.progress import SavedProgress
from aboutness.corpus.topics import Topic
from aboutness.corpus.wayback.addresses import archived, is_safe_to_request, original_address
from aboutness.corpus.wayback.responses import captured
from aboutness.errors import AboutnessError
from aboutness.genre import GenreModel
from aboutness.page import Document, ObstacleKind, read_page
from aboutness.urls import host_of, page_key

if TYPE_CHECKING:
    from aboutness.corpus.search.downloads import Downloader
    from aboutness.sources.web import Response

# When this many hosts in a row give no answer, our own network is taken to be down.
SILENT_HOSTS = 15
_NOT_HTML = re.compile(r"[^?]*[^/]/[^/?]*\.(docx?|pptx?|xlsx?|epub|zip|jpe?g|png|gif|mp[34])(\?|$)", re.IGNORECASE)


class HitCollector:
    """Pages in a local index are read as soon as they are found. Others wait until `download` picks them."""

    def __init__(
        self,
        topic: Topic,
        screen: PageScreen,
        searches: Sequence[Search],
        genres: GenreModel,
        downloader: "Downloader | None",
        progress: SavedProgress | None,
    ) -> None:
        self._topic, self._screen, self._searches = topic, screen, searches
        self._downloader, self._progress = downloader, progress
        self._read: set[str] = set()
        self._silent_hosts: set[str | None] = set()
        self._is_answered, self._failure, self._is_private = False, "", False
        self._downloads = 0
        self._put_off: list[str] = []
        self.likely_genre = cache(partial(_likely_genre, genres))

    def ask(self, query: Query) -> list[str]:
        """Asks every back end, and returns the hits still to be downloaded, taking one from each back end in turn."""
        waiting, query = [], replace(query, hosts=self._screen.settings.include_hosts)
        for place, search in enumerate(self._searches):
            if isinstance(search, LocalIndex | IndexedCitations):
                new = self._take(search.search(query))
                self._screen.add((address, search.stored(address) or Drop.NOT_INDEXED) for address in new)
            else:
                waiting.append(self._worth_downloading(self._hits(place, search, query)))
        return list(dict.fromkeys(address for turn in zip_longest(*waiting) for address in turn if address))

    def unread(self, addresses: Iterable[str]) -> list[str]:
        return [address for address in addresses if address not in self._read]

    def download(self, wanted: Iterable[tuple[Sequence[str], int]], genres: Collection[str]) -> bool:
        """Downloads more pages from each list of hits, up to its count. Returns False if none was left.

        Addresses go first that look like a genre of which the topic has few pages.
        """
        tally, wave = Counter[str | None](genres), []
        for hits, count in wanted:
            left = self.unread(hits)
            for _ in range(min(count, len(left))):
                best = min(left, key=lambda address: tally[self.likely_genre(address)])
                tally[self.likely_genre(best)] += 1
                left.remove(best)
                wave += self._take([best])
        if wave and self._downloader:
            self._screen.add(map(self._received, self._downloader.download(wave)))
            if len(self._silent_hosts) >= SILENT_HOSTS:
                raise Postponed(f"the network seems to be down; {self._failure}")
        return bool(wave)

    def require_answers(self, found: int, wanted: int) -> None:
        """Raises if the topic has too few sources because downloads failed, so that it is not saved as finished."""
        is_most = 2 * len(self._put_off) >= self._downloads
        is_short = not found or (found < wanted and is_most)
        is_total_failure = is_most and not found
        if self._put_off and is_short and (is_total_failure or not self._has_waited_enough()):
            raise Postponed(
                f"{len(self._put_off)} of its {self._downloads} pages could not be fetched just now, "
                f"such as {self._put_off[0]}; run the same command again later"
            )
        if self._silent_hosts and not self._is_answered and not self._screen.candidates:
            if self._is_private:
                raise AboutnessError(f"none of its pages could be fetched; {self._failure} (see --allow-host)")
            raise Postponed(f"none of its pages could be fetched; {self._failure}")

    def _has_waited_enough(self) -> bool:
        return self._progress is not None and has_waited_enough(self._progress, self._topic.id)

    def _received(self, response: "Response") -> tuple[str, PageCapture | ObstacleKind]:
        self._downloads += 1
        # The reason goes into the manifest, and a query may hold a key.
        failure = f"{response.requested.partition('?')[0]}: {response.problem}"
        if is_temporary(response):
            self._put_off.append(failure)
        if response.status is None and not response.is_dead_end:
            self._silent_hosts.add(host_of(response.requested))
            self._failure, self._is_private = failure, response.is_private
        else:
            self._silent_hosts.clear()
            self._is_answered = True
        return response.requested, captured(response)

    def _hits(self, place: int, search: Search, query: Query) -> Sequence[str]:
        """Only addresses are saved: a search engine's terms may forbid keeping its titles and snippets."""
        key = repr((place, search.name, query.limit, query.nugget, query.genre, self._topic.title))
        if self._progress and (saved := self._progress.hits(self._topic.id, key)) is not None:
            return saved
        hits = list(map(_to_request, search.search(query)))
        if self._progress:
            self._progress.save_hits(self._topic.id, key, hits)
        return hits

    def _take(self, addresses: Iterable[str]) -> list[str]:
        new = self.unread(dict.fromkeys(addresses))
        self._read.update(new)
        return new

    def _worth_downloading(self, hits: Sequence[str]) -> list[str]:
        for address in self.unread(hits):
            if reason := self._refusal(address):
                self._read.add(address)
                self._screen.dropped[address] = reason
        return self.unread(hits)

    def _refusal(self, address: str) -> Reason | None:
        if not is_safe_to_request(address):
            return ObstacleKind.NOT_FETCHED
        if self._topic.article and page_key(address) == page_key(self._topic.article.url):
            return Drop.COPY_OF_SUMMARY
        if _NOT_HTML.match(address):
            return ObstacleKind.NOT_HTML
        return self._screen.refusal(original_address(address))


def _to_request(hit: str) -> str:
    address = hit.partition("#")[0]
    return copy.bare if (copy := archived(address)) else address


def _likely_genre(genres: GenreModel, address: str) -> str | None:
    url = original_address(address)
    return genres.classify(read_page(Document(url, url))).genre
