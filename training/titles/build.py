"""Trains the scorer and the suggester, and keeps a copy of each that has not seen one fold's sites."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from aboutness.parallel import Workers
from aboutness.titles.scorer import model
from aboutness.titles.suggestions import ranker
from training.titles import suggester
from training.titles.examples import FAIR, Example, examples
from training.titles.sites import EXTRA_SETS, FOLDS, HELD_OUT

MEMBERS = 4
# Whole pages are what users audit. The other forms are there to keep the model from leaning on one cue.
FORM_WEIGHTS = {"intact": 1.5, "headless": 2.5, "reheaded": 0.8, "abridged": 0.7, "written": 1.0}
WRITTEN_WEIGHTS = {"real": 1.5, "reworded": 1.0, "paraphrased": 2.2, "subject": 5.0, "sibling": 0.8, "unrelated": 1.5}
# On whole pages, a missed fault has no excuse.
INTACT_FAULT_WEIGHT = 2.0


def weight(example: Example) -> float:
    if example.form == "written":
        return FORM_WEIGHTS["written"] * WRITTEN_WEIGHTS[example.kind]
    is_intact_fault = example.form == "intact" and example.kind not in FAIR
    return FORM_WEIGHTS[example.form] * (INTACT_FAULT_WEIGHT if is_intact_fault or example.differs else 1)


def fit_scorer(known: list[Example]) -> dict[str, np.ndarray]:
    from training.titles import network

    rows, fair = [one.features for one in known], np.array([one.kind in FAIR for one in known])
    weights = np.array(list(map(weight, known)))
    return network.arrays([network.fit(rows, fair, weights, seed) for seed in range(MEMBERS)])


def log_odds(arrays: dict[str, np.ndarray], unseen: list[Example]) -> np.ndarray:
    scorer, rows = model.Scorer(arrays), [one.features for one in unseen]
    return np.concatenate([scorer.log_odds(rows[start : start + 500]) for start in range(0, len(rows), 500)])


def calibration(odds: np.ndarray, fair: np.ndarray) -> np.ndarray:
    """Platt scaling, with both classes weighed alike so that it gives likelihood ratios."""
    fitted = LogisticRegression(class_weight="balanced").fit(odds[:, None], fair)
    return np.array([fitted.coef_[0, 0], fitted.intercept_[0]], np.float32)


def train(every: list[Example]) -> np.ndarray:
    """Writes all the models, and gives each example's calibrated log-odds from the one that never saw it."""
    folds, odds = np.array([one.fold for one in every]), np.zeros(len(every))
    parts = {HELD_OUT / str(fold): [one for one in every if one.fold != fold] for fold in range(len(FOLDS))}
    parts[model.WEIGHTS.parent] = every
    scorers = list(map(fit_scorer, parts.values()))
    for fold in range(len(FOLDS)):
        odds[folds == fold] = log_odds(scorers[fold], [one for one in every if one.fold == fold])
    whole = np.array([one.form == "intact" for one in every])
    scale = calibration(odds[whole], np.array([one.kind in FAIR for one in every])[whole])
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
