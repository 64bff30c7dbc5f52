"""`aboutness profiles`"""

import argparse
from typing import TYPE_CHECKING

from aboutness.cli.printing import tell
from aboutness.terminal import printable
from aboutness.titles.profiles.store import list_profiles, remove_profiles

if TYPE_CHECKING:
    from aboutness.titles.profiles.summary import ProfileSummary

PLACES_SHOWN = 3


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action")
    actions.add_parser("list", help="show each profile's site, pages and best rankers (the default)")
    actions.add_parser("remove", help="delete stored profiles").add_argument("names", nargs="+", metavar="NAME")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "remove":
        remove_profiles(*arguments.names)
        tell(f"Removed {', '.join(arguments.names)}.")
        return 0
    stored = list(list_profiles())
    for name, _, summary, problem in stored:
        print(printable(describe(name, summary) if summary else f"{name}: {problem}"))
    if not stored:
        tell("No profile is stored. `aboutness train` makes one.")
    return 0


def describe(name: str, summary: "ProfileSummary") -> str:
    places = summary.scope.places
    shown = ", ".join(places[:PLACES_SHOWN]) + " and more" * (len(places) > PLACES_SHOWN)
    languages = "; ".join(
        f"{code or 'unknown'} {pages:,}" + (f", best ranked by {calibration.best}" if calibration else "")
        for code, (pages, calibration) in summary.languages.items()
    )
    return f"{name}: {summary.pages:,} page{'s' * (summary.pages != 1)} of {shown or 'no one site'} ({languages})"
