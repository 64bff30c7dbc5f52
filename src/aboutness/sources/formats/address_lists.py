"""Lists of addresses, as people type them and as spreadsheets and crawlers export them."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from aboutness.errors import AboutnessError
from aboutness.page import Document
from aboutness.sources.files.text import TextLine, lines_of
from aboutness.sources.formats.tables import SEPARATORS, TableRow, rows_of
from aboutness.sources.shards import unreadable
from aboutness.urls import is_address

_NO_SCHEME = re.compile(r"(www\.|[\w.-]{1,253}\.[a-z]{2,20}/|/)\S*+", re.IGNORECASE)
_DECORATION = re.compile(r"(?:[-*•]\s+|\d+[.)]?\s+)?[\"'<“]?")
_QUOTED = re.compile(r'"(https?://[^"]+)"', re.IGNORECASE)
_COLUMN_NAMES = ("url", "urls", "address", "adresse", "loc", "page", "page url", "link", "location")
_SAMPLE_ROWS = 200


def read_list(text: str, name: str) -> list[str | Document]:
    """Each address, or for a line that should hold one and does not, a document that says so."""
    lines = list(lines_of(text, name))
    separator = _separator(text, name)
    values = _column(list(_rows(text, separator, name)), name) if separator else _typed(lines)
    # What stands above the first address is a title or a header.
    below = dropwhile(lambda line: not (is_address(line.text) or _NO_SCHEME.fullmatch(line.text)), values)
    entries = [line for line in below if line.text and not line.text.startswith(("#", "```"))]
    # Prose that quotes an address is not a request to fetch it.
    if 2 * sum(is_address(line.text) for line in entries) < max(len(entries), 1):
        raise AboutnessError(f"{name}: neither a page nor a list of addresses that start with http:// or https://")
    return [line.text if is_address(line.text) else _no_address(line, name) for line in entries]


def _no_address(line: TextLine, name: str) -> Document:
    place = f"{name}, line {line.number}"
    return unreadable(place, f"{place}: {line.text[:80]!r} does not start with http:// or https://")


def _typed(lines: list[TextLine]) -> Iterator[TextLine]:
    for line in lines:
        number, text = line
        bare = _DECORATION.sub("", text, count=1)
        if quoted := _QUOTED.match(text):
            yield TextLine(number, quoted[1])
            continue
        if not is_address(bare):
            yield line
            continue
        words = bare.split()
        if not any(map(is_address, words[1:])) and "#" not in bare and bare.lower().endswith((".html", ".htm")):
            words = [bare]  # A file name with spaces in it, not an address and a remark.
        yield from (TextLine(number, word.rstrip("\"'>”,;")) for word in words if is_address(word))


def _separator(text: str, name: str) -> str | None:
    """Addresses may hold commas and semicolons themselves, so a table needs more evidence than those."""
    sample = "\n".join(text.lstrip("\n").split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS])
    fits = []
    for separator in SEPARATORS:
        rows = list(_rows(sample, separator, name))
        filled = [row for row in rows if _address_columns(row)]
        if filled and _is_table(rows[: rows.index(filled[0])], filled, separator, name):
            fits.append((-len(filled), sum(len(row.cells[_address_columns(row)[0]]) for row in filled), separator))
    return min(fits)[2] if fits else None


def _is_table(above: list[TableRow], filled: list[TableRow], separator: str, name: str) -> bool:
    headers = [row.cells for row in above if len(row.cells) > 1]
    if any(cell.lower() in _COLUMN_NAMES for header in headers for cell in header):
        return True
    if any(len(row.cells) == 1 for row in filled):
        return False
    # Cutting a bare address leaves it in the first cell, and no spaces.
    is_more_than_addresses = any(_address_columns(row) != [0] or " " in "".join(row.cells) for row in filled)
    return bool(headers) or is_more_than_addresses or separator == "\t" or name.lower().endswith(".csv")


def _rows(text: str, separator: str, name: str) -> Iterator[TableRow]:
    return (row for row in rows_of(text, separator, name) if not row.cells[0].startswith(("# ", "#h")))


def _address_columns(row: TableRow) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if is_address(cell)]


def _column(rows: list[TableRow], name: str) -> Iterator[TextLine]:
    columns = {column for row in rows for column in _address_columns(row)}
    # A title above the header may quote the site's address, so the header is looked for first.
    for index, row in enumerate(rows[:_SAMPLE_ROWS]):
        header = [cell.lower() for cell in row.cells]
        named = [header.index(word) for word in _COLUMN_NAMES if word in header and header.index(word) in columns]
        if named and not _address_columns(row):
            columns, rows = {named[0]}, rows[index + 1 :]
            break
    if len(columns) > 1:
        numbers = " and ".join(str(column + 1) for column in sorted(columns)[:2])
        raise AboutnessError(f"{name}: columns {numbers} both hold addresses; give the right one the header 'url'")
    (column,) = columns
    return (TextLine(row.number, row.cells[column]) for row in rows if column < len(row.cells))
