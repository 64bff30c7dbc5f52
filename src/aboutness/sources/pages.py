"""Runs a function over every page of the inputs."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.page import Document, ObstacleKind, Page, cleaned, read_page
from aboutness.page.lines import statuses
from aboutness.parallel import Workers
from aboutness.sources.folders import files_of_pages
from aboutness.sources.inputs import Inputs, InputsLike, as_inputs
from aboutness.sources.links import CrawlLinks, crawl_links
from aboutness.sources.paths import chooser, file_paths
from aboutness.sources.reader import InputReader
from aboutness.sources.scripted import unseen_parts
from aboutness.sources.shards import FetchedPage, Shard, documents_of, shards_of
from aboutness.tallies import counted
from aboutness.urls import text_without_secrets, url_path, without_secrets

Result = TypeVar("Result")
Progress = Callable[[int, int | None], None]
"""Called with the number done, and the total if it is known."""


@dataclass(slots=True)
class _DoneShard(Generic[Result]):
    results: list[Result] = field(default_factory=list)
    links: list[CrawlLinks] = field(default_factory=list)
    """So that a crawl parses each page once."""
    excluded: int = 0
    unseen: Counter[str] = field(default_factory=Counter)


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
    unseen: Counter[str] = Counter()
    with InputReader(inputs) as reader:
        # Workers get neither the documents nor the headers.
        options = Inputs((), exclude=inputs.exclude, include=inputs.include, render=inputs.render)
        work = partial(_apply, function, options, reader.is_folder_of_one)
        for shard in (workers or Workers()).map(work, shards_of(reader.items())):
            for links in shard.links:
                reader.crawler.follow(links)
            done += len(shard.results)
            excluded += shard.excluded
            unseen += shard.unseen
            if progress and shard.results:
                progress(done, reader.total)
            yield from shard.results
    if not done:
        raise _no_pages(inputs)
    if excluded := excluded + reader.excluded:
        warn(message("note.excluded", pages=excluded))
    for part, count in unseen.items():
        warn(f"On {counted(count, 'page')}: {part}")


def warn(note: str) -> None:
    import logging

    logging.getLogger("aboutness").warning(text_without_secrets(note))


def _apply(function: Callable[[Page], Result], options: Inputs, is_lone: bool, shard: Shard) -> _DoneShard[Result]:
    is_chosen = chooser(options.include, options.exclude) if options.include or options.exclude else None
    is_kept = chooser((), options.exclude)
    done: _DoneShard[Result] = _DoneShard()
    for item in shard:
        crawled = item if isinstance(item, FetchedPage) and item.gives_links else None
        for document in documents_of([item]):
            # What could not be read may hold pages that are wanted.
            stands_for_others = document.obstacle and document.obstacle.is_miss and not document.url
            is_wanted = not is_chosen or (is_kept if stands_for_others else is_chosen)(*_paths(document))
            done.excluded += not is_wanted
            if not is_wanted and not crawled:
                continue
            page = read_page(document)
            if crawled:
                done.links.append(crawl_links(page, crawled.moved_to, rendered=options.render))
            if is_wanted:
                page = cleaned(page)
                done.unseen.update(unseen_parts(page, rendered=options.render, crawled=bool(crawled)))
                is_only_start = isinstance(item, FetchedPage) and item.is_only_start
                done.results.append(function(_with_miss(page, is_lone or is_only_start, crawled and done.links[-1])))
    return done


def _with_miss(page: Page, stands_for_site: bool, links: CrawlLinks | None) -> Page:
    """A wall that a server sent hides a page, unlike a site's own 403.html. So does a start that leads nowhere."""
    if not (obstacle := page.obstacle):
        return page
    is_wall = page.document.url and obstacle.kind in (ObstacleKind.BOT_WALL, ObstacleKind.CONSENT_WALL)
    leads_on = links and links.addresses and obstacle.kind is not ObstacleKind.SCRIPT_SHELL
    if is_wall or _is_outage(page) or (stands_for_site and not leads_on):
        return replace(page, obstacle=obstacle._replace(hides_page=True))
    return page


def _is_outage(page: Page) -> bool:
    """A proxy may send its "502 Bad Gateway" as a success. A site's own 502.html is named so."""
    if not page.document.url or not page.obstacle or page.obstacle.kind is not ObstacleKind.ERROR_PAGE:
        return False
    codes = statuses(f"{page.title} {page.text[:200]}")
    return any(code.startswith("5") and code[:2] not in url_path(page.document.url) for code in codes)


def _paths(document: Document) -> tuple[str, ...]:
    return (url_path(document.url),) if document.url else file_paths(document.path, document.source)


def _no_pages(inputs: Inputs) -> AboutnessError:
    names = [os.fspath(name) for name in inputs.names[:3] if not isinstance(name, Document)]
    shown = ", ".join(map(without_secrets, names))
    hint = " that the path patterns allow" if inputs.include or inputs.exclude else ""
    if files := [file for name in names for file in files_of_pages(name)]:
        listed = ", ".join(file.name for file in files[:3]) + f" and {len(files) - 3:,} more" * (len(files) > 3)
        pattern = files[0].with_name(f"*{files[0].suffix}") if len(files) > 1 else files[0]
        hint += f"; archives and JSON Lines ({listed}) are read only if you name them, as in {pattern}"
    return AboutnessError(f"no pages found in {shown or 'the input'}{hint}")
