"""The default scorer: boosted decision trees over named features, run with numpy."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.scorer.features import Features

WEIGHTS = Path(__file__).parent.parent / "data" / "scorer.npz"
# A title fails below the first score, and a person has to look below the second.
FAILING_SCORE, PASSING_SCORE = 50.0, 90.0
# Stands for a feature that does not apply. No feature is ever this low.
ABSENT = -2.0
# The feature that is there only for a title that may be another page's.
SHARED = "rival.pages"
# Words that have nothing to do with a page seldom come nearer to it than this, by their vectors or by their letters.
NEAR = 0.25
KNOWN_SHARE = 0.9
UNRELATED_SCORE = 25.0


def is_unrelated(row: Features) -> bool:
    """Nothing in the page, its address or the links to it is even near the title's words, and we know those words.

    No real title that was labelled fair is like this, and the wrong ones are too few for the trees to be as sure.
    """
    if row["page.front"] or row["page.customary"] or row["words.has_vector"] < KNOWN_SHARE:
        return False
    meaning = (row["words.near_text"] + row["words.near_gist"]) / 2
    signs = ("title.supported", "words.in_visible", "words.in_name", "page.name_gist", "links.recall")
    return max(meaning, *(row.get(sign, 0) for sign in signs)) < NEAR


def table(batch: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    """Rounded, so that no verdict hangs on the last digits of a sum, which differ between processors."""
    return np.array([[row.get(name, ABSENT) for name in names] for row in batch], float).round(3)


class Trees:
    """All are full and of one depth, a row each. The children of node `n` are `2n + 1` and `2n + 2`."""

    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._columns = arrays["columns"].astype(np.intp)
        self._limits, self._leaves = arrays["limits"].astype(float), arrays["leaves"].astype(float)

    def votes(self, rows: NDArray[np.floating]) -> NDArray[np.float64]:
        """For each row, the sum of its leaves. The higher it is, the likelier that the title is fair."""
        trees, inner = self._columns.shape
        row, tree = np.ogrid[: len(rows), :trees]
        node = np.zeros((len(rows), trees), np.intp)
        for _ in range(inner.bit_length()):
            node = 2 * node + 1 + (rows[row, self._columns[tree, node]] > self._limits[tree, node])
        total: NDArray[np.float64] = self._leaves[tree, node - inner].sum(axis=1)
        return total


class Scorer:
    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._names: list[str] = arrays["names"].tolist()
        self._trees, self._calibration = Trees(arrays), arrays["calibration"].tolist()

    def scores(self, batch: Sequence[Features]) -> list[float]:
        """The chance, in percent, that each title is fair."""
        if not batch:
            return []
        rows, (slope, if_shared, shift) = table(batch, self._names), self._calibration
        log_odds = slope * self._trees.votes(rows) + if_shared * (rows[:, self._names.index(SHARED)] > 0) + shift
        ceilings = [UNRELATED_SCORE if is_unrelated(row) else 100 for row in batch]
        found: list[float] = np.minimum(100 / (1 + np.exp(-log_odds)), ceilings).round(4).tolist()
        return found


@cache
def default_scorer() -> Scorer:
    with np.load(WEIGHTS) as arrays:
        return Scorer(arrays)
