"""Lists of articles, as people type them or save them from a spreadsheet."""

import re
from collections.abc import Iterator

from aboutness.corpus.topics.addresses import title_in
from aboutness.errors import AboutnessError
from aboutness.sources.files.json_lines import Record
from aboutness.sources.files.text import read_text
from aboutness.sources.formats.tables import HEADER_WITHIN, TableReader, TextTable

_COLUMNS = dict.fromkeys(("title", "titles", "topic", "topics", "article", "articles", "page", "pages"), "title")
_COLUMNS |= {name: name for name in ("url", "id", "summary", "language", "revision")} | {"urls": "url"}
_ARTICLE_COLUMNS = {name for name, column in _COLUMNS.items() if column in ("title", "url")}
_AUTO_HMDS_HEADER = ["topic", "id", "revision", "id", "topic", "name"]
_AUTO_HMDS_ROW = re.compile(r"(?P<id>\d+)\s+(?P<revision>\d+)\s+(?P<title>.+)")


def list_rows(text: str, name: str) -> Iterator[Record]:
    """Each row has a `title` or a `url`. A table's rows also have its other known columns, such as `summary`."""
    if table := TableReader(text, name).with_header(_COLUMNS, _is_header):
        return _records(table, name)
    # No article's name starts with #, though a cell of a table may.
    lines = TableReader(text, name, comments=("#",)).one_column(_ARTICLE_COLUMNS)
    for place, line in enumerate(lines[:HEADER_WITHIN]):
        if line.text.lower().split() == _AUTO_HMDS_HEADER:
            rows = ((row, _AUTO_HMDS_ROW.fullmatch(row.text)) for row in lines[place + 1 :])
            return (Record(row.number, found.groupdict() if found else {"title": row.text}) for row, found in rows)
    return (Record(line.number, {"title": line.text}) for line in lines)


def listed_titles(name: str) -> list[str]:
    """The titles in a file of titles or of articles' addresses."""
    cells = (row.fields.get("title") or row.fields.get("url") for row in list_rows(read_text(name), name))
    if not (titles := [title_in(cell) for cell in cells if cell]):
        raise AboutnessError(f"{name}: there are no titles in it")
    return titles


def _is_header(table: TextTable) -> bool:
    names = list(filter(None, table.header))
    known = [name for name in names if name in _COLUMNS]
    # "Page, Arizona" is a title: where the separator is spaced as in prose, such a word alone is not enough.
    is_spaced = f"{table.separator} " in table.header_line
    return len(names) > 1 and (len(known) > is_spaced or "title" in known or "url" in known)


def _records(table: TextTable, name: str) -> Iterator[Record]:
    # Several names can mean one field, as in "title,summary,pages". The one that `_COLUMNS` lists first is used.
    places: dict[str, int] = {}
    for column, field in _COLUMNS.items():
        if column in table.header:
            places.setdefault(field, table.header.index(column))
    for number, cells in table.rows:
        if any(cells[len(table.header) :]):
            raise AboutnessError(
                f"{name}, line {number}: more cells than the header has; "
                f"put a cell that holds {table.separator!r} in quotes"
            )
        yield Record(number, {field: cells[place] if place < len(cells) else "" for field, place in places.items()})
