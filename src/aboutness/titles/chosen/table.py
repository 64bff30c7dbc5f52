"""Reads chosen titles from a table: the HTML report's decisions, the audit's CSV, or addresses with titles."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import read_text
from aboutness.sources.formats.tables import TableReader, TableRow, TextTable

# Each in order of preference.
_ADDRESS = ("source", "url", "address", "adresse", "page url", "page", "file", "link")
_PATH = ("path",)
_TITLE = ("title", "old title", "current title", "title 1", "page title", "titre")
_NEW_TITLE = ("new title", "nouveau titre", "suggestion", "suggested title", "proposed title")

_LOOKS_LIKE_ADDRESS = re.compile(r"(?i)[^\s/\\]*+[/\\]\S*+|[^,;|\t]*\.[sx]?html?")
# What the audit's CSV puts before anything that a spreadsheet could take for a formula.
_FORMULA_GUARD = re.compile(r"""(?:^|(?<=;))'(?=[\s"]*[-=+@－＝＋＠])""")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|NOM\?|ERROR!)|Err:5\d\d")


class ChosenTitle(NamedTuple):
    where: str
    """For messages: its file and line."""
    address: str
    path: str
    old_title: str | None
    """As audited, with "" for a missing title. None if the table does not say."""
    new_title: str


class _Columns(NamedTuple):
    address: int | None
    path: int | None
    old_title: int | None
    new_title: int
    width: int


def read_choices(path: str | os.PathLike[str]) -> Iterator[ChosenTitle]:
    """The rows that ask for a new title."""
    name = os.fspath(path)
    reader = TableReader(read_text(path), name)
    if table := reader.with_header({*_ADDRESS, *_PATH}, lambda table: _named_columns(table) is not None):
        rows, columns = table.rows, _named_columns(table)
    else:
        rows, columns = _two_columns(reader.holding(_is_address))
    if not columns:
        raise AboutnessError(
            f"{name}: this is no table of titles; give it two columns, address and title, "
            "or a header that names a source or url column and a new_title column"
        )
    for number, cells in rows:
        where = f"{name}, line {number}"
        if any(cells[columns.width :]):
            raise AboutnessError(f"{where}: more cells than columns; put quotation marks around a title with a comma")
        cells = [unguarded(cell) for cell in cells] + [""] * columns.width
        address, page_path, old, new = (None if column is None else cells[column] for column in columns[:4])
        if new and _SPREADSHEET_ERROR.fullmatch(new):
            raise AboutnessError(f"{where}: {new} is a spreadsheet's error, not a title")
        if new and not (address or page_path):
            raise AboutnessError(f"{where}: the title has no address")
        if new:
            yield ChosenTitle(where, address or "", page_path or "", old, new)


def unguarded(cell: str) -> str:
    """The cell without the apostrophes that our CSV adds to keep text from being read as a formula."""
    return _FORMULA_GUARD.sub("", cell)


def _is_address(cell: str) -> bool:
    return _LOOKS_LIKE_ADDRESS.fullmatch(cell) is not None


def _named_columns(table: TextTable) -> _Columns | None:
    header = table.header
    address, path, title, new = (
        next((header.index(name) for name in names if name in header), None)
        for names in (_ADDRESS, _PATH, _TITLE, _NEW_TITLE)
    )
    width = max(number for number, name in enumerate(header, 1) if name)
    if new is not None:
        return _Columns(address, path, title, new, width)
    # "Title" holds the new titles only if it is the one such column. Beside "Better title", it holds the old ones.
    is_alone = sum(bool(re.search("title|titre", name)) for name in header) == 1
    return _Columns(address, path, None, title, width) if title is not None and is_alone else None


def _two_columns(table: TextTable | None) -> tuple[list[TableRow], _Columns | None]:
    """For a table of addresses and titles, in either order, with no known header.

    The rows above the first address are skipped.
    """
    rows = table.rows if table else []
    rows = rows[next((place for place, row in enumerate(rows) if any(map(_is_address, row.cells))), 0) :]
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    narrowest = min(
        (row for row in rows if sum(map(bool, row.cells)) > 1), key=lambda row: len(row.cells), default=None
    )
    if not narrowest or sum(map(bool, narrowest.cells)) != 2:
        return rows, None
    first, second = filled[:2]
    addresses = [
        sum(_is_address("".join(row.cells[column : column + 1])) for row in rows) for column in (first, second)
    ]
    address, title = (first, second) if addresses[0] >= addresses[1] else (second, first)
    return rows, _Columns(address, None, None, title, second + 1)
