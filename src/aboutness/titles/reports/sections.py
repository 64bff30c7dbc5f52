"""Finds a site's name and its sections in the addresses of its pages."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from aboutness.page.records import host_of

TOP_LEVEL = "(top level)"


class Layout(NamedTuple):
    name: str
    """Of the folder or address that holds all the pages, or "" if there is none."""
    addresses: list[str]
    """For a file, only what follows that folder: a client has no need of the auditor's own paths."""
    sections: list[str]


def layout_of(sources: Sequence[str]) -> Layout:
    paths = [_parts(source) for source in sources]
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = [folders[0] for folders in takewhile(lambda folders: len(set(folders)) == 1, levels)]
    paths = [parts[len(shared) :] for parts in paths]
    sizes = Counter(parts[0] for parts in paths if len(parts) > 1)
    sections = []
    for parts in paths:
        # A section that is most of the site says little, so it is split once more.
        depth = 2 if sizes[parts[0]] > len(paths) / 2 else 1
        sections.append("".join(f"{folder}/" for folder in parts[:-1][:depth]) or TOP_LEVEL)
    on_the_web = bool(sources) and host_of(sources[0]) is not None
    addresses = [source if host_of(source) else "/".join(parts) for source, parts in zip(sources, paths, strict=True)]
    return Layout("/".join(shared if on_the_web else shared[-1:]), addresses, sections)


def _parts(source: str) -> list[str]:
    if host := host_of(source):
        return [host, *unquote(urlsplit(source).path or "/").split("/")[1:]]
    return source.replace(os.sep, "/").lstrip("/").split("/")
