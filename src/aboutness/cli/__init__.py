"""The command line: arguments in, printing out, and no logic of its own.

Each command is a module here with `configure(parser)` and `run(arguments)`, which gives the exit status.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, TextIO

from aboutness.errors import AboutnessError
from aboutness.parallel import collect_rarely

COMMANDS = {
    "analyse": "say whether each page's title describes the page",
    "fix": "mend titles where they were written",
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
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        except SystemExit:
            # Help and usage must reach their reader too.
            _flush()
            raise
        status: int = arguments.run(arguments)
        _flush()
    except KeyboardInterrupt:
        return _stop("interrupted", INTERRUPTED)
    except AboutnessError as error:
        return _stop(str(error))
    except MemoryError:
        return _stop("out of memory; try fewer workers, or a smaller input")
    except OSError as error:
        if isinstance(error, BrokenPipeError) or error.errno == errno.EBADF:
            return _stop("the output was closed before it was complete")
        return _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error))
    except Exception:
        import traceback

        # Python's own status would be 1, which says that a page failed.
        with suppress(OSError):
            traceback.print_exc()
        return _stop("this is a fault in aboutness; please report it, with the lines above")
    return status


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="aboutness", description="Work out what a web page is about.")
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


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: Any = None) -> None:
        """argparse ignores a failure to write."""
        print(self.format_help(), end="", file=file)


class _PrintVersion(argparse.Action):
    """Unlike argparse's own action, it looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"aboutness {version('aboutness')}")
        parser.exit()


def _stop(message: str, status: int = COULD_NOT_RUN) -> int:
    from aboutness.cli.printing import tell

    _flush_or_discard(sys.stdout)
    with suppress(OSError):
        tell(f"aboutness: {message}")
    _flush_or_discard(sys.stderr)
    return status


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


def _flush_or_discard(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        # Python flushes again at exit, and would complain and change the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _replace_closed_streams() -> None:
    """Python sets a closed stream to None. Its number is filled, so that no file that we open takes its place."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            # Opened the wrong way round, it fails when it is used, as a closed one does.
            descriptor = os.open(os.devnull, os.O_RDONLY if number else os.O_WRONLY)
            if number:
                setattr(sys, name, open(descriptor, "w", encoding="utf-8", closefd=False))  # noqa: SIM115
