"""Counts over a site's pages in one language. A page is never ranked with counts that it added to itself."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from aboutness.titles.ranking.counts import Numbers, Tally, weightiest
from aboutness.titles.ranking.passages import Passage, count_words
from aboutness.titles.ranking.terms import Reducer, Term

# A term's pairs with title words are estimated from at most this many of its pages, so that the time to rank
# a page does not grow with the site.
PAGES_PER_TERM = 500


class Collection:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._rows: dict[object, set[int]] = defaultdict(set)
        for row, passage in enumerate(passages):
            self._rows[passage.address].add(row)
            self._rows[passage.words, passage.counts].add(row)
        self._tables: dict[Reducer, Table] = {}

    def counts(self, reducer: Reducer, passage: Passage) -> "SiteCounts":
        """Of every page but this one. Otherwise a wrong title would teach the ranker that it was right."""
        if reducer not in self._tables:
            self._tables[reducer] = Table(self.passages, reducer)
        own = self._rows.get(passage.address, set()) | self._rows.get((passage.words, passage.counts), set())
        return SiteCounts(self._tables[reducer], sorted(own))


class Table:
    """Which terms each page has in its text and in its title, as sparse matrices with a row for each page.

    Equation 5.6 counts pairs of a title term and a text term. That table is the product of these two, and far
    larger than they are, so it is never made.
    """

    def __init__(self, passages: Sequence[Passage], reducer: Reducer) -> None:
        # Column 0 is empty, and stands for any unknown term.
        self.columns = {"": 0}
        self.words = [""]
        self._reducer = reducer
        texts = self._incidence(passage.words.split() for passage in passages)
        self.titles = self._incidence(count_words(passage.title, passage.language) for passage in passages)
        texts.resize(self.titles.shape)
        self.texts, self.both = texts, texts.multiply(self.titles)
        self.in_text, self.in_both = _column_totals(self.texts), _column_totals(self.both)

    @cached_property
    def postings(self) -> sparse.csr_array:
        """A row for each term, holding an even sample of its pages."""
        postings = self.texts.T.tocsr()
        for term in np.flatnonzero(self.in_text > PAGES_PER_TERM):
            pages = postings.data[postings.indptr[term] : postings.indptr[term + 1]]
            pages[:] = 0
            pages[np.linspace(0, len(pages) - 1, PAGES_PER_TERM, dtype=int)] = 1
        postings.eliminate_zeros()
        return postings

    def _incidence(self, bags: Iterable[Iterable[str]]) -> sparse.csr_array:
        known: dict[str, tuple[int, ...]] = {}
        columns, starts = array("i"), array("i", [0])
        for bag in bags:
            found: set[int] = set()
            for entry in bag:
                if entry not in known:
                    known[entry] = tuple(map(self._column, self._reducer.words_in(entry)))
                found.update(known[entry])
            columns.extend(sorted(found))
            starts.append(len(columns))
        return sparse.csr_array((np.ones(len(columns), np.int8), columns, starts), (len(starts) - 1, len(self.words)))

    def _column(self, word: str) -> int:
        column = self.columns.setdefault(self._reducer.key(word), len(self.words))
        if column == len(self.words):
            self.words.append(word)
        return column


def _column_totals(pages: sparse.csr_array) -> Numbers:
    # Summing the matrix would first copy it, as floats.
    totals = np.zeros(pages.shape[1])
    for columns in np.split(pages.indices, pages.indptr[1:-1]):
        totals[columns] += 1
    return totals


@dataclass(frozen=True, slots=True)
class SiteCounts:
    table: Table
    left_out: list[int]

    def tally(self, terms: Sequence[Term]) -> Tally:
        table, columns = self.table, self._columns(terms)
        in_text, in_both = self._others(table.in_text, table.texts), self._others(table.in_both, table.both)
        share = (in_text[columns] + 1) / (table.texts.shape[0] - len(self.left_out) + 1)
        return Tally(share, in_text[columns], in_both[columns], (in_both.sum() + 1) / (in_text.sum() + 2))

    def title_words(self, terms: Sequence[Term], weights: Numbers) -> dict[str, float]:
        table, columns = self.table, self._columns(terms)
        sampled_up = weights * np.maximum(table.in_text[columns] / PAGES_PER_TERM, 1)
        votes = sparse.diags_array(sampled_up) @ table.postings[columns]
        kept = np.ones(votes.shape[1])
        kept[self.left_out] = 0
        totals = (votes.sum(axis=0) * kept) @ table.titles
        np.subtract.at(totals, columns, votes.multiply(table.titles[:, columns].T) @ kept)
        return weightiest(totals, table.words)

    def _columns(self, terms: Sequence[Term]) -> list[int]:
        return [self.table.columns.get(term.key, 0) for term in terms]

    def _others(self, totals: Numbers, pages: sparse.csr_array) -> Numbers:
        totals = totals.copy()
        for row in self.left_out:
            totals[pages.indices[pages.indptr[row] : pages.indptr[row + 1]]] -= 1
        return totals
