"""Arguments of the commands that read topics and find their nuggets."""

import argparse

from aboutness.corpus.nuggets.records import FEWEST, METHODS
from aboutness.corpus.topics import Topics


def add_topics(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topics",
        metavar="TOPICS",
        help="JSON Lines with id, title and summary; a list of Wikipedia titles or URLs; one Wikipedia URL; "
        "Category:NAME; a folder of text files; an hMDS folder; or - for standard input",
    )
    group = parser.add_argument_group("topics")
    group.add_argument(
        "--language",
        metavar="CODE",
        help="the summaries' language, and the Wikipedia that titles belong to (default: detected, and en)",
    )
    group.add_argument(
        "--contact",
        metavar="ADDRESS",
        help="your email or web address, which Wikipedia asks for (default: $ABOUTNESS_CONTACT)",
    )
    group.add_argument("--wiki", metavar="URL", help="a MediaWiki site to take titles from in place of Wikipedia")
    group.add_argument("--max-topics", type=int, metavar="N", help="take only the first N that can be used")


def topics_from(arguments: argparse.Namespace) -> Topics:
    return Topics(arguments.topics, arguments.language, arguments.contact, arguments.wiki, arguments.max_topics)


def add_method(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--method", choices=METHODS, default="ranked", help="how to find nuggets (default: ranked)")


def add_pipeline(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pipeline",
        metavar="NAME|DIR",
        help="the spaCy pipeline for summaries in its language (default: one that is installed, or else downloaded)",
    )


def add_threshold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threshold",
        type=int,
        default=FEWEST,
        metavar="N",
        help=f"with fewer entities than this, the merged method takes part-of-speech runs (default: {FEWEST})",
    )
