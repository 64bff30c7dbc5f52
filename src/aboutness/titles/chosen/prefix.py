"""Matches the addresses of a crawl with the folder that the site is published from."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from aboutness.page import Document
from aboutness.sources import Inputs
from aboutness.titles.results import as_file_path


def published_under(paths: Iterable[str], inputs: Inputs) -> str:
    """The start of these fetched pages' paths that the named folders lack: "docs/" if public/a.html is /docs/a.html.

    It is the start that leads to the most files, and of those the shortest.
    """
    names = [inputs.root] if inputs.root else inputs.names
    folders = [Path(name) for name in names if not isinstance(name, Document) and os.path.isdir(name)]  # noqa: PTH112
    found: Counter[str] = Counter()
    for path in map(as_file_path, paths) if folders else ():
        for start in (0, *(place + 1 for place, letter in enumerate(path) if letter == "/")):
            files = (folder / (path[start:] + ending) for folder in folders for ending in ("", ".html", "/index.html"))
            if any(map(os.path.isfile, files)):
                found[path[:start]] += 1
    return min(found, key=lambda prefix: (-found[prefix], len(prefix)), default="")
