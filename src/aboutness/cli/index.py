"""`aboutness index`."""

import argparse
from pathlib import Path

from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import progress, tell
from aboutness.extras import require
from aboutness.terminal import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--output", "-o", type=Path, required=True, metavar="DIR", help="the index to make or add to")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    require("corpus", "this command")
    from aboutness.corpus.search.index_writer import index_pages

    with progress("pages") as advance:
        result = index_pages(
            inputs_from(arguments), arguments.output, workers=workers_from(arguments), progress=advance
        )
    for reason, count in result.skipped.items():
        tell(f"skipped {count:,} as {reason}, such as {result.examples[reason]}")
    print(
        printable(
            f"Pages indexed: {result.indexed:,}. {arguments.output} now holds {result.total:,}, one for each address."
        )
    )
    return 0
