"""`aboutness evaluate titles`"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import progress, tell
from aboutness.tallies import listed
from aboutness.titles.method import Ranker

if TYPE_CHECKING:
    from aboutness.titles.ranking.experiment import ExperimentRow

STEP_WIDTH, RANKER_WIDTH = 28, 17


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument(
        "--sample", type=int, default=200, metavar="N", help="pages to score in each language (default: 200)"
    )
    parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="default: text")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.ranking.experiment import evaluate_titles

    with progress("pages") as report:
        experiment = evaluate_titles(
            inputs_from(arguments), sample=arguments.sample, workers=workers_from(arguments), progress=report
        )
    if experiment.skipped:
        tell(f"Skipped: {listed(experiment.skipped)}.")
    rows = experiment.rows
    print(*((json.dumps(row._asdict()) for row in rows) if arguments.format == "jsonl" else _tables(rows)), sep="\n")
    return 0


def _tables(rows: Sequence["ExperimentRow"]) -> Iterator[str]:
    yield "Mean F1 and Average Precision (AP). Each page is ranked with counts from the other pages only."
    for (language, pages), group in groupby(rows, lambda row: (row.language, row.pages)):
        steps = [(step, list(found)) for step, found in groupby(group, lambda row: row.step)]
        for whole in (True, False):
            titles = "whole titles" if whole else "titles without the site's template"
            yield f"\n{language or 'unknown language'}, {pages:,} pages, {titles}"
            yield _line("", list(Ranker))
            yield _line("", ["F1     AP"] * len(Ranker))
            for step, found in steps:
                yield _line(step, [_cell(row, whole=whole) for row in found])


def _cell(row: "ExperimentRow", *, whole: bool) -> str:
    means = (row.f1, row.average_precision) if whole else (row.subject_f1, row.subject_average_precision)
    return "  ".join(f"{mean:.3f}" for mean in means)


def _line(label: str, cells: Sequence[str]) -> str:
    return label.ljust(STEP_WIDTH) + "".join(cell.rjust(RANKER_WIDTH) for cell in cells)
