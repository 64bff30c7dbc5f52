"""Chooses how search hits are learnt, by cross-validation among the training topics alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import sem

from aboutness.genre.family import Matrix
from aboutness.genre.features.evidence import SITE, VIEWS
from aboutness.genre.training.examples import GenreExample
from aboutness.genre.training.fitting import examples_for
from aboutness.genre.training.settings import DEFAULT_SETTINGS, ViewSettings
from aboutness.genre.training.svm import fit_linear

# Few and far apart: among many near settings, a few hundred hits would choose by chance.
CHANGES: tuple[dict[str, Any], ...] = (
    {"borrowed": 0.15},
    {"cost": 0.05},
    {"balance": 0},
    {"emphasis": dict.fromkeys(VIEWS["hit"], 1)},
)


def choose_settings(examples: Sequence[GenreExample]) -> dict[str, ViewSettings]:
    """Tries each change in turn, and keeps it if it helps. More evidence must help by over a standard error."""
    best = DEFAULT_SETTINGS["hit"]
    least = _losses(examples, best)
    for change in CHANGES:
        tried = replace(best, **change)
        if (losses := _losses(examples, tried)).mean() < least.mean():
            best, least = tried, losses
    larger = replace(best, emphasis={**best.emphasis, **SITE})
    gains = least - _losses(examples, larger)
    if gains.mean() > sem(gains):
        best = larger
    print(best, flush=True)
    return DEFAULT_SETTINGS | {"hit": best}


def _losses(examples: Sequence[GenreExample], settings: ViewSettings) -> Matrix:
    """The log loss of each hit when its topic is held out, which is steadier than accuracy."""
    chosen = examples_for("hit", examples, settings)
    linear, unseen = fit_linear(chosen, settings)
    own = [row for row, example in enumerate(chosen) if example.weight == 1]
    losses: Matrix = -np.log(unseen[own, [linear.labels.index(chosen[row].label) for row in own]])
    return losses
