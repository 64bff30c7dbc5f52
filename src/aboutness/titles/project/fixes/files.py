"""Shows and makes the edits of one file."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from stat import S_IMODE, S_IWUSR

from aboutness.storage import replacing
from aboutness.terminal import printable
from aboutness.titles.origins.syntax.slots import checksum
from aboutness.titles.project.fixes.edits import Edit

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
# Tabs and line ends stay, so that the diff applies as a patch.
_BETWEEN_SPACES = re.compile(r"(?:[^\t\r\n]|\r(?!\n))+")


class FileRefused(Exception):
    """Says why a file is left as it is."""


def shown_name(file: Path) -> str:
    here = Path.cwd().resolve()
    return file.relative_to(here).as_posix() if file.is_relative_to(here) else str(file)


def contents(edits: Sequence[Edit]) -> tuple[bytes, bytes]:
    """The file's bytes before and after these edits, which are in order of place."""
    old = _unchanged(edits[0])
    pieces, place = [], 0
    for edit in edits:
        pieces += [old[place : edit.slot.start], edit.replacement]
        place = edit.slot.end
    return old, b"".join([*pieces, old[place:]])


def diff(edits: Sequence[Edit]) -> Iterator[str]:
    name, codec = shown_name(edits[0].file), edits[0].slot.file.codec
    old, new = (_LINE.findall(data.decode(codec, "backslashreplace")) for data in contents(edits))
    before, after = (f"{side}/{printable(name).lstrip('/')}" + "\t" * (" " in name) for side in "ab")
    for line in unified_diff(old, new, before, after):
        yield _BETWEEN_SPACES.sub(lambda found: printable(found[0]), line)
        if not line.endswith("\n"):
            yield "\n\\ No newline at end of file\n"


def write(edits: Sequence[Edit], *, sweep: bool) -> None:
    file = edits[0].file
    _, new = contents(edits)
    status = file.stat()
    # Replacing would succeed on a read-only file, since it needs only a writable folder.
    if not status.st_mode & S_IWUSR or not os.access(file, os.W_OK):
        raise FileRefused(f"{shown_name(file)} is read-only")
    with replacing(file, sweep=sweep) as stream:
        if hasattr(os, "fchown"):
            # Run as root, as in a container, we would take the file from its owner.
            with suppress(PermissionError):
                os.fchown(stream.fileno(), status.st_uid, status.st_gid)
            os.fchmod(stream.fileno(), S_IMODE(status.st_mode))
        stream.write(new)
        _unchanged(edits[0])


def _unchanged(edit: Edit) -> bytes:
    with suppress(FileNotFoundError):
        if checksum(data := edit.file.read_bytes()) == edit.slot.file.checksum:
            return data
    raise FileRefused(f"{shown_name(edit.file)} changed since the audit")
