"""`aboutness fix`"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.cli.method_options import add_profile, profiles_from
from aboutness.cli.options import add_paths
from aboutness.cli.printing import output, progress, tell
from aboutness.cli.settings_options import add_settings, settings_from
from aboutness.parallel import Workers
from aboutness.sources import Inputs
from aboutness.tallies import counted

if TYPE_CHECKING:
    from aboutness.titles.project.fixes.plan import Fixes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 1 if a failing or chosen title stays, 2 if pages could not be read, or else 0."
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="an HTML file, or a folder of them such as a built site")
    add("--write", action="store_true", help="change the files (default: only show the diff)")
    add("--titles", type=Path, metavar="FILE", help="a table of pages and new titles, in place of the suggestions")
    add("--headings", action="store_true", help="where a title comes from a heading, rewrite the heading")
    add("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    add_paths(parser)
    add_settings(parser.add_argument_group("what fails"))
    add_profile(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.project.fixes.plan import plan_fixes
    from aboutness.titles.reports.wording import clipped

    with progress("pages") as advance:
        fixes = plan_fixes(
            Inputs(tuple(arguments.inputs), exclude=tuple(arguments.exclude), include=tuple(arguments.include)),
            settings_from(arguments),
            titles=arguments.titles,
            headings=arguments.headings,
            profiles=profiles_from(arguments),
            workers=Workers(arguments.workers),
            progress=advance,
        )
    with output(None) as stream:
        diff = fixes.diff()
        # A minified page is one line, which would flood a terminal.
        stream.write("\n".join(map(clipped, diff.split("\n"))) if sys.stdout.isatty() else diff)
    if arguments.write:
        fixes = fixes.write()
    _tell(fixes, written=arguments.write)
    return fixes.exit_status


def _tell(fixes: "Fixes", *, written: bool) -> None:
    from aboutness.titles.project.fixes.files import shown_name
    from aboutness.titles.reports.wording import clipped

    for edit in fixes.edits:
        old = f"“{clipped(edit.title)}”" if edit.title else "no title"
        tell(f"{shown_name(edit.file)}:{edit.line}: {old} → “{edit.new_title}”" + f" ({edit.note})" * bool(edit.note))
    for label, pages in ("Left", fixes.remarks), ("Not read", fixes.missed), ("Cannot mend", fixes.refusals):
        for source, reason in pages:
            tell(f"{label} {source}: {clipped(reason)}")
    total = f"{counted(len(fixes.edits), 'title')} {'mended' if written else 'to mend'}"
    total += f", and {len(fixes.refusals):,} that cannot be" * bool(fixes.refusals)
    if fixes.edits and not written:
        total += ". --write changes the files"
    elif any(Path(edit.source).resolve() != edit.file for edit in fixes.edits):
        total += ". Build the site again"
    tell(total)
