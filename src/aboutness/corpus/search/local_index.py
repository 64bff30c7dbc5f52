"""Searches an index that `index_pages` made."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
import tantivy
from tantivy import Occur

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.search.index_folder import open_index, tantivy_errors
from aboutness.corpus.search.interface import Query
from aboutness.corpus.selection.relevance import Subject
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.support.nugget_patterns import NuggetPattern
from aboutness.corpus.terms import terms
from aboutness.corpus.topics import Topic
from aboutness.errors import AboutnessError
from aboutness.urls import unmarked

QUERY_TERMS = 16
# A page that scores less than this share of the topic's best pages is not worth reading.
LEAST_SCORE_SHARE = 0.25
# The rank of the hit whose score that share is taken of. The top hits are often copies of the summary, which score far
# above any source.
REFERENCE_RANK = 10
COPIES_A_PAGE, LISTED_COPIES = 10, 10
# Each included host costs a pass over the addresses, so a longer list is applied to the hits afterwards.
MOST_SOUGHT_HOSTS = 100

_Hit = tuple[float, tantivy.DocAddress]


def _capture(document: tantivy.Document) -> PageCapture:
    return msgspec.msgpack.decode(zlib.decompress(document["capture"][0]), type=PageCapture)


class LocalIndex:
    """BM25 on the topic's title, its summary's rarest words and the nugget's clause, among pages with the nugget."""

    _subject = staticmethod(lru_cache(1)(Subject))

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        with tantivy_errors(Path(folder)):
            pages = open_index(Path(folder)).searcher().num_docs
        if not pages:
            raise AboutnessError(f"the index {folder} holds no pages")
        self._folder = Path(folder).resolve()
        self.name = f"the index {self._folder.name!r} of {pages} pages"

    def __getstate__(self) -> dict[str, object]:
        """Each worker opens the files for itself."""
        return {"_folder": self._folder, "name": self.name}

    def search(self, query: Query) -> list[str]:
        language = query.topic.language
        with tantivy_errors(self._folder):
            about, floor = self._about(query.topic)
            needed = NuggetPattern(query.nugget, language).terms if query.nugget else terms(query.cue, language)
            filters = [tantivy.Query.const_score_query(self._term(term), 0) for term in sorted(needed)]
            filters += [self._on_hosts(query.hosts)] if 0 < len(query.hosts) <= MOST_SOUGHT_HOSTS else []
            optional = [(Occur.Should, part) for part in self._clause(query)]
            whole = tantivy.Query.boolean_query([(Occur.Must, part) for part in (about, *filters)] + optional)
            originals, copies = self._best(whole, query.limit)
            # Some copies are given too, so that they are counted among the pages dropped.
            hits = originals + copies[:LISTED_COPIES]
            return [self._searcher.doc(place)["address"][0] for score, place in hits if score >= floor]

    def stored(self, address: str) -> PageCapture | None:
        with tantivy_errors(self._folder):
            for _, place in self._searcher.search(self._term(address, "address"), 1, count=False).hits:
                return _capture(self._searcher.doc(place))
        return None

    def addresses_of(self, url: str) -> list[str]:
        """The index's own addresses for the pages that a corpus lists under `url`."""
        with tantivy_errors(self._folder):
            is_address = self._searcher.doc_freq("address", url := unmarked(url))
        return [url] * bool(is_address) + self._by_own_url.get(url, [])

    @cached_property
    def _by_own_url(self) -> dict[str, list[str]]:
        """From a page's address in a corpus to its addresses in the index, where the two differ.

        They differ for a file, which is indexed by its path, and for an address that held a secret.
        """
        found = defaultdict(list)
        with tantivy_errors(self._folder):
            query = tantivy.Query.regex_query(self._index.schema, "address", "file:.*|.*#.*")
            count = self._searcher.search(query, 1).count  # type: ignore[attr-defined]
            for _, place in self._searcher.search(query, max(count, 1), count=False).hits:
                document = self._searcher.doc(place)
                found[_capture(document).url].append(document["address"][0])
        return found

    @cached_property
    def _index(self) -> tantivy.Index:
        try:
            return open_index(self._folder, check=False)
        except AboutnessError as error:
            raise SearchUnavailable(
                f"a worker cannot open the index, which all must see at one path: {error}"
            ) from error

    @cached_property
    def _searcher(self) -> tantivy.Searcher:
        return self._index.searcher()

    def _best(self, query: tantivy.Query, limit: int) -> tuple[list[_Hit], list[_Hit]]:
        """The best `limit` pages with different texts and, separately, the exact copies of those."""
        originals: dict[object, _Hit] = {}
        copies = []
        hits = self._searcher.search(query, COPIES_A_PAGE * limit, count=False).hits
        fingerprints = self._searcher.fast_field_values("fingerprint", [place for _, place in hits])
        for fingerprint, hit in zip(fingerprints, hits, strict=True):
            if fingerprint in originals:
                copies.append(hit)
            elif len(originals) < limit:
                originals[fingerprint] = hit
        return list(originals.values()), copies

    def _on_hosts(self, hosts: tuple[str, ...]) -> tantivy.Query:
        """Matches the pages on these hosts, and all files, whose host is not known until they are read."""
        patterns = ["file:.*", *(rf"(?i)https?://([^/?#]*\.)?{re.escape(host)}([:/?#].*)?" for host in hosts)]
        any_of = [(Occur.Should, tantivy.Query.regex_query(self._index.schema, "address", each)) for each in patterns]
        return tantivy.Query.const_score_query(tantivy.Query.boolean_query(any_of), 0)

    def _term(self, term: str, field: str = "terms") -> tantivy.Query:
        return tantivy.Query.term_query(self._index.schema, field, term, "freq" if field == "terms" else "basic")

    def _clause(self, query: Query) -> list[tantivy.Query]:
        vector = self._subject(query.topic).vector
        said = sorted(vector.keys() & terms(query.clause, query.topic.language))
        return [tantivy.Query.boost_query(self._term(term), vector[term]) for term in said]

    @lru_cache(1)  # noqa: B019 (one entry cannot pile up)
    def _about(self, topic: Topic) -> tuple[tantivy.Query, float]:
        subject = self._subject(topic)
        boosts = {term: subject.vector[term] for term in subject.key_terms[:QUERY_TERMS]}
        boosts |= {term: boosts.get(term, 0) + weight for term, weight in subject.name.items()}
        about = tantivy.Query.boolean_query(
            [(Occur.Should, tantivy.Query.boost_query(self._term(term), boost)) for term, boost in boosts.items()]
        )
        best, _ = self._best(about, REFERENCE_RANK)
        return about, LEAST_SCORE_SHARE * best[-1][0] if best else 0


def open_indexes(folders: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[LocalIndex]:
    return list(map(LocalIndex, [folders] if isinstance(folders, str | os.PathLike) else folders))
