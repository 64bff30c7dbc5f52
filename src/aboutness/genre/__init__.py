"""Which of ten genres a page belongs to."""

from aboutness.genre.model import GenreModel
from aboutness.genre.records import GENRES, PageGenre

__all__ = ["GENRES", "GenreModel", "PageGenre"]
