"""What corpora and indexes both need of the disk: versioned JSON, checksums and the names of folders."""

import hashlib
from pathlib import Path
from typing import TypeVar

import msgspec

from aboutness.errors import AboutnessError
from aboutness.storage import StoredFormat

Record = TypeVar("Record")


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


def read_versioned(path: Path, expected: StoredFormat, shape: type[Record]) -> Record:
    """Read a JSON file that states its `format` and `version`."""
    # Editors on Windows add a byte-order mark.
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        header = msgspec.json.decode(data, type=_Header)
        expected.check(path, header.format, header.version)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise AboutnessError(f"{path} is damaged, or is another kind of file: {error}") from error


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def beside(folder: Path, suffix: str) -> Path:
    """A sibling of the folder, named after it."""
    named = folder if folder.name not in ("", "..") else folder.resolve()
    return named.parent / f"{named.name}-{suffix}"
