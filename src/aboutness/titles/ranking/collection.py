"""Counts over a site's pages in one language. A page is never ranked with counts that it added to itself."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.ranking.counts import PRIOR_PAGES, Numbers, best_words
from aboutness.titles.ranking.terms import Reducer, Term
from aboutness.titles.reading.word_counts import PageWords, count_words

# A term's pairs with title words are estimated from at most this many of its pages, so that the time to rank
# a page does not grow with the site.
PAGES_PER_TERM = 500
# A term that more than this share of a site's titles hold is part of their template.
TEMPLATE_SHARE = 0.5

Indices = NDArray[np.intc]


class Collection:
    def __init__(self, page_words: Sequence[PageWords]) -> None:
        self.page_words = page_words
        self._rows: dict[object, set[int]] = defaultdict(set)
        for row, counted in enumerate(page_words):
            self._rows[counted.address].add(row)
            self._rows[counted.words, counted.counts].add(row)
        self._tables: dict[Reducer, Table] = {}

    def counts(self, reducer: Reducer, counted: PageWords) -> "SiteCounts":
        """The counts without this page and its copies, or the page's own title would vouch for itself."""
        if reducer not in self._tables:
            self._tables[reducer] = Table(self.page_words, reducer)
        own = self._rows.get(counted.address, set()) | self._rows.get((counted.words, counted.counts), set())
        return SiteCounts(self._tables[reducer], sorted(own))


class BitMatrix:
    """A sparse matrix of ones and zeros. A row is the columns of its ones, and all rows share one array."""

    def __init__(self, rows: Iterable[Sequence[int] | Indices]) -> None:
        columns, starts = array("i"), array("q", [0])
        for row in rows:
            columns.frombytes(np.asarray(row, np.intc).tobytes())
            starts.append(len(columns))
        self.columns, self.starts = np.frombuffer(columns, np.intc), np.frombuffer(starts, np.int64)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Indices:
        return self.columns[self.starts[row] : self.starts[row + 1]]

    def __iter__(self) -> Iterator[Indices]:
        return (self.columns[start:end] for start, end in pairwise(self.starts.tolist()))

    def ones(self, rows: Sequence[int]) -> tuple[NDArray[np.intp], Indices]:
        """Two arrays with an item for each 1 in these rows: its row's index in `rows`, and its column."""
        chosen = np.asarray(rows, np.intp)
        lengths = self.starts[chosen + 1] - self.starts[chosen]
        places = np.repeat(np.arange(len(chosen)), lengths)
        shifts = self.starts[chosen + 1] - lengths.cumsum()
        return places, self.columns[np.arange(len(places)) + shifts[places]]

    def column_totals(self, width: int) -> Numbers:
        # Row by row, here and below: counting or sorting the whole array would first copy it, at twice the size.
        totals = np.zeros(width)
        for columns in self:
            totals[columns] += 1
        return totals

    def by_column(self, width: int) -> Iterator[Indices]:
        """For each column, the rows of its ones, in order."""
        starts = np.append(0, self.column_totals(width).cumsum()).astype(np.intp)
        rows, free = np.empty_like(self.columns), starts.copy()
        for row, columns in enumerate(self):
            rows[free[columns]] = row
            free[columns] += 1
        return (rows[start:end] for start, end in pairwise(starts))


class Table:
    """Which terms each page has in its text and in its title, as sparse matrices with a row for each page.

    Equation 5.6 counts pairs of a title term and a text term. That table is the product of these two, and far
    larger than they are, so it is never made.
    """

    def __init__(self, page_words: Sequence[PageWords], reducer: Reducer) -> None:
        # Column 0 is empty, and stands for any unknown term.
        self.columns = {"": 0}
        self.words = [""]
        self._reducer = reducer
        self.texts = BitMatrix(self._rows(counted.words.split() for counted in page_words))
        self.titles = BitMatrix(self._rows(count_words(counted.title, counted.language) for counted in page_words))
        self.both = BitMatrix(map(_shared, self.texts, self.titles))
        self.in_text, self.in_both = self.texts.column_totals(len(self.words)), self.both.column_totals(len(self.words))

    @cached_property
    def template(self) -> frozenset[str]:
        """The keys of the terms that most titles hold, such as the site's name."""
        usual = self.titles.column_totals(len(self.words)) > TEMPLATE_SHARE * len(self.titles)
        return frozenset(key for key, column in self.columns.items() if usual[column])

    @cached_property
    def postings(self) -> BitMatrix:
        """A row for each term, holding an even sample of its pages."""
        return BitMatrix(map(_sample, self.texts.by_column(len(self.words))))

    @cached_property
    def titled_postings(self) -> BitMatrix:
        """A row for each term, holding the pages of its `postings` that have it in their title too."""
        return BitMatrix(map(_shared, self.postings, self.both.by_column(len(self.words))))

    def _rows(self, bags: Iterable[Iterable[str]]) -> Iterator[list[int]]:
        known: dict[str, tuple[int, ...]] = {}
        for bag in bags:
            found: set[int] = set()
            for entry in bag:
                if entry not in known:
                    known[entry] = tuple(map(self._column, self._reducer.words_in(entry)))
                found.update(known[entry])
            yield sorted(found)

    def _column(self, word: str) -> int:
        column = self.columns.setdefault(self._reducer.key(word), len(self.words))
        if column == len(self.words):
            self.words.append(word)
        return column


def _shared(many: Indices, few: Indices) -> Indices:
    return np.intersect1d(many, few, assume_unique=True) if len(few) else few


def _sample(pages: Indices) -> Indices:
    return pages if len(pages) <= PAGES_PER_TERM else pages[np.linspace(0, len(pages) - 1, PAGES_PER_TERM, dtype=int)]


@dataclass(frozen=True, slots=True)
class SiteCounts:
    table: Table
    left_out: list[int]
    """The rows of the page that is being ranked, and of its copies."""

    def shares(self, terms: Sequence[Term]) -> Numbers:
        return (self._in_text(terms) + 1) / (len(self.table.texts) - len(self.left_out) + 1)

    def title_chances(self, terms: Sequence[Term], prior: Numbers) -> Numbers:
        """A title counts only if its page's text has the term too, or a chance could be over 1."""
        in_both = self._without_left_out(self.table.in_both, self.table.both)[self._columns(terms)]
        return (in_both + PRIOR_PAGES * prior) / (self._in_text(terms) + PRIOR_PAGES)

    def title_words(self, terms: Sequence[Term], uses: Numbers) -> dict[str, float]:
        table, columns = self.table, self._columns(terms)
        weights = uses / (self._in_text(terms) + PRIOR_PAGES)
        sampled_up = weights * np.maximum(table.in_text[columns] / PAGES_PER_TERM, 1)
        kept = np.ones(len(table.texts))
        kept[self.left_out] = 0
        # Each term votes for its pages, and each page passes its votes on to the words of its title.
        voters, pages = table.postings.ones(columns)
        votes = _sums(pages, sampled_up[voters], len(kept)) * kept
        totals = _sums(table.titles.columns, np.repeat(votes, np.diff(table.titles.starts)), len(table.words))
        # Take back what each term passed on to itself.
        voters, pages = table.titled_postings.ones(columns)
        np.subtract.at(totals, columns, _sums(voters, sampled_up[voters] * kept[pages], len(columns)))
        return best_words(totals, table.words)

    def _in_text(self, terms: Sequence[Term]) -> Numbers:
        return self._without_left_out(self.table.in_text, self.table.texts)[self._columns(terms)]

    def _columns(self, terms: Sequence[Term]) -> list[int]:
        return [self.table.columns.get(term.key, 0) for term in terms]

    def _without_left_out(self, totals: Numbers, pages: BitMatrix) -> Numbers:
        totals = totals.copy()
        for row in self.left_out:
            totals[pages[row]] -= 1
        return totals


def _sums(groups: NDArray[np.integer], values: Numbers, count: int) -> Numbers:
    # Given no values at all, bincount would answer in integers.
    return np.bincount(groups, values, count).astype(float, copy=False)
