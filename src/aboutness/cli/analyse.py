"""`aboutness analyse`"""

import argparse
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.method_options import add_method, add_profile, method_from, profiles_from
from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import logging_in, output, progress, tell
from aboutness.cli.settings_options import add_settings, settings_from
from aboutness.errors import AboutnessError
from aboutness.messages import ENGLISH, catalogue, languages
from aboutness.sources import Inputs
from aboutness.sources.destination import apart_from
from aboutness.titles.reports import FORMATS, formats_of, write_report
from aboutness.titles.results import TitleResult
from aboutness.urls import is_address, url_path

if TYPE_CHECKING:
    from aboutness.titles.project.settings import Settings

STANDARD_OUTPUT = Path("-")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 if no page failed, 1 if one did, or else 2 if the audit is incomplete or could not be done."
    )
    add_inputs(parser)
    report = parser.add_argument_group("the report")
    report.add_argument("--format", choices=FORMATS, help="default: what the suffix of --output says, or else text")
    report.add_argument(
        "--output", "-o", type=Path, action="append", metavar="FILE", help="write it here; repeat for more formats"
    )
    report.add_argument(
        "--language", default=ENGLISH, metavar="CODE", help=f"of findings and reports: {', '.join(languages())}"
    )
    failing = parser.add_argument_group("what fails")
    failing.add_argument("--title", metavar="TEXT", help="judge this draft in place of one page's own title")
    failing.add_argument(
        "--titles", type=Path, metavar="FILE", help="judge the drafts in this table of pages and titles"
    )
    add_settings(failing)
    baseline = failing.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", type=Path, metavar="FILE", help="let the findings in this file pass")
    baseline.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="save all findings here, and let them pass"
    )
    add_profile(parser)
    add_method(parser)
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.reports.summary import Summary

    words = catalogue(arguments.language)
    language, settings = words.language, _settings(arguments)
    formats = formats_of(arguments.output or [STANDARD_OUTPUT], arguments.format)
    inputs = inputs_from(arguments)
    needed = (settings.file, settings.baseline, settings.profile, arguments.write_baseline)
    for path in formats:
        inputs = apart_from(inputs, path, (*needed, arguments.profile, arguments.concepts, arguments.titles))
    summary = Summary(whole_site=inputs.crawl)
    with logging_in(words), ExitStack() as files:
        # Opened first, so that a file that cannot be written is found before a long crawl.
        streams = {path: files.enter_context(output(path)) for path in formats}
        audit = _audit(inputs, settings, arguments, count_links="csv" in formats.values())
        results: Iterable[TitleResult] = summary.counting(audit)
        if len(streams) > 1:
            results = list(results)
        for path, stream in streams.items():
            write_report(results, stream, formats[path], language=language)
    for line in summary.lines(language) if formats.get(STANDARD_OUTPUT) != "text" else ():
        tell(line)
    for profile, pages in summary.profiles.items():
        tell(words.say("note.profile", name=profile, pages=pages))
    for path in formats:
        if path != STANDARD_OUTPUT:
            tell(words.say("note.wrote", file=str(path)))
    summary.check_complete()
    if summary.pages == 1 and not inputs.crawl and is_address(name := arguments.inputs[0]) and not url_path(name):
        tell(words.say("note.home-page"))
    return summary.exit_status


def _settings(arguments: argparse.Namespace) -> "Settings":
    from aboutness.titles.project.baseline import Baseline

    settings = settings_from(arguments, arguments.language)
    if arguments.write_baseline:
        root = Baseline.load_if_any(arguments.write_baseline).root
        settings = replace(settings, baseline=None, root=settings.root or root)
    return replace(settings, baseline=arguments.baseline or settings.baseline)


def _audit(
    inputs: Inputs, settings: "Settings", arguments: argparse.Namespace, *, count_links: bool
) -> Iterable[TitleResult]:
    from aboutness.titles.project.analysis import analyse_project, write_baseline

    if arguments.write_baseline and (arguments.title is not None or arguments.titles):
        raise AboutnessError("a draft title cannot go into a baseline; leave out --title and --titles")
    with progress("pages") as advance:
        results = analyse_project(
            inputs,
            settings,
            draft=arguments.title,
            titles=arguments.titles,
            method=method_from(arguments),
            profiles=profiles_from(arguments),
            concepts=arguments.concepts,
            count_links=count_links,
            workers=workers_from(arguments),
            progress=advance,
        )
        if not arguments.write_baseline:
            # Every page is read before the first result, so the bar is gone before the report starts.
            return chain(list(islice(results, 1)), results)
        accepted = write_baseline(results, arguments.write_baseline)
    tell(catalogue(arguments.language).say("note.wrote-baseline", file=str(arguments.write_baseline)))
    return accepted
