"""Cuts a WARC stream into records, and after damage finds the next one. Libraries stop there, or skip in silence."""

import hashlib
import re
from base64 import b32encode, b64encode
from collections.abc import Iterator
from typing import NamedTuple

from aboutness.messages import message, message_of
from aboutness.page import MAX_PAGE_BYTES
from aboutness.sources.files.gzip_members import BadMember
from aboutness.sources.files.streams import Stream, cause

MAX_HEADER_BYTES = 2**20
_LONGEST_BLOCK = MAX_HEADER_BYTES + MAX_PAGE_BYTES

_START = re.compile(rb"WARC/[01]\.\d\d?\r?\n")
_START_BYTES = len(b"WARC/0.18\r\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LINE_ENDS = re.compile(rb"[\r\n]*")
_ADDRESSED = ("response", "resource", "revisit", "conversion")


class ArchiveRecord(NamedTuple):
    fields: dict[str, str]
    """With their names in lower case."""
    block: bytes
    """Only its start, if it is too long for a page."""
    length: int

    @property
    def kind(self) -> str:
        return self.fields["warc-type"].lower()

    @property
    def url(self) -> str:
        return self.fields.get("warc-target-uri", "").strip("<>")

    def matches_digest(self) -> bool | None:
        """None if the record has no digest that can be checked."""
        algorithm, _, stated = self.fields.get("warc-block-digest", "").partition(":")
        if (algorithm := algorithm.lower().replace("-", "")) not in ("md5", "sha1", "sha256", "sha512"):
            return None
        found = hashlib.new(algorithm, self.block, usedforsecurity=False).digest()
        # The standard leaves the spelling open.
        spellings = (found.hex(), b32encode(found).decode(), b64encode(found).decode())
        return stated.lower().rstrip("=") in (spelling.lower().rstrip("=") for spelling in spellings)


class Gap(NamedTuple):
    """A damaged stretch between two sound records."""

    records_before: int
    fault: str


class _BadRecord(Exception):
    pass


def header_of(data: bytes | bytearray) -> tuple[list[str], int] | None:
    """The lines before the first blank one, and the place after it."""
    if not (end := _BLANK_LINE.search(data, 0, MAX_HEADER_BYTES)):
        return None
    return data[: end.start()].decode(errors="replace").split("\n"), end.end()


def fields_of(lines: list[str]) -> dict[str, str]:
    """Header fields by their lower-case names.

    The first of a name wins, and an indented line continues the one before.
    """
    fields: dict[str, str] = {}
    rest = ""
    for line in reversed(lines):
        if line.startswith((" ", "\t")):
            rest = f" {line.strip()}{rest[:2000]}"
        else:
            name, _, value = line.partition(":")
            fields[name.rstrip().lower()], rest = (value.strip() + rest).lstrip(), ""
    return fields


def records_in(stream: Stream) -> Iterator[ArchiveRecord | Gap]:
    window, count = _Window(stream), 0
    fault: str | None = None
    while True:
        window.pass_line_ends()
        if window.data:
            start = window.offset
            try:
                record = _take_record(window)
            except _BadRecord as error:
                if not window.pass_to_record() and window.damage:
                    continue
                key = "damage.lost-unpacked" if stream.compressed else "damage.lost"
                fault = fault or message(key, fault=message_of(error), start=start, end=window.offset)
                continue
            if fault:
                yield Gap(count, fault)
            yield record
            count, fault = count + 1, None
            continue
        if error_met := window.damage:
            fault = fault or cause(error_met)
            if isinstance(error_met, BadMember):
                window.resume()
                continue
            fault = message("damage.rest", fault=fault)
        if fault:
            yield Gap(count, fault)
        return


def _take_record(window: "_Window") -> ArchiveRecord:
    """Takes the next record. If it is bad, raises without consuming its block, which may hold sound records."""
    fields = _take_header(window)
    data, length = window.data, int(fields["content-length"])
    record = ArchiveRecord(fields, b"", length)
    window.fill(min(length, _LONGEST_BLOCK) + 4 + _START_BYTES)
    with memoryview(data) as view:
        record = record._replace(block=bytes(view[: min(length, _LONGEST_BLOCK)]))
    if length > _LONGEST_BLOCK:
        # Too long to hold in memory and check, so a record that starts inside it is taken as proof of a wrong length.
        end = window.offset + length
        if window.pass_to_record(before=end) or window.offset < end:
            raise _wrong_length(record)
        return record
    after = bytes(data[length : length + 4 + _START_BYTES])
    # Some writers leave more or fewer line ends than the two that are due.
    following = after.lstrip(b"\r\n")
    is_followed = b"WARC/".startswith(following[:5]) and bool(after)
    if len(data) < length or not (is_followed or not after or after.startswith(b"\r\n\r\n")):
        raise _wrong_length(record)
    inner = _START.search(record.block)
    if inner or not is_followed:
        # A record inside the block is either quoted by the page or a sign of a wrong length. Only a digest tells for
        # sure.
        is_whole = record.matches_digest()
        if is_whole is None:
            is_whole = not inner or (is_followed and b"\r\n\r\nWARC/" not in record.block)
        if not is_whole:
            raise _wrong_length(record)
    window.drop(length)
    return record


def _wrong_length(record: ArchiveRecord) -> _BadRecord:
    return _BadRecord(message("damage.record-of", url=record.url) if record.url else message("damage.record"))


def _take_header(window: "_Window") -> dict[str, str]:
    data = window.data
    window.fill(_START_BYTES)
    if not _START.match(data):
        raise _BadRecord(message("damage.no-record"))
    while not (header := header_of(data)) and len(data) < MAX_HEADER_BYTES and window.fill(len(data) + 1):
        pass
    if header and not _START.search(data, 1, header[1]) and data.find(0, 0, header[1]) < 0:
        fields = fields_of(header[0][1:])
        length, kind = fields.get("content-length", ""), fields.get("warc-type", "").lower()
        is_addressed = kind not in _ADDRESSED or "warc-target-uri" in fields
        if length.isdecimal() and len(length) < 20 and kind.replace("-", "").isalnum() and is_addressed:
            window.drop(header[1])
            return fields
    window.drop(1)
    raise _BadRecord(message("damage.record-header"))


class _Window:
    """The part of a stream that is read and not yet used. It ends at damage, until it is told to resume."""

    def __init__(self, stream: Stream) -> None:
        self._reader = stream.reader
        self._has_ended = False
        self.data = bytearray()
        self.offset = 0
        self.damage: OSError | None = None

    def fill(self, size: int) -> bool:
        while len(self.data) < size and not self._has_ended:
            try:
                more = self._reader.read1(2**16)
            except OSError as error:
                more, self.damage = b"", error
            self.data += more
            self._has_ended = not more
        return len(self.data) >= size

    def drop(self, size: int) -> None:
        self.offset += min(size, len(self.data))
        del self.data[:size]

    def resume(self) -> None:
        self._has_ended, self.damage = False, None

    def pass_line_ends(self) -> None:
        while self.fill(1) and (ends := _LINE_ENDS.match(self.data)) and ends.end():
            self.drop(ends.end())

    def pass_to_record(self, before: int = 2**70) -> bool:
        """Skips to the start of the next record, but not past the offset `before`. Returns whether it found one."""
        while True:
            has_more, room = self.fill(2 * _START_BYTES), before - self.offset
            if (found := _START.search(self.data)) and found.start() < room:
                self.drop(found.start())
                return True
            self.drop(min(room, len(self.data) - _START_BYTES * has_more))
            if not has_more or self.offset == before:
                return False
