"""Inflates a gzip file member by member, so that one bad member does not cost those after it."""

import zlib
from collections.abc import Callable

from aboutness.messages import message

MAGIC = b"\x1f\x8b\x08"
# Small, since zlib copies what follows a member's end, and gives nothing of a piece in which it finds damage.
_PIECE_BYTES = 2**14
# zlib reads past the end of a cut member before it notices, so this much is kept to search for the next member.
_KEPT_BYTES = 2**20
# A limit on all such searching, so that many damaged members cannot take quadratic time.
_MOST_BYTES_REREAD = 2**28
# Tapes and some uploaders pad a file's last block with zeros. A longer run of zeros is lost data.
_MOST_PADDING = 10_240
_BLOCK, _SHORTEST_RECORD = 512, 128


class BadMember(OSError):
    """Reading may go on, from the next member."""


class GzipMembers:
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._packed = bytearray()
        """The compressed bytes from the current member's start, or only the latest of them if it is long."""
        self._used = self._offset = self._start = self._reread = 0
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        self._is_lost = False
        self._opening = b""

    def read(self, size: int) -> bytes:
        if self._is_lost:
            self._find_member()
        while True:
            if self._used == len(self._packed):
                self._packed += self._read(2**16)
            if not self._packed or (not self._used and self._is_padding()):
                return b""
            piece = self._packed[self._used : self._used + _PIECE_BYTES]
            try:
                data = self._inflater.decompress(piece, size)
            except zlib.error:
                raise self._damage("damage.gzip") from None
            if self._inflater.eof:
                self._begin_at(self._used + len(piece) - len(self._inflater.unused_data))
            elif not piece and not data:
                raise self._damage("damage.gzip-cut")
            else:
                self._used += len(piece) - len(self._inflater.unconsumed_tail)
                if self._used > 2 * _KEPT_BYTES:
                    self._drop(_KEPT_BYTES)
            if data:
                self._opening = self._opening or data[:5]
                return data

    def _is_padding(self) -> bool:
        if self._packed[0] or not self._start:
            return False
        while len(self._packed) <= _MOST_PADDING and (more := self._read(2**16)):
            self._packed += more
        size = len(self._packed)
        # In a WARC file, zeros that do not end on a block boundary may be overwritten records.
        may_be_record = self._opening == b"WARC/" and size > _SHORTEST_RECORD
        fills_block = size % _BLOCK == 0 or (self._start + size) % _BLOCK == 0
        return size <= _MOST_PADDING and not any(self._packed) and (fills_block or not may_be_record)

    def _damage(self, key: str) -> BadMember:
        self._is_lost = True
        return BadMember(message(key, byte=self._start))

    def _find_member(self) -> None:
        self._is_lost = False
        self._reread += self._used
        self._drop(self._used + 1 if self._reread > _MOST_BYTES_REREAD else 1)
        while (found := self._packed.find(MAGIC)) < 0:
            self._drop(max(len(self._packed) - len(MAGIC), 0))
            if not (more := self._read(2**16)):
                found = len(self._packed)
                break
            self._packed += more
        self._begin_at(found)

    def _begin_at(self, place: int) -> None:
        self._drop(place)
        self._used, self._start = 0, self._offset
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)

    def _drop(self, count: int) -> None:
        del self._packed[:count]
        self._used -= count
        self._offset += count
