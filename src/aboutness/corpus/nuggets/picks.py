"""Picks the set of candidates that is expected to agree best with a person's, one at a time."""

from collections.abc import Iterator

import numpy as np

from aboutness.corpus.nuggets.candidates import NuggetCandidate
from aboutness.corpus.nuggets.features import Matrix
from aboutness.corpus.nuggets.records import ALIKE
from aboutness.language.stems import stemmer

# Candidates are compared in pairs, so this bounds the cost of a long summary.
SHORTLIST = 600
# The weights of three outcomes: a person chose the same nugget, nearly the same words, or a part or whole of it.
SAME, NEAR, PARTIAL = 0.22, 0.22, 0.56


def pick(found: list[NuggetCandidate], chances: Matrix, language: str) -> Iterator[tuple[NuggetCandidate, float]]:
    """Yield candidates with their worth, from 1 down to 0.

    None overlaps an earlier one, has nearly its words, or is a part of it. Each pick lowers the worth of similar
    candidates, which spreads the picks over the summary.
    """
    shortlist = np.argsort(-(chances @ [SAME, NEAR, PARTIAL]), kind="stable")[:SHORTLIST]
    found = [found[place] for place in shortlist]
    same, near, partial = chances[shortlist].T
    alike, within = _relations(found, language)
    nested = np.maximum(within, within.T)
    start, end = np.array([(candidate.start, candidate.end) for candidate in found]).T

    # The chance that each candidate is a person's nugget which no pick has yet matched: by like words (`unmatched`), or
    # by containing it or lying in it (`untouched`).
    unmatched, untouched = same.copy(), same.copy()
    is_free = np.array([candidate.is_phrase for candidate in found])
    while is_free.any():
        worth = (
            SAME * unmatched
            + NEAR * (near + _at_least_one(alike @ unmatched)) / 2
            + PARTIAL * (partial + _at_least_one(nested @ untouched)) / 2
        )
        best = int(np.where(is_free, worth, -1).argmax())
        yield found[best], float(worth[best])
        unmatched *= 1 - alike[best]
        untouched *= 1 - nested[best]
        overlaps = (start < end[best]) & (end > start[best])
        is_free[overlaps | (alike[best] > 0) | (within[:, best] > 0)] = False


def _relations(found: list[NuggetCandidate], language: str) -> tuple[Matrix, Matrix]:
    """For each pair: whether they have nearly the same stems, and whether the second has all those of the first."""
    stem = stemmer(language)
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(stem(word), len(columns)) for word in candidate.words] for candidate in found]
    has = np.zeros((len(found), len(columns)), np.float32)
    for place, row in enumerate(rows):
        has[place, row] = 1
    shared, sizes = has @ has.T, has.sum(axis=1)
    alike = 2 * shared >= ALIKE * (sizes[:, None] + sizes)
    return alike.astype(np.float32), (shared == sizes[:, None]).astype(np.float32)


def _at_least_one(expected: Matrix) -> Matrix:
    return np.asarray(1 - np.exp(-expected))
