"""The command line: arguments in, printing out, and no logic of its own.

Each command is a module here with `configure(parser)` and `run(arguments)`, which gives the exit status.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from aboutness.errors import AboutnessError
from aboutness.parallel import collect_rarely

COMMANDS = {
    "analyse": "say whether each page's title describes the page",
    "train": "learn a site's profile",
    "profiles": "list or remove stored profiles",
    "keywords": "rank each page's terms",
    "genre": "give each page's genre",
    "nuggets": "find the key facts of summaries",
    "index": "make a search index of pages",
    "corpus": "build, check and export summarization corpora",
    "evaluate": "run the theses' experiments on your data",
}
SPELLINGS = {"analyse": ["analyze"]}
COULD_NOT_RUN = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Each worker process has a core already, and starting BLAS threads is slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except AboutnessError as error:
        return _stop(str(error))
    except MemoryError:
        return _stop("out of memory; try fewer workers, or a smaller input")
    except BrokenPipeError:
        return _stop("the output was closed before it was complete")
    except OSError as error:
        return _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))
    return status


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="aboutness", description="Work out what a web page is about.")
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the version and stop")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        spellings = SPELLINGS.get(name, [])
        command = commands.add_parser(name, aliases=spellings, help=purpose, description=purpose.capitalize())
        if argv and argv[0] in (name, *spellings):
            module = import_module(f"{__name__}.{name}")
            command.set_defaults(run=module.run)
            module.configure(command)
    if argv and argv[0].startswith("-"):
        # No command was set up. --help and --version stop here, and any other option is out of place.
        commands.required = False
        if argv[0] != "--":
            parser.parse_known_args(argv[:1])
        parser.error(f"the command comes first, before {argv[0].partition('=')[0]}; choose from {', '.join(COMMANDS)}")
    return parser.parse_args(argv)


class _PrintVersion(argparse.Action):
    """Unlike argparse's own action, it looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"aboutness {version('aboutness')}")
        parser.exit()


def _stop(message: str, status: int = COULD_NOT_RUN) -> int:
    from aboutness.cli.printing import tell

    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again at exit, and would print a second complaint.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    tell(f"aboutness: {message}")
    return status
