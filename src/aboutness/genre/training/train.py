"""Learns a genre model from users' labelled pages."""

from collections import Counter
from dataclasses import dataclass

from aboutness.genre.model import GenreModel
from aboutness.genre.training.examples import example_of
from aboutness.genre.training.fitting import fit_model
from aboutness.genre.training.labelled import map_labelled
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress


@dataclass(frozen=True, slots=True)
class GenreTraining:
    model: GenreModel
    pages: Counter[str]
    """How many pages of each label it learnt from."""
    skipped: Counter[str]
    """How many were unusable, by kind of obstacle."""


def train_genres(
    inputs: InputsLike, *, workers: Workers | None = None, progress: Progress | None = None
) -> GenreTraining:
    """Each input is a folder with a folder for each genre, JSON Lines with a `genre` field, or an hMDS folder."""
    examples, skipped = map_labelled(example_of, inputs, workers, progress)
    return GenreTraining(fit_model(examples), Counter(example.label for example in examples), skipped)
