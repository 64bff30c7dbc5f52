"""A row for each page, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from itertools import chain, islice
from typing import TextIO

from aboutness.messages import Catalogue
from aboutness.terminal import printable
from aboutness.titles.reports.wording import remedies_for
from aboutness.titles.results import CRITERIA, DESCRIPTIVE_TITLE, HAS_TITLE, TitleResult
from aboutness.titles.rules.width import pixel_width

_COLUMNS = (
    *("source", "title", "score", "verdict", "rules", "findings", "suggestion", "key_terms"),
    *("language", "path", "line", "duplicate_group", HAS_TITLE, DESCRIPTIVE_TITLE, "accepted", "missed"),
    *("heading", "first_sentence", "what_to_do", "length", "pixels", "role", "canonical", "indexability"),
    *("inbound_links", "origin", *(f"rgaa_{criterion}" for criterion in CRITERIA)),
)
_LONGEST_CELL = 32_767  # Excel's limit
# A spreadsheet set to French or German splits at semicolons, so a cell can start there too.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""")
# In the user's own columns, a number such as -12% gets no apostrophe, so that it can still be sorted.
_NUMBER = re.compile(r"[-+][0-9][0-9., ]{0,30}%?")


def write(results: Iterable[TitleResult], stream: TextIO, words: Catalogue) -> None:
    stream.write("\ufeff")  # Without it, Excel reads UTF-8 as the system's code page.
    rows = csv.writer(stream, lineterminator="\n")
    results = iter(results)
    first = list(islice(results, 1))
    kept = [name for result in first for name in result.columns]
    rows.writerow((*_COLUMNS, *(_as_text(_input_column(name)) for name in kept)))
    for result in chain(first, results):
        cells = [_as_text(cell) if cell and isinstance(cell, str) else cell for cell in _cells(result, words)]
        given = (result.columns.get(name, "") for name in kept)
        rows.writerow([*cells, *(cell if _NUMBER.fullmatch(cell) else _as_text(cell) for cell in given)])


def _cells(result: TitleResult, words: Catalogue) -> tuple[object, ...]:
    title = result.title
    return (
        result.source,
        title,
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
        result.heading,
        result.first_sentence,
        " | ".join(map(words.translate, remedies_for(result))),
        None if title is None else len(title),
        None if title is None else pixel_width(title),
        result.role,
        result.canonical,
        result.indexability,
        result.inbound_links,
        result.origin and f"{result.origin.file}:{result.origin.line}",
        *result.rgaa.values(),
    )


def _input_column(name: str) -> str:
    """The name for a column of the input: its "title" becomes "input_title", since we have a "title" too."""
    return f"input_{name}" if re.sub(r"[ -]", "_", name.lower()) in _COLUMNS else name


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub("'", printable(cell[:_LONGEST_CELL]))[:_LONGEST_CELL]
