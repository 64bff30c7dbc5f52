"""Trains the scorer and the suggester, and keeps a copy of each that has not seen one fold's sites."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from aboutness.parallel import Workers
from aboutness.titles import model
from aboutness.titles.suggestions import ranker
from training.titles import suggester
from training.titles.examples import FAIR, Example, examples
from training.titles.sites import EXTRA_SETS, FOLDS, HELD_OUT

MEMBERS = 3
# The score is the chance that a title is fair, among pages of which this share have a wrong one.
ASSUMED_FAULTS = 0.2
FORM_WEIGHTS = {"intact": 1.5, "headless": 1.0, "reheaded": 1.0, "abridged": 0.7, "written": 1.5}


def fit_scorer(known: list[Example]) -> dict[str, np.ndarray]:
    from training.titles import network

    rows, fair = [one.features for one in known], np.array([one.kind in FAIR for one in known])
    weights = np.array([FORM_WEIGHTS[one.form] for one in known])
    return network.arrays([network.fit(rows, fair, weights, seed) for seed in range(MEMBERS)])


def log_odds(arrays: dict[str, np.ndarray], unseen: list[Example]) -> np.ndarray:
    scorer, rows = model.Scorer(arrays), [one.features for one in unseen]
    return np.concatenate([scorer.log_odds(rows[start : start + 500]) for start in range(0, len(rows), 500)])


def calibration(odds: np.ndarray, fair: np.ndarray) -> np.ndarray:
    """Platt scaling, on pages of sites that the model had not seen."""
    shares = {True: (1 - ASSUMED_FAULTS) / fair.mean(), False: ASSUMED_FAULTS / (1 - fair.mean())}
    fitted = LogisticRegression(class_weight=shares).fit(odds[:, None], fair)
    return np.array([fitted.coef_[0, 0], fitted.intercept_[0]], np.float32)


def train(every: list[Example]) -> np.ndarray:
    """Writes all the models, and gives each example's calibrated log-odds from the one that never saw it."""
    folds, odds = np.array([one.fold for one in every]), np.zeros(len(every))
    parts = {HELD_OUT / str(fold): [one for one in every if one.fold != fold] for fold in range(len(FOLDS))}
    parts[model.WEIGHTS.parent] = every
    scorers = list(map(fit_scorer, parts.values()))
    for fold in range(len(FOLDS)):
        odds[folds == fold] = log_odds(scorers[fold], [one for one in every if one.fold == fold])
    scale = calibration(odds, np.array([one.kind in FAIR for one in every]))
    for (folder, known), scorer in zip(parts.items(), scorers, strict=True):
        _save(folder / model.WEIGHTS.name, scorer | {"calibration": scale})
        _save(folder / ranker.WEIGHTS.name, suggester.fit([one.choice for one in known if one.choice]))
    return scale[0] * odds + scale[1]


def _save(path: Path, arrays: dict[str, np.ndarray]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, **arrays)


def build() -> None:
    names = [*EXTRA_SETS, *(name for fold in FOLDS for name in fold)]
    train([example for found in Workers().map(examples, names) for example in found])
