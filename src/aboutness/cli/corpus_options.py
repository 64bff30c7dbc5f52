"""The options of `corpus build` that keep pages out."""

import argparse
from datetime import date
from typing import Any

from aboutness.corpus.hosts import listed_hosts


def add_bounds(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which pages may be sources").add_argument
    for name, purpose in (("include", "only these hosts"), ("exclude", "none of these hosts")):
        add(
            f"--{name}-host",
            action="append",
            default=[],
            metavar="HOST|FILE",
            help=f"{purpose}, with their subdomains; may be repeated",
        )
    add("--before", type=_day, metavar="YYYY-MM-DD", help="only pages captured or published before this day")
    add("--keep-undated", action="store_true", help="with --before, keep the pages that state no date")
    add("--keep-wikipedia", action="store_true", help="allow Wikipedia and its mirrors, if your summaries are your own")


def bounds_from(arguments: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments of `CorpusSettings`."""
    return {
        "include_hosts": listed_hosts(arguments.include_host),
        "exclude_hosts": listed_hosts(arguments.exclude_host),
        "before": arguments.before,
        "keep_undated": arguments.keep_undated,
        "keep_wikipedia": arguments.keep_wikipedia,
    }


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a day, such as 2024-06-30") from None
