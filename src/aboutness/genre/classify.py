"""Gives the genre of every page of an input."""

from array import array
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from aboutness.genre.family import Ties, relatives, swayed, ties_of
from aboutness.genre.model import GenreModel
from aboutness.genre.records import PageGenre, ranked
from aboutness.page import Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages


def classify_genres(
    inputs: InputsLike,
    *,
    model: GenreModel | None = None,
    family: bool = True,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[PageGenre]:
    """A result for each page, in order.

    With `family`, a page's parents, children and siblings in the input have a say, so the first result comes only
    when the last page has been read.
    """
    model = model or GenreModel.load()
    if not family or not model.sway:
        return map_pages(model.classify, inputs, workers=workers, progress=progress)
    return with_family(model, map_pages(partial(_alone, model), inputs, workers=workers, progress=progress))


def with_family(model: GenreModel, found: Iterable[tuple[PageGenre, Ties | None]]) -> Iterator[PageGenre]:
    """Pages with no genre have no ties."""
    pages: list[tuple[str, str | None]] = []
    ties, flat = [], array("d")
    for result, tie in found:
        pages.append((result.source, result.reason))
        if tie:
            ties.append(tie)
            flat.extend(map(result.probabilities.__getitem__, model.genres))
    table = np.array(flat).reshape(len(ties), len(model.genres))
    rows = iter(swayed(table, relatives(ties, table), model.sway))
    for source, reason in pages:
        yield PageGenre(source, reason=reason) if reason else ranked(source, model.genres, next(rows).tolist())


def _alone(model: GenreModel, page: Page) -> tuple[PageGenre, Ties | None]:
    result = model.classify(page)
    return result, ties_of(page) if result.genre else None
