"""Fits the logistic models of the corpus builder, and writes them as JSON."""

import json
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from aboutness.corpus.support.logistic import FOLDER, Measures


def fit(
    measures: Sequence[Measures],
    labels: Sequence[bool],
    *,
    inverse_penalty: float,
    counts: Sequence[float] | None = None,
) -> dict[str, float]:
    """`inverse_penalty` is scikit-learn's C, on standardised measures. `counts` says how much each example counts."""
    table = np.array([list(each.values()) for each in measures])
    mean, scale = table.mean(axis=0), table.std(axis=0)
    model = LogisticRegression(C=inverse_penalty, max_iter=1000).fit((table - mean) / scale, labels, counts)
    weights = model.coef_[0] / scale
    return {"bias": model.intercept_[0] - weights @ mean, **dict(zip(measures[0], weights, strict=True))}


def save(name: str, weights: Measures) -> None:
    text = json.dumps({key: round(value, 3) for key, value in weights.items()}, indent=1)
    (FOLDER / f"{name}.json").write_text(text + "\n")
