"""Routes let a source be matched with its page: Guide/01-First Steps.md and guide/first-steps/index.html share one."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

Route = tuple[str, ...]
"""The steps of a path as `letters`, with no ending and no `index`."""

HTML = (".html", ".htm")
INDEX_NAMES = ("index", "readme")
LANGUAGE = re.compile(r"[a-z]{2}([-_][a-z]{2,4})?", re.IGNORECASE)

_NOT_LETTERS = re.compile(r"[\W_]+")
_HTML_ENDING = re.compile(r"\.[sx]?html?$", re.IGNORECASE)
_DATE = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)-(?=.)")
_ORDER = re.compile(r"^\d+ *[-_.]+ *(?=[^\d_.-])")


def letters(text: str) -> str:
    """Only the letters and digits, in lower case and without accents, since generators differ on everything else."""
    return _NOT_LETTERS.sub("", normalize("NFKD", text).casefold())


def page_route(path: str) -> Route:
    route = _route(_HTML_ENDING.sub("", path).split("/"))
    return route[:-1] if route[-1:] == ("index",) else route


def source_routes(path: str, start: str, *, slug: str = "", url: str = "") -> Iterator[Route]:
    """Where a source's page may be. `path` is under its content folder, whose pages are under `start`."""
    *folders, name = PurePosixPath(path).with_suffix("").parts
    name, language = _without_language(name)
    starts = [_route([language, *start.split("/")])]
    if url or slug.startswith("/"):
        # In Docusaurus, a slug that starts with / is still under `start`. A `url` may or may not be.
        for first in (*starts, *[()] * bool(url)):
            yield first + page_route(unquote(url or slug))
        return
    if letters(name) in INDEX_NAMES:
        if slug:
            # Some generators ignore the slug of a folder's index page.
            yield from source_routes(path, start)
        elif letters(name) != "index":
            yield starts[0] + _route([*folders, name])
        name = folders.pop() if folders else ""
    for steps in _spellings(folders, name):
        yield starts[0] + _route([*steps[:-1], *(slug or steps[-1]).split("/")])
    if folders[-1:] == [name] and not slug:
        yield starts[0] + _route(_spellings(folders[:-1], name)[-1])


def with_and_without(language: str, routes: Iterable[Route]) -> Iterator[Route]:
    """Each route, and the same without a leading `language`: en/a.md may be built to /en/a/ or to /a/."""
    for route in routes:
        yield route
        if route[:1] == (letters(language),):
            yield route[1:]


def default_title(path: str) -> str:
    """What generators make a title from, where a source has none."""
    *folders, name = PurePosixPath(path).with_suffix("").parts
    if letters(name) in INDEX_NAMES:
        return "Home" if not folders else name if letters(name) == "index" else "Index"
    return _DATE.sub("", name, 1)


def _without_language(name: str) -> tuple[str, str]:
    stem, _, ending = name.rpartition(".")
    return (stem, ending) if stem and LANGUAGE.fullmatch(ending) else (name, "")


def _spellings(folders: list[str], name: str) -> list[list[str]]:
    """The steps as written, and as generators change them: "01-intro" to "intro", and a date into folders."""
    if dated := _DATE.match(name):
        # Jekyll's `_posts` is no part of an address.
        kept = [folder for folder in folders if folder != "_posts"]
        return [[*folders, name], [*kept, *dated.groups(), name[dated.end() :]]]
    return [[*folders, name], [_ORDER.sub("", step) for step in (*folders, name)]]


def _route(steps: Iterable[str]) -> Route:
    return tuple(filter(None, map(letters, steps)))
