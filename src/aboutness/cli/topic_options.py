"""Arguments of the commands that read topics and find their nuggets."""

import argparse

from aboutness.corpus.nuggets.records import FEWEST, METHODS
from aboutness.corpus.topics import ArticleChoice, Topics
from aboutness.corpus.topics.choice import QUALITIES


def add_topics(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topics",
        metavar="TOPICS",
        help="JSON Lines with id, title and summary; a list of Wikipedia titles or URLs; one Wikipedia URL; "
        "Category:NAME; a Wikipedia XML dump; a folder of text files; an hMDS folder; or - for standard input",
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
    add = parser.add_argument_group("choosing among the articles of a dump").add_argument
    add("--titles", metavar="FILE", help="take the articles in this list of titles or URLs")
    add(
        "--category",
        action="append",
        default=[],
        metavar="NAME",
        help="take the articles directly in this category; may be repeated",
    )
    add(
        "--quality",
        action="append",
        default=[],
        choices=QUALITIES,
        help="take the articles with this rating; may be repeated",
    )
    add("--min-lead", type=int, metavar="WORDS", help="leave out shorter leads")
    add("--max-lead", type=int, metavar="WORDS", help="leave out longer leads")
    add("--sample", type=int, metavar="N", help="take N of them at random")
    add("--seed", type=int, default=0, metavar="N", help="seed for --sample (default: 0)")


def topics_from(arguments: argparse.Namespace) -> Topics:
    from aboutness.corpus.topics.lists import listed_titles

    choice = ArticleChoice(
        titles=listed_titles(arguments.titles) if arguments.titles else (),
        categories=arguments.category,
        quality=arguments.quality,
        min_words=arguments.min_lead,
        max_words=arguments.max_lead,
        sample=arguments.sample,
        seed=arguments.seed,
    )
    return Topics(arguments.topics, arguments.language, arguments.contact, arguments.wiki, arguments.max_topics, choice)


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
