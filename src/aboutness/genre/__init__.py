"""Which of ten genres a page belongs to."""

from typing import TYPE_CHECKING

from aboutness.genre.evaluation.records import GenreEvaluation, GenreGrid
from aboutness.genre.records import GENRES, PageGenre
from aboutness.lazy import lazy_names

if TYPE_CHECKING:
    from aboutness.genre.classify import classify_genres as classify_genres
    from aboutness.genre.evaluation.experiment import evaluate_genres as evaluate_genres
    from aboutness.genre.model import GenreModel as GenreModel
    from aboutness.genre.training.train import GenreTraining as GenreTraining, train_genres as train_genres

# These need numpy or scikit-learn, so they load on first use.
_MODULES = {
    "classify_genres": "classify",
    "GenreModel": "model",
    "GenreTraining": "training.train",
    "train_genres": "training.train",
    "evaluate_genres": "evaluation.experiment",
}
__all__ = ["GENRES", "GenreEvaluation", "GenreGrid", "PageGenre"]
__all__ += _MODULES
__getattr__ = lazy_names(__name__, _MODULES)
