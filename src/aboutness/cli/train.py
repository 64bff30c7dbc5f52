"""`aboutness train`"""

import argparse
from pathlib import Path

from aboutness.cli.options import add_inputs, add_workers, inputs_from, workers_from
from aboutness.cli.printing import progress, tell
from aboutness.cli.profiles import describe
from aboutness.tallies import listed
from aboutness.terminal import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--name", help="store the profile under this name (default: the site's host or folder)")
    place.add_argument("--output", "-o", type=Path, metavar="FILE", help="write it to this file instead")
    parser.add_argument("--replace", action="store_true", help="replace an existing profile (default: add to it)")
    add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    from aboutness.titles.train import train

    with progress("pages") as report:
        done = train(
            inputs_from(arguments),
            name=arguments.name,
            output=arguments.output,
            replace=arguments.replace,
            workers=workers_from(arguments),
            progress=report,
        )
    if done.skipped:
        tell(f"Skipped: {listed(done.skipped)}.")
    kept = f", and kept {done.earlier:,} from before" if done.earlier else ""
    tell(f"Pages learned: {done.learned:,}{kept}. Saved as {done.path}")
    print(printable(describe(done.name, done.summary)))
    return 0
