"""Runs a function over every page of the inputs."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeVar

from aboutness.errors import AboutnessError
from aboutness.page import Document, Page, read_page
from aboutness.parallel import Workers
from aboutness.sources import stored
from aboutness.sources.files import PageFile
from aboutness.sources.inputs import Inputs, InputsLike, as_inputs
from aboutness.sources.paths import matcher, url_path
from aboutness.sources.shards import Piece, Shard, cut, documents_of

Result = TypeVar("Result")
Progress = Callable[[int, int | None], None]
"""Called with the number done, and the total if it is known."""


def map_pages(
    function: Callable[[Page], Result],
    inputs: InputsLike,
    *,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Apply a function that pickles to every page, in a fixed order. An unreadable page has an `obstacle`."""
    inputs = as_inputs(inputs)
    pieces, total = _plan(inputs)
    done = 0
    for results in (workers or Workers()).map(partial(_apply, function, inputs.exclude), cut(pieces)):
        done += len(results)
        if progress:
            progress(done, total)
        yield from results
    if not done:
        names = ", ".join(os.fspath(name) for name in inputs.names[:3] if not isinstance(name, Document))
        raise AboutnessError(
            f"no pages found in {names or 'the input'}" + ", or all are excluded" * bool(inputs.exclude)
        )


def _plan(inputs: Inputs) -> tuple[Iterator[Piece], int | None]:
    """Every name is checked before any page is read, so that a slip in the last does not cost a whole run."""
    excluded = matcher(inputs.exclude)
    parts: list[Iterable[Piece]] = []
    seen: set[str] = set()

    def is_wanted(piece: Piece) -> bool:
        if not isinstance(piece, PageFile):
            return True
        is_new = piece.location not in seen
        seen.add(piece.location)
        return is_new and not excluded(piece.path) and not excluded(piece.source.replace(os.sep, "/"))

    for name in inputs.names:
        if isinstance(name, Document):
            parts.append([name])
            continue
        for found in stored.find(os.fspath(name)):
            listed = stored.listed_pieces(found)
            parts.append(stored.streamed_pieces(found) if listed is None else list(filter(is_wanted, listed)))
    lists = [part for part in parts if isinstance(part, list)]
    return chain.from_iterable(parts), sum(map(len, lists)) if len(lists) == len(parts) else None


def _apply(function: Callable[[Page], Result], exclude: tuple[str, ...], shard: Shard) -> list[Result]:
    documents = documents_of(shard)
    if exclude:
        excluded = matcher(exclude)
        documents = (each for each in documents if not excluded(each.path or url_path(each.url or each.source)))
    return [function(read_page(document)) for document in documents]
