"""Arguments that several commands share."""

import argparse

from aboutness.parallel import Workers
from aboutness.sources import Inputs


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="an HTML file, a folder, JSON Lines, or - for standard input",
    )


def inputs_from(arguments: argparse.Namespace) -> Inputs:
    return Inputs(tuple(arguments.inputs))


def add_workers(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where the work runs")
    group.add_argument("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler to run on instead")


def workers_from(arguments: argparse.Namespace) -> Workers:
    return Workers(arguments.workers, arguments.scheduler)
