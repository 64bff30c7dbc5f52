"""`aboutness analyse`"""

import argparse
from pathlib import Path

from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import output, progress
from aboutness.errors import AboutnessError
from aboutness.titles.reports import FORMATS, format_of, write_report
from aboutness.titles.reports.summary import Summary


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: what the suffix of --output says, or else text")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the report here")
    parser.add_argument("--title", metavar="TEXT", help="judge this draft in place of one page's own title")
    parser.add_argument("--threshold", type=float, metavar="SCORE", help="fail titles that score below this")
    parser.add_argument("--ignore", action="append", default=[], metavar="RULE", help="turn a rule off")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.audit import analyse

    format = arguments.format or format_of(arguments.output or Path())
    summary = Summary()
    with progress("pages") as advance, output(arguments.output) as stream:
        results = analyse(
            inputs_from(arguments),
            threshold=arguments.threshold,
            ignore=arguments.ignore,
            draft=arguments.title,
            workers=workers_from(arguments),
            progress=advance,
        )
        write_report(summary.counting(results), stream, format)
    if summary.fruitless:
        raise AboutnessError("no page could be judged")
    return 1 if summary.failed else 0
