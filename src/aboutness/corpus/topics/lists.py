"""Lists of articles, as people type them or save them from a spreadsheet."""

import re
from collections.abc import Iterator

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import Record, lines_of
from aboutness.sources.formats.tables import rows_of

_COLUMNS = dict.fromkeys(("title", "titles", "topic", "topics", "article", "articles", "page", "pages"), "title")
_COLUMNS |= {"urls": "url"} | {name: name for name in ("url", "id", "summary", "language", "revision")}
_SEPARATORS = "\t;,"
_AUTO_HMDS_ROW = re.compile(r"(?P<id>\d+)\s+(?P<revision>\d+)\s+(?P<title>.+)")
# A sheet may have its own title, a date and some blank rows above the header.
HEADER_WITHIN = 10


def list_rows(text: str, name: str) -> Iterator[Record]:
    """Each row has a `title` or a `url`. Under a header with several columns it has the other cells too."""
    lines = [line for line in lines_of(text, name) if not line.text.startswith("#") and _cell(line.text)]
    for place, line in enumerate(lines[:HEADER_WITHIN]):
        if _cell(line.text).lower().split() == ["topic", "id", "revision", "id", "topic", "name"]:
            rows = ((row, _AUTO_HMDS_ROW.fullmatch(row.text)) for row in lines[place + 1 :])
            return (Record(row.number, found.groupdict() if found else {"title": row.text}) for row, found in rows)
        for separator in _SEPARATORS:
            if _is_header(line.text, separator):
                return _table(text, name, line.number, separator)
        # "Title" is also an article's name, so alone it is a header only at the top, or below a caption and a gap.
        is_at_top = place == 0 or (place <= 2 and line.number > lines[place - 1].number + 1)
        if is_at_top and _COLUMNS.get(_cell(line.text).lower()) in ("title", "url"):
            lines = lines[place + 1 :]
            break
    return (Record(line.number, {"title": _cell(line.text)}) for line in lines)


def _is_header(line: str, separator: str) -> bool:
    cells = list(filter(None, (cell.strip(' "').lower() for cell in line.split(separator))))
    known = [cell for cell in cells if cell in _COLUMNS]
    # "Page, Arizona" is a title: where the separator is spaced as in prose, such a word alone is not enough.
    return len(cells) > 1 and (len(known) > (separator + " " in line) or "title" in known or "url" in known)


def _cell(line: str) -> str:
    """A title may hold commas and quotation marks, so a plain line loses only what a spreadsheet adds."""
    cell = line.strip(_SEPARATORS + " ")
    quoted = re.fullmatch(r'"((?:[^"]|"")*+)"', cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell


def _table(text: str, name: str, header_line: int, separator: str) -> Iterator[Record]:
    # Blanking what is above the header keeps the lines' numbers.
    below = text.split("\n", header_line - 1)[-1]
    rows = rows_of("\n" * (header_line - 1) + below, separator, name)
    header = [_COLUMNS.get(cell, cell) for cell in map(str.lower, next(rows).cells)]
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise AboutnessError(
                f"{name}, line {number}: more cells than the header has; put a cell that holds {separator!r} in quotes"
            )
        yield Record(number, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False)))
