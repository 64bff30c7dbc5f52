"""The learned part of `ranked`: small networks, stored as plain arrays."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aboutness.corpus.nuggets.candidates import NuggetCandidate
from aboutness.corpus.nuggets.features import Matrix, describe_rivals

PATH = Path(__file__).parent / "data" / "ranker.npz"
# Features are clipped to this many standard deviations, so that unusual text cannot give extreme scores.
FEATURE_BOUND = 4.0
# hMDS does not record links, so this cannot be learned: an editor's link triples a candidate's odds.
LINK_LOG_ODDS = float(np.log(3))


class Perceptron(NamedTuple):
    """One hidden layer of rectified units."""

    mean: Matrix
    scale: Matrix
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def log_odds(self, features: Matrix) -> Matrix:
        units = standardised(features, self.mean, self.scale) @ self.hidden + self.hidden_bias
        return np.maximum(units, 0) @ self.output + self.output_bias


@dataclass(frozen=True, slots=True)
class NuggetRanker:
    links: Perceptron
    """Predicts what Wikipedia's editors would link.

    Links far outnumber nuggets, and teach where phrases start and end.
    """
    members: tuple[Perceptron, ...]
    """They learned from people's nuggets. Their log-odds are averaged, since one small network is noisy."""

    def chances(self, found: list[NuggetCandidate], features: Matrix) -> Matrix:
        """For each candidate: that a person would choose it, choose nearly the same words, or a part or whole of it."""
        features = with_rivals(self.links, found, features)
        log_odds = np.mean([member.log_odds(features) for member in self.members], axis=0)
        log_odds[[candidate.linked for candidate in found]] += LINK_LOG_ODDS
        return _logistic(log_odds)


def with_rivals(links: Perceptron, found: list[NuggetCandidate], features: Matrix) -> Matrix:
    return np.hstack([features, describe_rivals(found, _logistic(links.log_odds(features))[:, 0])])


def standardised(features: Matrix, mean: Matrix, scale: Matrix) -> Matrix:
    return ((features - mean) / scale).clip(-FEATURE_BOUND, FEATURE_BOUND)


def _logistic(log_odds: Matrix) -> Matrix:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


@cache
def shipped_ranker() -> NuggetRanker:
    with np.load(PATH) as arrays:
        links = Perceptron(*(arrays[f"links_{part}"].astype(np.float32) for part in Perceptron._fields))
        stacked = (arrays[f"members_{part}"].astype(np.float32) for part in Perceptron._fields)
        return NuggetRanker(links, tuple(map(Perceptron, *stacked)))
