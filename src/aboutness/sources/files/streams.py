"""Opens a file, a pipe or an object in remote storage, and undoes its compression."""

import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from aboutness.errors import AboutnessError
from aboutness.extras import missing_extra
from aboutness.messages import message, message_of
from aboutness.sources.files.gzip_members import BadMember, GzipMembers

STANDARD_INPUT = "-"
HEAD_BYTES = 8192

_REMOTE = re.compile(r"[a-z][a-z0-9+]+(://|::)", re.IGNORECASE)
_COMPRESSIONS = {
    b"BZh": ("bz2", "open"),
    b"\xfd7zXZ\0": ("lzma", "open"),
    b"\x28\xb5\x2f\xfd": ("fastwarc.stream_io", "ZstdReader"),
    b"\x5d\x2a\x4d\x18": ("fastwarc.stream_io", "ZstdReader"),  # A .warc.zst that starts with its dictionary.
}


class Stream(NamedTuple):
    reader: io.BufferedReader
    head: bytes
    """The first bytes that `reader` will give."""
    compressed: bool


def is_remote(location: str) -> bool:
    return bool(_REMOTE.match(location))


def remote_storage(location: str) -> tuple[Any, str]:
    """The fsspec file system that holds a location, and the path inside it."""
    try:
        from fsspec import url_to_fs
    except ImportError as error:
        raise missing_extra("cluster", f"reading {location}") from error
    try:
        storage, path = url_to_fs(location)
    except (ImportError, ValueError) as error:
        raise AboutnessError(f"cannot read {location}: {error}") from error
    return storage, path


@contextmanager
def open_raw(location: str) -> Iterator[Any]:
    if location == STANDARD_INPUT:
        if sys.stdin is None:
            raise AboutnessError("standard input is closed")
        yield sys.stdin.buffer
        return
    storage, path = remote_storage(location) if is_remote(location) else (io, location)
    with storage.open(path, "rb") as file:
        yield file


@contextmanager
def open_stream(location: str | os.PathLike[str]) -> Iterator[Stream]:
    location = os.fspath(location)
    with open_raw(location) as file, unpack(file, location) as stream:
        yield stream


@contextmanager
def unpack(file: Any, name: str = "") -> Iterator[Stream]:
    """Compression is known by its first bytes, since names lie. Damage of any kind is an OSError."""
    with ExitStack() as stack:
        raw = _Previewed(file)
        codec = next((codec for magic, codec in _COMPRESSIONS.items() if raw.head.startswith(magic)), None)
        # An archive whose first bytes are damaged can be recognised only by its name.
        has_bad_start = name.lower().endswith((".warc.gz", ".wet.gz")) and not (codec or raw.head.startswith(b"WARC/"))
        is_gzip = raw.head.startswith(b"\x1f\x8b") or (has_bad_start and bool(raw.head))
        if is_gzip:
            raw = _Previewed(GzipMembers(io.BufferedReader(raw).read1))
        elif codec:
            raw = _Previewed(stack.enter_context(getattr(import_module(codec[0]), codec[1])(io.BufferedReader(raw))))
        yield Stream(io.BufferedReader(raw, 2**16), raw.head, compressed=is_gzip or bool(codec))


def cause(error: OSError) -> str:
    return error.strerror or message_of(error)


class _Previewed(io.RawIOBase):
    """Reads a stream's first bytes into `head` without consuming them, since a pipe cannot seek back."""

    def __init__(self, file: Any) -> None:
        self._read = getattr(file, "read1", file.read)
        self._damage: OSError | None = None
        self._position = 0
        self.head = b""
        while len(self.head) < HEAD_BYTES and (more := self._next(HEAD_BYTES - len(self.head))):
            self.head += more
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        data = data or self._next(len(buffer))
        if not data and (damage := self._damage):
            if isinstance(damage, BadMember):
                self._damage = None
            raise damage
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _next(self, size: int) -> bytes:
        """Damage is held back until all that came before it has been read."""
        if not self._damage:
            try:
                return bytes(self._read(size))
            except OSError as error:
                self._damage = error
            except EOFError:
                self._damage = OSError(message("damage.compressed-cut"))
            except (zlib.error, import_module("lzma").LZMAError, import_module("zipfile").BadZipFile):
                self._damage = OSError(message("damage.compressed"))
        return b""
