"""Rebuilds the shipped genre model. `python -m training.genres.held_out` measures it."""

from dataclasses import replace

import numpy as np

from aboutness.genre.linear import LinearClassifier
from aboutness.genre.model import SHIPPED
from aboutness.genre.training.fitting import fit_model
from training.genres.choice import choose_settings
from training.genres.priors import prior_examples
from training.genres.sets import labelled_pages

# Weights rounded to so fine a step halve the file, and change the genre of one page in 500.
STEP = 1 / 128


def rounded(view: LinearClassifier) -> LinearClassifier:
    # Adding 0 turns -0 into 0.
    return replace(view, weights={kind: np.round(rows / STEP) * STEP + 0.0 for kind, rows in view.weights.items()})


def main() -> None:
    examples = [example for labelled in labelled_pages() if (example := labelled.example())]
    examples += prior_examples()
    model = fit_model(examples, choose_settings(examples))
    replace(model, views={name: rounded(view) for name, view in model.views.items()}).save(SHIPPED)
