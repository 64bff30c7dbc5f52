"""Which of ten genres a page belongs to."""

from importlib import import_module
from typing import TYPE_CHECKING

from aboutness.genre.evaluation.records import GenreEvaluation, GenreGrid
from aboutness.genre.records import GENRES, PageGenre

if TYPE_CHECKING:
    from aboutness.genre.classify import classify_genres as classify_genres
    from aboutness.genre.evaluation.experiment import evaluate_genres as evaluate_genres
    from aboutness.genre.model import GenreModel as GenreModel
    from aboutness.genre.train import GenreTraining as GenreTraining
    from aboutness.genre.train import train_genres as train_genres

# These need numpy or scikit-learn, so they load on first use.
_MODULES = {
    "classify_genres": "classify",
    "GenreModel": "model",
    "GenreTraining": "train",
    "train_genres": "train",
    "evaluate_genres": "evaluation.experiment",
}
__all__ = ["GENRES", "GenreEvaluation", "GenreGrid", "PageGenre"]
__all__ += _MODULES


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
