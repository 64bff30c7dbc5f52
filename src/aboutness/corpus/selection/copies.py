"""Pages that repeat the summary, or each other."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

from aboutness.corpus.terms import ngrams

# Runs are short because small edits break long ones, and a mirror is often of an old revision.
RUN = 6
LEAKED_SHARE = 0.2
# One long name shared with a summary of a single line is no copy.
FEWEST_LEAKED_RUNS = 6
DUPLICATE_SHARE = 0.7

_FOOTNOTE_MARKS = frozenset(map(str, range(1000)))


def _runs(terms: Sequence[str]) -> set[int]:
    # Hashes differ between processes, but are only compared within one.
    return set(map(hash, ngrams(terms, RUN)))


def _unmarked(terms: Sequence[str]) -> list[str]:
    return list(filterfalse(_FOOTNOTE_MARKS.__contains__, terms))


class LeakDetector:
    def __init__(self, summary: Sequence[str]) -> None:
        self._runs = _runs(_unmarked(summary))
        self._limit = max(LEAKED_SHARE * len(self._runs), min(FEWEST_LEAKED_RUNS, len(self._runs)), 1)

    def is_copy(self, page: Sequence[str]) -> bool:
        return len(self._runs.intersection(map(hash, ngrams(_unmarked(page), RUN)))) >= self._limit


class DuplicateDetector:
    """Remembers the pages that it admits. A page costs time in proportion to its own length only."""

    def __init__(self) -> None:
        self._owners: dict[int, int] = {}
        self._sizes: list[int] = []

    def admit(self, page: Sequence[str]) -> bool:
        """False if most of the page is in one admitted before, or most of such a page is in this one."""
        runs = _runs(page)
        shared = Counter(map(self._owners.__getitem__, self._owners.keys() & runs))
        if any(count >= DUPLICATE_SHARE * min(len(runs), self._sizes[owner]) for owner, count in shared.items()):
            return False
        self._owners.update(dict.fromkeys(runs.difference(self._owners), len(self._sizes)))
        self._sizes.append(len(runs))
        return True
