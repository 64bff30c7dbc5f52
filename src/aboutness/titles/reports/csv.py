"""A row for each page, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from aboutness.terminal import printable
from aboutness.titles.results import DESCRIPTIVE_TITLE, HAS_TITLE, TitleResult

_COLUMNS = (
    *("source", "title", "score", "verdict", "rules", "findings", "suggestion", "key_terms"),
    *("language", "path", "line", "duplicate_group", HAS_TITLE, DESCRIPTIVE_TITLE, "accepted", "missed"),
)
_LONGEST_CELL = 32_767  # Excel's limit
# A spreadsheet set to French or German splits at semicolons, so a cell can start there too.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""")


def write(results: Iterable[TitleResult], stream: TextIO) -> None:
    stream.write("\ufeff")  # Without it, Excel reads UTF-8 as the system's code page.
    rows = csv.writer(stream, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for result in results:
        cells = (
            result.source,
            result.title,
            None if result.score is None else round(result.score, 2),
            result.verdict,
            " ".join(finding.rule for finding in result.findings),
            " | ".join(finding.message for finding in result.findings),
            result.suggestion,
            ", ".join(result.key_terms),
            result.language,
            result.path,
            result.line,
            result.duplicate_group,
            result.outcomes[HAS_TITLE],
            result.outcomes[DESCRIPTIVE_TITLE],
            " | ".join(f"{finding.rule}: {reason}" for finding, reason in result.accepted),
            "yes" if result.missed else None,
        )
        rows.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in cells])


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub("'", printable(cell[:_LONGEST_CELL]))[:_LONGEST_CELL]
