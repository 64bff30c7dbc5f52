"""Notices a folder that holds a site's sources, where its built pages were meant."""

import os
import re
from collections.abc import Callable, Iterator, Sequence

from aboutness.messages import message
from aboutness.page import Document
from aboutness.sources.folders import PageFile
from aboutness.sources.paths import file_paths
from aboutness.sources.shards import unreadable

# A built site may carry a note or two.
FEWEST_SOURCES = 3

# A repository's own notes are named in capitals, as SECURITY.md is.
_SOURCE_NAME = re.compile(
    r"(?!(readme|licen[cs]e|changelog|contributing|(?-i:[A-Z_-]+))\.).+\.(mdx?|markdown|[qr]md|rst|adoc)", re.I
)
_ENDING = re.compile(r"(/index)?(\.\w+)+$")


def unbuilt_pages(folder: str, pages: Sequence[PageFile], is_chosen: Callable[..., bool]) -> list[Document]:
    """One unreadable document to report source files, such as Markdown, if those with no HTML outnumber the pages."""
    built = {_ENDING.sub("", page.source.replace(os.sep, "/")) for page in pages}
    unbuilt = sorted(
        (path, source)
        for path, source in _sources(folder)
        if _ENDING.sub("", source.replace(os.sep, "/")) not in built and is_chosen(*file_paths(path, source))
    )
    if len(unbuilt) < max(len(pages) + 1, FEWEST_SOURCES):
        return []
    path, source = unbuilt[0]
    return [unreadable(source, message("obstacle.unbuilt", count=len(unbuilt)), path=path)]


def _sources(folder: str) -> Iterator[tuple[str, str]]:
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        for name in filter(_SOURCE_NAME.fullmatch, names):
            source = os.path.normpath(f"{place}/{name}")
            yield os.path.relpath(source, folder).replace(os.sep, "/"), source
