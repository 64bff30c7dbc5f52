"""Tables as people type them and spreadsheets save them. This is the one place that guesses separators and headers."""

import csv
import io
import re
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from itertools import dropwhile, islice
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import TextLine, lines_of

# A sheet may have its own title, a date and some blank rows above the header.
HEADER_WITHIN = 10
SAMPLE_LINES = 200

_SEPARATORS = "\t;|,"
# Excel reads this first line as the name of the separator, and may quote and pad it when it saves the file again.
_DECLARATION = re.compile(r'\s*"?sep=([^"\n])"?[\t;|, ]*$', re.IGNORECASE | re.MULTILINE)
# Prefixes of comments. A bare # is not one, since it may be the header of a column of numbers.
_COMMENTS = ("# ", "#http", "```")
_MARKDOWN_RULE = re.compile(r"(:?-{3,}:?)?")
_NAME_DECORATION = re.compile(r"""["'*:?._-]""")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')


class TableRow(NamedTuple):
    number: int
    """The number of its last line."""
    cells: list[str]
    """Without the space around each."""


class TextTable(NamedTuple):
    separator: str
    rows: list[TableRow]
    """Those below the header, without comments and empty rows."""
    header: tuple[str, ...] = ()
    """Each column's name as lower-case words, so that Page_URL is "page url". Empty if there is no header."""
    header_line: str = ""
    """As it was written."""


class TableReader:
    """Has a method for each shape that a table may have. Callers try the shapes that their users may write."""

    def __init__(self, text: str, name: str, *, comments: tuple[str, ...] = ()) -> None:
        """`comments` has more prefixes that mark a row as a comment."""
        declared = _DECLARATION.match(text)
        # The line ends stay, so that the lines keep their numbers.
        self._text = "\n" * declared[0].count("\n") + text[declared.end() :] if declared else text
        self._separators = declared[1] if declared else _SEPARATORS
        self._name = name
        self._comments = _COMMENTS + comments

    def lines(self) -> Iterator[TextLine]:
        """The lines that are neither empty rows nor comments, not yet cut into cells."""
        lines = lines_of(self._text, self._name)
        return (line for line in lines if not line.text.startswith(self._comments) and _only_cell(line.text))

    def with_header(
        self, names: Container[str], accepts: Callable[[TextTable], bool], *, within: int = HEADER_WITHIN
    ) -> TextTable | None:
        """The table under the first line that has one of `names` among several cells. What is above it is a title.

        `accepts` sees each possible header with its first rows, and says whether it is one.
        """
        for line in islice(self.lines(), within):
            for separator in self._separators:
                if not any(_column_name(cell) in names for cell in line.text.split(separator)):
                    continue
                header, *rows = self._rows(self._sample, separator, line.number) or [TableRow(0, [])]
                table = TextTable(separator, rows, tuple(map(_column_name, header.cells)), line.text)
                if len(table.header) > 1 and accepts(table):
                    return table._replace(rows=self._all_rows(separator, line.number)[1:])
        return None

    def without_header(self) -> TextTable:
        """Cut by the separator that the most rows have. What is above the first row of several cells is a title."""
        separator = max(
            self._separators, key=lambda one: sum(len(row.cells) > 1 for row in self._rows(self._sample, one))
        )
        rows = dropwhile(lambda row: sum(map(bool, row.cells)) < 2, self._all_rows(separator))
        return TextTable(separator, list(rows))

    def holding(self, is_value: Callable[[str], bool]) -> TextTable | None:
        """A table with no known header, recognised by cells that pass `is_value`, such as addresses.

        None if the text is more likely a plain list of such values.
        """
        fits = []
        for separator in self._separators:
            rows = self._rows(self._sample, separator)
            filled = [row for row in rows if any(map(is_value, row.cells))]
            if filled and self._is_table(rows[: rows.index(filled[0])], filled, separator, is_value):
                # A wrong separator leaves other cells joined to the value.
                fits.append((-len(filled), sum(len(next(filter(is_value, row.cells))) for row in filled), separator))
        return TextTable(min(fits)[2], self._all_rows(min(fits)[2])) if fits else None

    def one_column(self, names: Container[str]) -> list[TextLine]:
        """Each line as one cell, which may hold commas and quotation marks. One of `names` may head them."""
        lines = [TextLine(number, _only_cell(text)) for number, text in self.lines()]
        for place, line in enumerate(lines[:3]):
            # Such a name may also be a value, so it is a header only at the top, or below a title and a gap.
            if (not place or line.number > lines[place - 1].number + 1) and _column_name(line.text) in names:
                return lines[place + 1 :]
        return lines

    @cached_property
    def _sample(self) -> str:
        """Long enough to hold a header that is far down, and rows below it."""
        last = max((line.number for line in islice(self.lines(), 2 * SAMPLE_LINES)), default=0)
        return "\n".join(self._text.split("\n", last)[:last])

    def _is_table(
        self, above: list[TableRow], filled: list[TableRow], separator: str, is_value: Callable[[str], bool]
    ) -> bool:
        if any(len(row.cells) == 1 for row in filled):
            return False
        # A plain list splits too, where an address holds a comma. But its value stays in the first cell, and no cell
        # has a space.
        is_more_than_values = any(any(map(is_value, row.cells[1:])) or " " in "".join(row.cells) for row in filled)
        is_declared = len(self._separators) == 1 or self._name.lower().endswith(".csv")
        return is_more_than_values or is_declared or separator == "\t" or any(len(row.cells) > 1 for row in above)

    def _all_rows(self, separator: str, first_line: int = 1) -> list[TableRow]:
        """Raises for a stray quotation mark, which would silently turn the rows after it into one cell."""
        lines, rows = self._text.split("\n"), []
        for first, row in self._parsed(self._text, separator, first_line):
            if first < row.number and not _is_well_quoted(lines[first - 1 : row.number], separator):
                raise AboutnessError(
                    f"{self._name}, line {first}: a quotation mark opens a cell and none ends it; add one or remove it"
                )
            if self._has_data(row):
                rows.append(row)
        return rows

    def _rows(self, text: str, separator: str, first_line: int = 1) -> list[TableRow]:
        return [row for _, row in self._parsed(text, separator, first_line) if self._has_data(row)]

    def _has_data(self, row: TableRow) -> bool:
        return not _is_empty(row) and not row.cells[0].startswith(self._comments)

    def _parsed(self, text: str, separator: str, first_line: int) -> Iterator[tuple[int, TableRow]]:
        """Each row, after the number of its first line."""
        above, first = first_line - 1, first_line
        lines = islice(io.StringIO(text), above, None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
        try:
            for cells in reader:
                yield first, TableRow(last := above + reader.line_num, [cell.strip() for cell in cells])
                first = last + 1
        except csv.Error as error:
            raise AboutnessError(f"{self._name}, line {first}: this is not a table: {error}") from error


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True))
    except csv.Error:
        return False
    return True


def _is_empty(row: TableRow) -> bool:
    return all(map(_MARKDOWN_RULE.fullmatch, row.cells))


def _column_name(cell: str) -> str:
    return " ".join(_NAME_DECORATION.sub(" ", cell).lower().split())


def _only_cell(line: str) -> str:
    """A line without the padding and the quotation marks that a spreadsheet adds."""
    cell = line.strip(_SEPARATORS + " ")
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell
