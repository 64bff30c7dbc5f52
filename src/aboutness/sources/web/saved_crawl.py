"""Keeps the pages of a crawl on disk until it ends, so that an interrupted one resumes."""

import json
import logging
import os
import time
from contextlib import suppress
from hashlib import sha256
from typing import BinaryIO
from zlib import crc32

from aboutness.messages import message
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Response
from aboutness.storage import data_folder

# Past this, saved pages say too little about the site as it is.
KEPT_SECONDS = 24 * 3600

_FORMAT = b"aboutness crawl 1\n"
_log = logging.getLogger("aboutness")


class SavedCrawl:
    """Each entry is a line of JSON and a body. What follows a torn or damaged entry is fetched again."""

    def __init__(self, identity: str, *, restart: bool) -> None:
        folder = data_folder() / "crawls"
        self._path = folder / sha256(identity.encode(errors="replace")).hexdigest()[:32]
        self._offsets: dict[str, int] = {}
        self._file: BinaryIO | None = None
        self._is_broken = False
        for path in folder.glob("*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > KEPT_SECONDS or (restart and path == self._path):
                    path.unlink()
                elif path == self._path:
                    self._open()
        if self._offsets:
            _log.warning(message("note.resuming", pages=len(self._offsets)))

    def get(self, url: str) -> Response | None:
        if not self._file or url not in self._offsets:
            return None
        self._file.seek(self._offsets[url])
        return _read(self._file)

    def add(self, response: Response) -> None:
        """Failures are not kept, so that they are tried again."""
        if not self._is_broken and not response.problem and response.requested not in self._offsets:
            content_type, body = response.headers.get("content-type", ""), response.body
            entry = [response.requested, response.url, content_type, response.zone, time.time(), len(body), crc32(body)]
            try:
                file = self._file or self._open()
                file.writelines((json.dumps(entry).encode(), b"\n", body))
                # Flush now, or a forked worker would inherit the buffered bytes and write them again.
                file.flush()
            except OSError as error:
                _log.warning(f"this crawl cannot be saved for resuming: {self._path.parent}: {error.strerror}")
                self._is_broken = True

    def close(self, *, finished: bool) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
        with suppress(OSError):
            if finished:
                self._path.unlink()
        self._file = None

    def _open(self) -> BinaryIO:
        # The pages may have been fetched with a password.
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self._file = self._path.open("a+b")
        file.seek(0)
        end = 0
        if file.read(len(_FORMAT)) == _FORMAT:
            end = file.tell()
            while response := _read(file):
                self._offsets[response.requested], end = end, file.tell()
        file.truncate(end)
        file.seek(0, os.SEEK_END)
        if not end:
            file.write(_FORMAT)
            file.flush()
        return file


def _read(file: BinaryIO) -> Response | None:
    with suppress(ValueError, TypeError):
        requested, url, content_type, zone, fetched, size, checksum = json.loads(file.readline(2**18))
        body = file.read(min(size, 2**26))
        if crc32(body) == checksum and time.time() - fetched < KEPT_SECONDS:
            return Response(requested, url, 200, {"content-type": content_type}, body, zone=NetworkZone(zone))
    return None
