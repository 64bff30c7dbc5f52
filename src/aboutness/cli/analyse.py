"""`aboutness analyse`"""

import argparse
import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.method_options import add_method, add_profile, method_from, profiles_from
from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import output, progress, tell
from aboutness.errors import AboutnessError
from aboutness.sources import Inputs
from aboutness.sources.destination import apart_from
from aboutness.tallies import counted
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
    failing = parser.add_argument_group("what fails")
    failing.add_argument("--title", metavar="TEXT", help="judge this draft in place of one page's own title")
    failing.add_argument("--threshold", type=float, metavar="SCORE", help="fail titles that score below this")
    failing.add_argument("--ignore", action="append", default=[], metavar="RULES", help="turn off these, as in a,b")
    failing.add_argument("--allow-incomplete", action="store_true", help="pass even if some pages were missed")
    baseline = failing.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", type=Path, metavar="FILE", help="accept the findings that this file lists")
    baseline.add_argument("--write-baseline", type=Path, metavar="FILE", help="accept all findings, and list them here")
    config = failing.add_mutually_exclusive_group()
    config.add_argument(
        "--config", type=Path, metavar="FILE", help="settings (default: the nearest aboutness.toml or pyproject.toml)"
    )
    config.add_argument("--no-config", action="store_true", help="use no settings file")
    add_profile(parser)
    add_method(parser)
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.reports.summary import Summary

    settings = _settings(arguments)
    formats = formats_of(arguments.output or [STANDARD_OUTPUT], arguments.format)
    inputs = inputs_from(arguments)
    needed = (settings.file, settings.baseline, settings.profile, arguments.write_baseline)
    for path in formats:
        inputs = apart_from(inputs, path, (*needed, arguments.profile, arguments.concepts))
    summary = Summary(whole_site=inputs.crawl)
    with ExitStack() as files:
        # Opened first, so that a file that cannot be written is found before a long crawl.
        streams = {path: files.enter_context(output(path)) for path in formats}
        results: Iterable[TitleResult] = summary.counting(_audit(inputs, settings, arguments))
        if len(streams) > 1:
            results = list(results)
        for path, stream in streams.items():
            write_report(results, stream, formats[path])
    for line in summary.lines() if formats.get(STANDARD_OUTPUT) != "text" else ():
        tell(line)
    for profile, pages in summary.profiles.items():
        tell(f"Used the profile {profile} for {counted(pages, 'page')}")
    for path in formats:
        if path != STANDARD_OUTPUT:
            tell(f"Wrote {path}")
    summary.check_complete()
    if summary.pages == 1 and not inputs.crawl and is_address(name := arguments.inputs[0]) and not url_path(name):
        tell("That was the home page alone; --crawl audits the whole site")
    return summary.exit_status


def _settings(arguments: argparse.Namespace) -> "Settings":
    from aboutness.titles.project.baseline import Baseline
    from aboutness.titles.project.settings import OFF, Settings
    from aboutness.titles.project.settings_file import find_settings, load_settings

    settings = Settings()
    if arguments.config:
        settings = load_settings(arguments.config)
    elif not arguments.no_config and (settings := find_settings()).file:
        tell(f"Using the settings in {os.path.relpath(settings.file)}")
    if arguments.write_baseline:
        root = Baseline.load_if_any(arguments.write_baseline).root
        settings = replace(settings, baseline=None, root=settings.root or root)
    ignored = {rule: OFF for rules in arguments.ignore for rule in rules.replace(",", " ").split()}
    return replace(
        settings,
        threshold=settings.threshold if arguments.threshold is None else arguments.threshold,
        rules={**settings.rules, **ignored},
        baseline=arguments.baseline or settings.baseline,
        allow_incomplete=arguments.allow_incomplete or settings.allow_incomplete,
    )


def _audit(inputs: Inputs, settings: "Settings", arguments: argparse.Namespace) -> Iterable[TitleResult]:
    from aboutness.titles.project.analysis import analyse_project, write_baseline

    if arguments.write_baseline and arguments.title is not None:
        raise AboutnessError("a draft title cannot go into a baseline; leave out --title")
    with progress("pages") as advance:
        results = analyse_project(
            inputs,
            settings,
            draft=arguments.title,
            method=method_from(arguments),
            profiles=profiles_from(arguments),
            concepts=arguments.concepts,
            workers=workers_from(arguments),
            progress=advance,
        )
        if not arguments.write_baseline:
            # Every page is read before the first result, so the bar is gone before the report starts.
            return chain(list(islice(results, 1)), results)
        accepted = write_baseline(results, arguments.write_baseline)
    tell(f"Wrote the baseline {arguments.write_baseline}")
    return accepted
