"""Rebuilds the shipped genre model, or with --folds, five models that each leave out a fifth of the topics."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from aboutness.genre.model import SHIPPED
from aboutness.genre.training.fitting import fit_model
from training.genres.priors import prior_examples
from training.genres.sets import fold_of, labelled_pages


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.genres", description=__doc__)
    parser.add_argument("--folds", type=Path, metavar="DIR", help="write DIR/0.npz to DIR/4.npz instead")
    folder = parser.parse_args(argv).folds
    examples = [example for labelled in labelled_pages() if (example := labelled.example())]
    examples += prior_examples()
    if folder is None:
        fit_model(examples).save(SHIPPED)
        return
    for fold in range(5):
        fit_model([example for example in examples if fold_of(example.group) != fold]).save(folder / f"{fold}.npz")
