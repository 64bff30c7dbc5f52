"""A linear classifier over bags of tokens, with calibrated probabilities."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from aboutness.genre.features.evidence import GenreEvidence

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The tokens known for one kind of evidence."""

    rows: dict[str, int]
    rarity: Floats

    def vector(self, bag: Mapping[str, int]) -> tuple[NDArray[np.intp], Floats]:
        """The rows of the known tokens, and their TF-IDF weights at unit length."""
        rows = np.fromiter(map(self.rows.get, bag, repeat(-1)), np.intp, len(bag))
        counts = np.fromiter(bag.values(), np.float32, len(bag))
        known = rows >= 0
        rows = rows[known]
        values = (1 + np.log(counts[known])) * self.rarity[rows]
        return rows, values / (math.sqrt(values.dot(values)) or 1)


@dataclass(frozen=True, slots=True)
class LinearClassifier:
    """Calibration is folded into the weights, so the softmax of the scores gives the probabilities."""

    labels: tuple[str, ...]
    vocabularies: dict[str, Vocabulary]
    weights: dict[str, Floats]
    """For each kind of evidence, a row for each token and a column for each label. `take` needs them in C order."""
    bias: Floats

    def probabilities(self, evidence: GenreEvidence) -> dict[str, float]:
        scores = self.bias.astype(np.float64)
        for kind, vocabulary in self.vocabularies.items():
            if bag := evidence.get(kind):
                rows, values = vocabulary.vector(bag)
                scores += values.dot(self.weights[kind].take(rows, axis=0))
        return dict(zip(self.labels, softmax(scores).tolist(), strict=True))


def softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds: NDArray[np.float64] = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
