"""What the addresses of pages tell: which are files, the site's name and its sections."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from aboutness.titles.results import TitleResult
from aboutness.urls import host_of, is_address

TOP_LEVEL = "(top level)"
DEEPEST_SECTION = 5


class Outline(NamedTuple):
    name: str
    """The name of the folder or address that holds all the pages, or "" if there is none."""
    addresses: list[str]
    """Each page's URL, or its path in that folder, so that a client does not see the auditor's own paths."""
    sections: list[str]
    """Each page's section, such as "blog/"."""


def is_file(result: TitleResult) -> bool:
    return os.path.isfile(result.source)  # noqa: PTH113 (pathlib raises on a source too long to be a name)


def outline_of(sources: Sequence[str]) -> Outline:
    paths = [_parts(source) for source in sources]
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = [folders[0] for folders in takewhile(lambda folders: len(set(folders)) == 1, levels)]
    paths = [parts[len(shared) :] for parts in paths]
    on_the_web = bool(sources) and host_of(sources[0]) is not None
    addresses = [
        source if is_address(source) else "/".join(parts) for source, parts in zip(sources, paths, strict=True)
    ]
    # Where hosts differ, each is a section.
    folders = _folders(paths, least=on_the_web and not shared)
    return Outline("/".join(shared if on_the_web else shared[-1:]), addresses, _sections(folders))


def _folders(paths: list[list[str]], least: int) -> list[tuple[str, ...]]:
    """Each page's folders, at `least` this many. A folder with only an index, such as /about/, counts as a page."""
    sizes = Counter(tuple(parts[:depth]) for parts in paths for depth in range(len(parts)))
    is_page = (parts[-1] in ("", "index.html") and sizes[tuple(parts[:-1])] == 1 for parts in paths)
    return [tuple(parts[: max(len(parts) - 1 - one, least)]) for parts, one in zip(paths, is_page, strict=True)]


def _sections(folders: list[tuple[str, ...]]) -> list[str]:
    """Each page's first folder. A section with over half of the pages is split into its subfolders."""
    sections = [each[:1] for each in folders]
    for depth in range(2, DEEPEST_SECTION + 1):
        sizes = Counter(sections)
        sections = [
            each[:depth] if sizes[section] > len(folders) / 2 else section
            for each, section in zip(folders, sections, strict=True)
        ]
    return ["".join(f"{folder}/" for folder in section) or TOP_LEVEL for section in sections]


def _parts(source: str) -> list[str]:
    if host := host_of(source):
        return [host, *unquote(urlsplit(source).path or "/").split("/")[1:]]
    return source.replace(os.sep, "/").lstrip("/").split("/")
