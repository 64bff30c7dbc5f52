"""A genre model: load it, ask it about a page, save it."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aboutness.genre.features.evidence import GenreEvidence, evidence_of, obstacle_of, view_of
from aboutness.genre.linear import LinearClassifier
from aboutness.genre.model_file import read_model, write_model
from aboutness.genre.records import JUNK, PageGenre, ranked
from aboutness.page import Page

SHIPPED = Path(__file__).parent / "data" / "genres.npz"
# A model lacks a view for which it had no examples. These are tried in its place, in order.
_FALLBACKS = {"hit": ("hit",), "text": ("text", "hit"), "page": ("page", "text", "hit")}


@dataclass(frozen=True, slots=True, eq=False)
class GenreModel:
    """It pickles, so it can be sent to workers."""

    genres: tuple[str, ...]
    views: dict[str, LinearClassifier]
    family_weight: float
    """How much the genres of a page's parents, children and siblings count."""

    @staticmethod
    def load(path: str | os.PathLike[str] | None = None) -> "GenreModel":
        """A model that `save` wrote, or by default the one that comes with the package."""
        return _shipped() if path is None else GenreModel(*read_model(Path(path)))

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        # Every worker has the shipped model on disk, which saves sending it ten megabytes.
        return (_shipped, ()) if self is _shipped() else (GenreModel, (self.genres, self.views, self.family_weight))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_model(Path(path), self.genres, self.views, self.family_weight)

    def classify(self, page: Page) -> PageGenre:
        """Takes HTML, text, or only an address and a title. `classify_genres` also weighs related pages."""
        if obstacle := obstacle_of(page):
            return PageGenre(page.source, reason=obstacle.reason)
        return self.weigh(page.source, evidence_of(page))

    def weigh(self, source: str, evidence: GenreEvidence) -> PageGenre:
        view = next((self.views[name] for name in _FALLBACKS[view_of(evidence)] if name in self.views), None)
        if view is None or evidence.keys().isdisjoint(view.vocabularies):
            return PageGenre(source, reason="it has none of the evidence that the model learnt from")
        found = view.probabilities(evidence)
        junk = found.get(JUNK, 0)
        if junk > 1 / 2:
            return PageGenre(source, reason="it reads like a wall, an error page or an empty shell")
        return ranked(source, self.genres, (found.get(genre, 0) / (1 - junk) for genre in self.genres))


@cache
def _shipped() -> GenreModel:
    return GenreModel.load(SHIPPED)
