"""Boosted decision trees over named features, run with numpy."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Features = dict[str, float]
"""One that does not apply, such as the likeness to a headline that is not there, is left out."""

FOLDER = Path(__file__).parent.parent / "data"
FIRST_STAGE, SECOND_STAGE = "first_stage.npz", "second_stage.npz"
# Stands for a feature that does not apply. No feature is ever this low.
ABSENT = -2.0
# The feature that is there only for a title that may be another page's.
SHARED = "rival.pages"


def table(batch: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    """Rounded, so that no verdict hangs on the last digits of a sum, which differ between processors."""
    values = chain.from_iterable(map(row.get, names, repeat(ABSENT)) for row in batch)
    return np.fromiter(values, float, len(batch) * len(names)).reshape(len(batch), len(names)).round(3)


class Trees:
    """All are full and of one depth, a row each. The children of node `n` are `2n + 1` and `2n + 2`."""

    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._columns = arrays["columns"].astype(np.intp)
        self._limits, self._leaves = arrays["limits"].astype(float), arrays["leaves"].astype(float)

    def votes(self, rows: NDArray[np.floating]) -> NDArray[np.float64]:
        """For each row, the sum of its leaves. The higher it is, the likelier that the title is fair."""
        trees, inner = self._columns.shape
        # Flat arrays are several times as quick to index.
        row_starts, tree_starts = np.arange(len(rows))[:, None] * rows.shape[1], np.arange(trees) * inner
        node = np.zeros((len(rows), trees), np.intp)
        for _ in range(inner.bit_length()):
            place = tree_starts + node
            node = 2 * node + 1 + (rows.take(row_starts + self._columns.take(place)) > self._limits.take(place))
        total: NDArray[np.float64] = self._leaves[np.arange(trees), node - inner].sum(axis=1)
        return total


class Scorer:
    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._names: list[str] = arrays["names"].tolist()
        self._trees, self._calibration = Trees(arrays), arrays["calibration"].tolist()

    def scores(self, batch: Sequence[Features]) -> list[float]:
        """The chance, in percent, that each title is fair."""
        if not batch:
            return []
        slope, if_shared, shift = self._calibration
        is_shared = np.array([SHARED in row for row in batch])
        log_odds = slope * self._trees.votes(table(batch, self._names)) + if_shared * is_shared + shift
        found: list[float] = (100 / (1 + np.exp(-log_odds))).round(4).tolist()
        return found


@cache
def scorer(name: str) -> Scorer:
    with np.load(FOLDER / name) as arrays:
        return Scorer(arrays)
