"""Lists of addresses, as people type them and as spreadsheets and crawlers export them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.page import Document
from aboutness.sources.files.text import TextLine, lines_of
from aboutness.sources.formats.tables import SAMPLE_LINES, TableReader, TextTable
from aboutness.sources.shards import unreadable_line
from aboutness.urls import is_address, text_without_secrets, without_secrets

_NO_SCHEME = re.compile(r"(www\.|[\w.-]{1,253}\.[a-z]{2,20}/|/)\S*+", re.IGNORECASE)
_DECORATION = re.compile(r"(?:[-*•]\s+|\d+[.)]?\s+)?[\"'<“]?")
_QUOTED = re.compile(r'"(https?://[^"]+)"', re.IGNORECASE)
_COLUMN_NAMES = ("url", "urls", "address", "adresse", "loc", "page", "page url", "link", "location")


Columns = tuple[tuple[str, str], ...]


class AddressList(NamedTuple):
    entries: list[str | Document]
    """Each address, or for a line that should hold one and does not, a document that says so."""
    columns: dict[str, Columns]
    """For each address of a table, the other cells of its first row."""


def read_list(text: str, name: str) -> AddressList:
    reader = TableReader(text, name)
    table = reader.with_header(_COLUMN_NAMES, _is_header, within=SAMPLE_LINES) or reader.holding(is_address)
    column = _address_column(table, name) if table else 0
    values = _column(table, column) if table else _typed(lines_of(text, name))
    # What stands above the first address is a title or a header.
    below = dropwhile(lambda line: not (is_address(line.text) or _NO_SCHEME.fullmatch(line.text)), values)
    entries = [line for line in below if line.text and not line.text.startswith(("#", "```"))]
    # Prose that quotes an address is not a request to fetch it.
    if 2 * sum(is_address(line.text) for line in entries) < max(len(entries), 1):
        raise AboutnessError(f"{name}: neither a page nor a list of addresses that start with http:// or https://")
    return AddressList(
        [line.text if is_address(line.text) else _no_address(line, name) for line in entries],
        _other_columns(table, column) if table else {},
    )


def _no_address(line: TextLine, name: str) -> Document:
    place = f"{name}, line {line.number}"
    shown = text_without_secrets(without_secrets(f"//{line.text}")[2:])
    return unreadable_line(place, message("obstacle.no-address", text=shown[:80]))


def _typed(lines: Iterable[TextLine]) -> Iterator[TextLine]:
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


def _is_header(table: TextTable) -> bool:
    # A row of data may have a cell such as "page" too.
    return bool(_named_columns(table)) and "://" not in table.header_line


def _address_columns(table: TextTable) -> list[int]:
    return sorted({column for row in table.rows for column, cell in enumerate(row.cells) if is_address(cell)})


def _named_columns(table: TextTable) -> list[int]:
    """The columns that hold addresses under a header such as "url", the likeliest header first."""
    columns = _address_columns(table)
    named = (table.header.index(word) for word in _COLUMN_NAMES if word in table.header)
    return [column for column in named if column in columns]


def _address_column(table: TextTable, name: str) -> int:
    column, *others = _named_columns(table)[:1] or _address_columns(table)
    if others:
        numbers = f"{column + 1} and {others[0] + 1}"
        raise AboutnessError(f"{name}: columns {numbers} both hold addresses; give the right one the header 'url'")
    return column


def _column(table: TextTable, column: int) -> Iterator[TextLine]:
    return (TextLine(row.number, row.cells[column]) for row in table.rows if column < len(row.cells))


def _other_columns(table: TextTable, column: int) -> dict[str, Columns]:
    rows = [row.cells for row in table.rows if column < len(row.cells)]
    above = list(takewhile(lambda cells: not is_address(cells[column]), rows))
    # A header that we do not know, such as Search Console's "Top pages", is the row above the first address.
    header = next(csv.reader([table.header_line], delimiter=table.separator)) or (above[-1] if above else [])
    rows = rows[len(above) :]
    used = sorted({place for cells in rows for place, cell in enumerate(cells) if cell} - {column})
    names: dict[str, int] = {}
    for place in used:
        written = header[place].strip() if place < len(header) else ""
        names[written if written and written not in names else f"{written or 'column'} {place + 1}"] = place
    return {
        cells[column]: tuple(
            (written, text_without_secrets(cells[place])) for written, place in names.items() if place < len(cells)
        )
        for cells in reversed(rows)
    }
