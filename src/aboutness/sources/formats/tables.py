"""Tables as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from aboutness.errors import AboutnessError

SEPARATORS = "\t;|,"


class TableRow(NamedTuple):
    number: int
    """Of its last line."""
    cells: list[str]


def rows_of(text: str, separator: str, name: str) -> Iterator[TableRow]:
    """The rows that are not blank, without the space around each cell."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield TableRow(reader.line_num, cells)
    except csv.Error as error:
        raise AboutnessError(f"{name}, line {reader.line_num}: this is not a table: {error}") from error
