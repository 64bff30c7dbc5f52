"""Gives each chosen title to the page that its row names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from aboutness.errors import AboutnessError
from aboutness.page import Page
from aboutness.sources import Inputs
from aboutness.sources.paths import composed
from aboutness.terminal import printable
from aboutness.titles.chosen.prefix import published_under
from aboutness.titles.chosen.table import ChosenTitle, read_choices, unguarded
from aboutness.titles.reading.location import path_of
from aboutness.titles.reading.parts import LONGEST_TITLE
from aboutness.titles.results import as_file_path
from aboutness.urls import is_address, page_key, url_path

TitlesLike = str | os.PathLike[str] | Mapping[str, str]
"""A table's file, or new titles by their pages' addresses."""

_Key = tuple[str, str]
_ENDING = re.compile(r"(/index)?\.html?$")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# No-break and ideographic spaces are kept, since people type them on purpose, as before a French colon.
_SPACES = re.compile(r"[^\S\xa0\u202f\u3000]+")


class ChosenTitles:
    def __init__(self, titles: TitlesLike, inputs: Inputs) -> None:
        rows: Iterable[ChosenTitle]
        if isinstance(titles, Mapping):
            rows = (
                ChosenTitle(str(address), str(address), "", None, title) for address, title in titles.items() if title
            )
        else:
            rows = read_choices(titles)
        self.choices = [row._replace(new_title=_checked(row)) for row in rows]
        self._here = Path.cwd()
        # Without its old title to confirm it, the row for /en/a.html could be taken for the file of /fr/a.html.
        audited = (each for each in self.choices if is_address(each.address) and each.old_title is not None)
        self._prefix = published_under((each.path or url_path(each.address) for each in audited), inputs)
        self._by_key: dict[_Key, list[int]] = defaultdict(list)
        for number, choice in enumerate(self.choices):
            for key in self._keys_of(choice):
                self._by_key[key].append(number)

    def numbers_for(self, page: Page) -> list[int]:
        """The indexes of the choices that name this page most exactly. Raises if they give it different titles."""
        numbers = next(filter(None, map(self._by_key.get, self._names_of(page))), [])
        for first, other in ((self.choices[numbers[0]], self.choices[number]) for number in numbers):
            if first.new_title != other.new_title:
                raise AboutnessError(f"{other.where}: {page.source} already has another title, from {first.where}")
        return numbers

    def unused(self, named: Iterable[tuple[str, list[int]]]) -> list[ChosenTitle]:
        """The choices that name no page, given each page's source and `numbers_for`. Raises if one names two pages."""
        pages: dict[int, str] = {}
        for source, numbers in named:
            for number in numbers:
                if pages.setdefault(number, source) != source:
                    raise AboutnessError(
                        f"{self.choices[number].where}: this could be {pages[number]} or {source}; name one in full"
                    )
        return [choice for number, choice in enumerate(self.choices) if number not in pages]

    def _keys_of(self, choice: ChosenTitle) -> Iterator[_Key]:
        address = choice.address or choice.path
        if is_address(address):
            yield "url", page_key(address)
            if (path := _path_key(choice.path or url_path(address))).startswith(self._prefix):
                yield "path of a url", path.removeprefix(self._prefix)
            return
        address = address.replace("\\", "/")
        yield "source", self._source_key(address)
        # A row for one site's file is not for the page that has the same path in another.
        if choice.path in ("", address) or not os.path.isfile(self._here / address):  # noqa: PTH113 (never raises)
            yield "path", _path_key(choice.path or unquote(address))

    def _names_of(self, page: Page) -> Iterator[_Key]:
        """The keys under which a choice may name this page, the most exact first."""
        fetched = page.document.url
        yield ("url", page_key(page.source)) if is_address(page.source) else ("source", self._source_key(page.source))
        path = _path_key(path_of(page))
        for spelling in dict.fromkeys((path, _ENDING.sub("", path))):
            yield "path", spelling
            if not fetched:
                yield "path of a url", spelling
        if not fetched and page.url:
            yield "url", page_key(page.url)

    def _source_key(self, source: str) -> str:
        return composed(os.path.normpath(self._here / source))


def is_audited_title(choice: ChosenTitle, title: str | None) -> bool:
    """Whether a page still has the title that the row was written for, as far as a table's cell can tell."""
    if choice.old_title is None:
        return True
    forms = (composed(unguarded(form)).split() for form in (title or "", printable(title or "")))
    return composed(choice.old_title).split() in forms


def _path_key(path: str) -> str:
    return as_file_path(path.removeprefix("./"))


def _checked(choice: ChosenTitle) -> str:
    title = _SPACES.sub(" ", choice.new_title).strip()
    if found := _NOT_TEXT.search(title):
        raise AboutnessError(f"{choice.where}: the title holds the control character U+{ord(found[0]):04X}")
    if not title or len(title) > LONGEST_TITLE:
        raise AboutnessError(f"{choice.where}: a title has from 1 to {LONGEST_TITLE} characters, not {len(title):,}")
    return title
