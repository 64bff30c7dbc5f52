"""Which of ten genres a page belongs to."""

from aboutness.genre.classify import classify_genres
from aboutness.genre.model import GenreModel
from aboutness.genre.records import GENRES, PageGenre
from aboutness.genre.train import GenreTraining, train_genres

__all__ = ["GENRES", "GenreModel", "GenreTraining", "PageGenre", "classify_genres", "train_genres"]
