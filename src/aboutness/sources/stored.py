"""Works out what a named file, folder or pipe holds, and cuts it into pieces."""

import glob
import re
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path, PurePath
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.page import MAX_PAGE_BYTES, Document, Obstacle, ObstacleKind
from aboutness.sources import jsonl
from aboutness.sources.files import PAGE_NAME, PageFile, local_folder, remote_folder
from aboutness.sources.shards import LARGEST_SHARD_BYTES, Piece, documents_of, unreadable
from aboutness.sources.streams import STANDARD_INPUT, Stream, cause, is_remote, open_stream, remote_storage
from aboutness.sources.textfiles import UTF16_MARKS, decode

_WILDCARD = re.compile(r"[*?[]")


class Kind(Enum):
    PAGE = auto()
    JSON_LINES = auto()


class Stored(NamedTuple):
    """Something that was named and exists."""

    name: str
    location: str
    is_folder: bool = False
    size: int | None = None
    """None for a pipe, which can be read only once."""


class WholeFile(NamedTuple):
    """A remote file that cannot be cut into ranges, and so goes to one worker."""

    file: Stored
    size: int = LARGEST_SHARD_BYTES

    def documents(self) -> Iterator[Document]:
        return documents_of(_file_pieces(self.file, in_worker=True))


def find(name: str) -> list[Stored]:
    """What a name stands for. Wildcards are expanded here for remote storage, and for shells that leave them."""
    if name == STANDARD_INPUT:
        return [Stored(name, name)]
    try:
        return [_examine(name)]
    except OSError as error:
        if matches := _WILDCARD.search(name) and _expand(name):
            return [_examine(match) for match in matches]
        reason = "no such file or folder" if isinstance(error, FileNotFoundError) else cause(error)
        hint = f"; for a site, write https://{name}" if re.match(r"(www\.|[\w.-]+\.(com|org|net)\b)", name) else ""
        raise AboutnessError(f"{name}: {reason}{hint}") from error


def listed_pieces(stored: Stored) -> list[Piece] | None:
    """The pages of a folder or of a page's own file, which can be counted before any is read."""
    if stored.is_folder:
        return list(remote_folder(stored.name) if is_remote(stored.name) else local_folder(stored.name))
    filename = PurePath(stored.name).name
    if filename.lower().endswith((".svg", ".svgz")):
        return [Document(stored.name, path=filename, obstacle=Obstacle(ObstacleKind.NOT_HTML, "it is an SVG image"))]
    if stored.size is not None and PAGE_NAME.fullmatch(filename):
        return [PageFile(stored.name, stored.location, filename, stored.size)]
    return None


def streamed_pieces(stored: Stored) -> Iterator[Piece]:
    return _file_pieces(stored, in_worker=False)


def _examine(name: str) -> Stored:
    if is_remote(name):
        storage, path = remote_storage(name)
        details = storage.info(path)
        return Stored(name, name, details["type"] == "directory", details["size"])
    if not name:
        raise AboutnessError("an input's name is empty")
    status = Path(name).stat()
    size = status.st_size if S_ISREG(status.st_mode) else None
    return Stored(name, str(Path(name).absolute()), S_ISDIR(status.st_mode), size)


def _expand(pattern: str) -> list[str]:
    if not is_remote(pattern):
        return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 (pathlib takes no absolute pattern)
    storage, path = remote_storage(pattern)
    return [storage.unstrip_protocol(match) for match in sorted(storage.glob(path))]


def _file_pieces(file: Stored, *, in_worker: bool) -> Iterator[Piece]:
    try:
        with open_stream(file.location) as stream:
            kind = _kind(file.name, stream.head)
            if kind is Kind.JSON_LINES and _can_be_cut(file, stream):
                yield from jsonl.spans(file.name, file.location, file.size or 0)
            elif is_remote(file.location) and not in_worker:
                yield WholeFile(file)
            elif kind is Kind.JSON_LINES:
                yield from jsonl.streamed(stream, file.name)
            else:
                yield Document(file.name, path=PurePath(file.name).name, html=stream.reader.read(MAX_PAGE_BYTES + 1))
    except OSError as error:
        yield unreadable(file.name, f"it could not be read to its end: {cause(error)}")


def _can_be_cut(file: Stored, stream: Stream) -> bool:
    plain = not stream.compressed and not stream.head.startswith(UTF16_MARKS)
    return plain and (file.size or 0) > 4 * jsonl.SPAN_BYTES


def _kind(name: str, head: bytes) -> Kind:
    opening = decode(head).lstrip()
    suffixes = {suffix.lower() for suffix in PurePath(name).suffixes[-2:]}
    if re.match(r"\[\s*\{|\{\s*\n\s*\"", opening):
        raise AboutnessError(f"{name}: this is JSON, not JSON Lines; put each page's object on one line of its own")
    if suffixes & {".jsonl", ".ndjson"} or re.match(r"\{\s*\"", opening):
        return Kind.JSON_LINES
    return Kind.PAGE
