"""Rebuilds the shipped genre model. `python -m training.genres.held_out` measures it."""

from aboutness.genre.model import SHIPPED
from aboutness.genre.training.fitting import fit_model
from training.genres.choice import choose_settings
from training.genres.priors import prior_examples
from training.genres.sets import labelled_pages


def main() -> None:
    examples = [example for labelled in labelled_pages() if (example := labelled.example())]
    examples += prior_examples()
    fit_model(examples, choose_settings(examples)).save(SHIPPED)
