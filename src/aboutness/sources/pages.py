"""Runs a function over every page of the inputs."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from aboutness.errors import AboutnessError
from aboutness.page import Document, ObstacleKind, Page, read_page
from aboutness.parallel import Workers
from aboutness.sources.inputs import Inputs, InputsLike, as_inputs
from aboutness.sources.links import links_to_follow
from aboutness.sources.paths import chooser, file_paths
from aboutness.sources.reader import InputReader
from aboutness.sources.shards import FetchedPage, Shard, documents_of, shards_of
from aboutness.urls import url_path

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
    done = excluded = 0
    with InputReader(inputs) as reader:
        work = partial(_apply, function, inputs.include, inputs.exclude, reader.is_folder_of_one)
        for results, links, left_out in (workers or Workers()).map(work, shards_of(reader.items())):
            for found in links:
                reader.crawler.follow(found)
            done += len(results)
            excluded += left_out
            if progress and results:
                progress(done, reader.total)
            yield from results
    if not done:
        raise _no_pages(inputs)
    if excluded := excluded + reader.excluded:
        import logging

        logging.getLogger("aboutness").warning(f"Excluded by path: {excluded:,} page{'s' * (excluded > 1)}")


def _apply(
    function: Callable[[Page], Result], include: tuple[str, ...], exclude: tuple[str, ...], is_lone: bool, shard: Shard
) -> tuple[list[Result], list[list[str]], int]:
    """Also gives links, so that a crawl parses each page once, and the number of pages excluded."""
    is_chosen = chooser(include, exclude) if include or exclude else None
    is_kept = chooser((), exclude)
    results, links, excluded = [], [], 0
    for item in shard:
        gives_links = isinstance(item, FetchedPage) and item.gives_links
        for document in documents_of([item]):
            # What could not be read may hold pages that are wanted.
            stands_for_others = document.obstacle and document.obstacle.is_miss and not document.url
            is_wanted = not is_chosen or (is_kept if stands_for_others else is_chosen)(*_paths(document))
            excluded += not is_wanted
            if is_wanted or gives_links:
                page = read_page(document)
                found = links_to_follow(page) if gives_links else None
                if found is not None:
                    links.append(found)
                if is_wanted:
                    is_only_way_in = is_lone or (isinstance(item, FetchedPage) and item.starts_crawl and not found)
                    results.append(function(_with_miss(page, is_only_way_in)))
    return results, links, excluded


def _with_miss(page: Page, is_only_way_in: bool) -> Page:
    """A wall that a server sent hides a page, unlike a site's own 403.html. So does a start that leads nowhere."""
    if not (obstacle := page.obstacle):
        return page
    if is_only_way_in or (page.document.url and obstacle.kind in (ObstacleKind.BOT_WALL, ObstacleKind.CONSENT_WALL)):
        return replace(page, obstacle=obstacle._replace(hides_page=True))
    return page


def _paths(document: Document) -> tuple[str, ...]:
    return (url_path(document.url),) if document.url else file_paths(document.path, document.source)


def _no_pages(inputs: Inputs) -> AboutnessError:
    names = [os.fspath(name) for name in inputs.names[:3] if not isinstance(name, Document)]
    # An address may hold a password.
    shown = ", ".join(name.rpartition("@")[2] if "://" in name else name for name in names)
    hint = " that the path patterns allow" if inputs.include or inputs.exclude else ""
    return AboutnessError(f"no pages found in {shown or 'the input'}{hint}")
