"""What corpora and indexes both need of the disk: versioned JSON, checksums, and a folder that is free to use."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from aboutness.errors import AboutnessError

Record = TypeVar("Record")


@dataclass(frozen=True, slots=True)
class Stamp:
    format: str
    version: int


def read_stamped(path: Path, stamp: Stamp, shape: type[Record]) -> Record:
    """The version is read first, because a newer file may have another shape."""
    # Editors on Windows add a byte-order mark.
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        found = msgspec.json.decode(data, type=Stamp)
        if found.format != stamp.format:
            raise AboutnessError(f"{path} is not in the format {stamp.format}")
        if found.version != stamp.version:
            raise AboutnessError(
                f"{path} has format version {found.version}, and this release reads {stamp.version}: upgrade aboutness"
            )
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise AboutnessError(f"{path} is damaged, or is not in the format {stamp.format}: {error}") from error


def is_empty(folder: Path) -> bool:
    """True also where there is only what a file manager or an interrupted write leaves behind."""
    if not folder.exists():
        return True
    return folder.is_dir() and all(
        path.name in (".DS_Store", "Thumbs.db") or path.match(".*.part") for path in folder.iterdir()
    )


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def beside(folder: Path, suffix: str) -> Path:
    """A sibling of the folder, named after it."""
    named = folder if folder.name not in ("", "..") else folder.resolve()
    return named.parent / f"{named.name}-{suffix}"
