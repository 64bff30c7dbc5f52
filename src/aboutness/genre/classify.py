"""Gives the genre of every page of an input."""

from array import array
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from aboutness.genre.family import FamilyLinks, family_links, relatives, with_relatives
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

    With `family`, the genres of a page's parents, children and siblings in the input count too, so the first result
    comes only when the last page has been read.
    """
    model = model or GenreModel.load()
    if not family or not model.family_weight:
        return map_pages(model.classify, inputs, workers=workers, progress=progress)
    return with_family(model, map_pages(partial(_classify_alone, model), inputs, workers=workers, progress=progress))


def with_family(model: GenreModel, found: Iterable[tuple[PageGenre, FamilyLinks | None]]) -> Iterator[PageGenre]:
    """Adjusts each result by the genres of the page's relatives.

    A page with no genre must come with None for its links.
    """
    pages: list[tuple[str, str | None]] = []
    families, flat = [], array("d")
    for result, family in found:
        pages.append((result.source, result.reason))
        if family:
            families.append(family)
            flat.extend(map(result.probabilities.__getitem__, model.genres))
    table = np.array(flat).reshape(len(families), len(model.genres))
    rows = iter(with_relatives(table, relatives(families, table), model.family_weight))
    for source, reason in pages:
        yield PageGenre(source, reason=reason) if reason else ranked(source, model.genres, next(rows).tolist())


def _classify_alone(model: GenreModel, page: Page) -> tuple[PageGenre, FamilyLinks | None]:
    result = model.classify(page)
    return result, family_links(page) if result.genre else None
