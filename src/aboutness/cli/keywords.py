"""`aboutness keywords`"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.method_options import add_profile, add_ranking, method_from, profiles_from
from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import output, progress
from aboutness.errors import AboutnessError
from aboutness.sources.destination import apart_from
from aboutness.terminal import printable
from aboutness.titles.method import KEYWORDS

if TYPE_CHECKING:
    from aboutness.titles.ranking.keywords import PageKeywords


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--top", type=int, default=10, metavar="N", help="terms for each page (default: 10)")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add_ranking(parser.add_argument_group("ranking"), KEYWORDS, "tf-idf with a profile, or else naive-bayes")
    add_profile(parser)
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.ranking.keywords import keywords

    inputs = apart_from(inputs_from(arguments), arguments.output, (arguments.profile, arguments.concepts))
    ranked = 0
    with output(arguments.output) as stream, progress("pages") as report:
        pages = keywords(
            inputs,
            method=method_from(arguments, KEYWORDS),
            top=arguments.top,
            profiles=profiles_from(arguments),
            concepts=arguments.concepts,
            workers=workers_from(arguments),
            progress=report,
        )
        for page in pages:
            print(FORMATS[arguments.format](page), file=stream)
            ranked += bool(page.keywords)
        if not ranked:
            raise AboutnessError(f"no page has terms to rank; {page.source}: {page.reason}")
    return 0


def _as_text(page: "PageKeywords") -> str:
    basis = f"profile {page.profile}" if page.profile else "no profile"
    lines = [f"{page.source}: " + (f"skipped, {page.reason}" if page.reason else f"{page.ranker}, {basis}")]
    lines += [f"{keyword.weight:10.4f}  {keyword.term}" for keyword in page.keywords]
    return "\n".join(map(printable, lines))


def _as_json(page: "PageKeywords") -> str:
    fields = {name: getattr(page, name) for name in ("source", "language", "ranker", "profile", "reason")}
    return json.dumps(fields | {"keywords": [keyword._asdict() for keyword in page.keywords]}, ensure_ascii=False)


FORMATS = {"text": _as_text, "jsonl": _as_json}
