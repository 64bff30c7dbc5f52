"""WACZ: a ZIP file whose `archive` folder holds WARC files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.sources.files.streams import Stream, cause, open_raw, unpack
from aboutness.sources.formats.detection import no_page
from aboutness.sources.formats.warc import WarcReader
from aboutness.sources.shards import WorkItem, unreadable

MOST_ARCHIVES = 10_000
# WARC files shrink to a tenth or so. Far more shows members that overlap, or that are made to fill a disk.
MOST_INFLATION = 200
MAX_COPIED_BYTES = 2**31

_ARCHIVE = re.compile(r"archive/.*\.warc(\.gz)?", re.IGNORECASE)


def wacz_items(archives: WarcReader, stream: Stream, name: str, location: str | None) -> Iterator[WorkItem]:
    """`location` is where the file can be opened at any byte, if it can."""
    with open_raw(location) if location else _copy_of(stream, name) as file, _zip(file) as package:
        for member in _archives_in(package, name, file.seek(0, 2)):
            place = f"{name}: {member.filename}"
            reopen = partial(_reopened, location, member) if location else None
            try:
                with _opened(package, member) as inner:
                    yield from archives.items(inner, place, reopen)
            except OSError as error:
                yield unreadable(place, message("obstacle.unread", cause=cause(error)))


def _zip(file: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise OSError(message("damage.zip")) from error


def _archives_in(package: ZipFile, name: str, size: int) -> list[ZipInfo]:
    members = [member for member in package.infolist() if _ARCHIVE.fullmatch(member.filename)]
    if any(inner.lower().endswith(".wacz") for inner in package.namelist()):
        raise no_page(name, "a ZIP file of WACZ files")
    if not members:
        raise no_page(name, "a ZIP file")
    if len(members) > MOST_ARCHIVES:
        raise AboutnessError(f"{name}: over the limit of {MOST_ARCHIVES:,} WARC files in a WACZ file")
    if sum(member.file_size for member in members) > max(MOST_INFLATION * size, 2**26):
        raise AboutnessError(f"{name}: it unpacks to over the limit of {MOST_INFLATION} times its size")
    for member in members:
        if member.compress_type == ZIP_STORED:
            # Given a checksum that fails, zipfile withholds the member's sound last records too.
            del member.CRC
    return members


@contextmanager
def _opened(package: ZipFile, member: ZipInfo) -> Iterator[Stream]:
    try:
        file = package.open(member)
    except (BadZipFile, RuntimeError, ValueError) as error:
        raise OSError(message("damage.zip-member")) from error
    with file, unpack(file, member.filename) as stream:
        yield stream


@contextmanager
def _reopened(location: str, member: ZipInfo) -> Iterator[Stream]:
    with open_raw(location) as file, _zip(file) as package, _opened(package, member) as stream:
        yield stream


@contextmanager
def _copy_of(stream: Stream, name: str) -> Iterator[IO[bytes]]:
    """A ZIP file's index is at its end, and a pipe cannot go there."""
    with TemporaryFile() as copy:
        while more := stream.reader.read(2**20):
            copy.write(more)
            if copy.tell() > MAX_COPIED_BYTES:
                limit = f"{MAX_COPIED_BYTES >> 30} GiB"
                raise AboutnessError(f"{name}: over the limit of {limit} for a piped or compressed WACZ file")
        yield copy
