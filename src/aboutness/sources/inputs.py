"""Cuts inputs into shards, which workers read for themselves."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from aboutness.errors import AboutnessError
from aboutness.page import Document, Page, read_page
from aboutness.parallel import Workers

Result = TypeVar("Result")
Progress = Callable[[int, int | None], None]
"""Called with the number done, and the total if it is known."""

PAGES_PER_SHARD = 32


@dataclass(frozen=True, slots=True)
class Inputs:
    """What to read, and how."""

    names: tuple[str | os.PathLike[str] | Document, ...]


InputsLike = Inputs | str | os.PathLike[str] | Document | Iterable[str | os.PathLike[str] | Document]


def map_pages(
    function: Callable[[Page], Result],
    inputs: InputsLike,
    *,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Apply a function that pickles to every page, in a fixed order. An unreadable page has an `obstacle`."""
    if isinstance(inputs, str | os.PathLike | Document):
        inputs = [inputs]
    found: list[Document | tuple[Path, str]] = []
    for name in inputs.names if isinstance(inputs, Inputs) else inputs:
        if isinstance(name, Document):
            found.append(name)
        elif (root := Path(name)).is_dir():
            found += [(path, path.relative_to(root).as_posix()) for path in sorted(root.rglob("*.htm*"))]
        else:
            found.append((root, root.name))
    if not found:
        raise AboutnessError("no pages found")
    shards = (found[start : start + PAGES_PER_SHARD] for start in range(0, len(found), PAGES_PER_SHARD))
    done = 0
    for results in (workers or Workers()).map(partial(_apply, function), shards):
        done += len(results)
        if progress:
            progress(done, len(found))
        yield from results


def _apply(function: Callable[[Page], Result], shard: list[Document | tuple[Path, str]]) -> list[Result]:
    documents = (
        item if isinstance(item, Document) else Document(str(item[0]), path=item[1], html=item[0].read_bytes())
        for item in shard
    )
    return [function(read_page(document)) for document in documents]
