"""The default scorer: a small network over the rows of title words, key terms and headlines, run with numpy."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aboutness.titles.scorer.features import Features

WEIGHTS = Path(__file__).parent.parent / "data" / "scorer.npz"
# Scores assume that this share of titles is wrong.
USUAL_SHARE = 0.1

Array = NDArray[np.floating]


class Scorer:
    """Each array's first axis runs over the members of an ensemble, whose log-odds are averaged."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        # In single precision, a score's last digit would depend on how many threads did the sums.
        self._arrays = {name: array.astype(np.float64) for name, array in arrays.items()}

    def log_odds(self, batch: Sequence[Features]) -> Array:
        """That each title describes its page."""
        pages = np.array([features.page for features in batch])
        members = len(self._arrays["verdict.weight"])
        pooled = (
            self._pool("words", [features.words for features in batch], pages),
            self._pool("terms", [features.terms for features in batch], pages),
            self._pool("lines", [features.lines for features in batch], pages),
            np.broadcast_to(pages, (members, *pages.shape)),
        )
        hidden = self._layer("joint", np.concatenate(pooled, axis=2)).clip(0)
        mean: Array = self._layer("verdict", hidden).mean(axis=0)[:, 0]
        return mean

    def scores(self, batch: Sequence[Features]) -> list[float]:
        """The chance, in percent, that each title describes its page."""
        if not batch:
            return []
        # Calibration gives the log of a likelihood ratio, which Bayes' rule makes a chance.
        slope, shift = self._arrays["calibration"]
        evidence = (slope * self.log_odds(batch) + shift).clip(-30, 30)
        chances = 1 / (1 + np.exp(-evidence) * USUAL_SHARE / (1 - USUAL_SHARE))
        return [round(100 * chance, 4) for chance in chances.tolist()]

    def _pool(self, name: str, sets: Sequence[Array], pages: Array) -> Array:
        sizes = np.array([len(rows) for rows in sets])
        starts = sizes.cumsum() - sizes
        context = np.repeat(self._layer(f"{name}.context", pages), sizes, axis=1)
        hidden = (self._layer(f"{name}.first", np.concatenate(sets)) + context).clip(0)
        hidden = self._layer(f"{name}.second", hidden).clip(0)
        totals = np.add.reduceat(hidden, starts, axis=1) / np.sqrt(sizes)[:, None]
        return np.concatenate((totals, np.maximum.reduceat(hidden, starts, axis=1)), axis=2)

    def _layer(self, name: str, inputs: Array) -> Array:
        return inputs @ self._arrays[f"{name}.weight"] + self._arrays[f"{name}.bias"][:, None]


@cache
def default_scorer() -> Scorer:
    with np.load(WEIGHTS) as arrays:
        return Scorer(arrays)
