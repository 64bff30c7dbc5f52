"""The links of a topic's own Wikipedia article, to download or to look up in local indexes."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, product
from urllib.parse import quote, unquote

from aboutness.corpus.search.interface import Query
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.wayback.addresses import original_address
from aboutness.urls import without_index, without_secrets

_PARTS = re.compile(r"https?://(?:www\.)?([^/?]*)([^?]*)(.*)", re.IGNORECASE)


class Citations:
    name = "citations"

    def search(self, query: Query) -> Sequence[str]:
        """All the article's links, whatever the limit, for the query on the topic alone. Other queries get none."""
        article = query.topic.article
        return article.external_links if article and not (query.nugget or query.genre) else ()


class IndexedCitations(Citations):
    def __init__(self, indexes: Sequence[LocalIndex]) -> None:
        self._indexes = tuple(indexes)
        self.name = f"citations in {' and '.join(index.name for index in indexes)}"

    def search(self, query: Query) -> Sequence[str]:
        """Each link as an index spells it. One that no index has is given too, so that it is counted."""
        return list(dict.fromkeys(map(self._as_indexed, super().search(query))))

    def stored(self, address: str) -> PageCapture | None:
        return next(filter(None, (index.stored(address) for index in self._indexes)), None)

    def _as_indexed(self, link: str) -> str:
        link = without_secrets(link.partition("#")[0])
        # A page that is cited beside its copy in the Wayback Machine is one hit.
        own = original_address(link)
        known = (index.addresses_of(url) for url in (*_spellings(own), link) for index in self._indexes)
        return next(chain.from_iterable(known), own)


def _spellings(address: str) -> Iterator[str]:
    """The address with and without https, `www.`, percent escapes and a last slash, as an index may spell it."""
    yield address
    if parts := _PARTS.fullmatch(address):
        host, path, query = parts[1].lower(), without_index(parts[2]).removesuffix("/"), parts[3]
        paths = dict.fromkeys((path, unquote(path), quote(path, safe="/%:@!$&'()*+,;=", errors="replace")))
        for start, middle, end in product(("https://", "https://www.", "http://", "http://www."), paths, ("", "/")):
            yield f"{start}{host}{middle}{end}{query}"
