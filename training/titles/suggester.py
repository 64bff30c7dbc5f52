"""Learns which stretch of a page comes closest to its real title."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPRegressor

from aboutness.language.words import words
from aboutness.titles.site.context import PageContext
from aboutness.titles.suggestions.candidates import candidates
from aboutness.titles.suggestions.ranker import describe


class Choice(NamedTuple):
    rows: np.ndarray
    merits: list[float]


def word_f1(first: str, second: str) -> float:
    ours, theirs = Counter(words(first)), Counter(words(second))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


def choice(case: PageContext, real_subject: str) -> Choice | None:
    found = candidates(case)
    return Choice(describe(case, found), [word_f1(one.text, real_subject) for one in found]) if found else None


def fit(choices: list[Choice]) -> dict[str, np.ndarray]:
    network = MLPRegressor(hidden_layer_sizes=(48,), learning_rate_init=3e-3, early_stopping=True, random_state=0)
    network.fit(np.concatenate([one.rows for one in choices]), np.concatenate([one.merits for one in choices]))
    arrays = {}
    for name, weight, bias in zip(("hidden", "merit"), network.coefs_, network.intercepts_, strict=True):
        arrays |= {f"{name}.weight": weight.astype(np.float32), f"{name}.bias": bias.astype(np.float32)}
    return arrays
