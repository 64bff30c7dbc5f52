"""Locks between processes. The system lets go of them when their holder dies."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_POLL_SECONDS = 0.05


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for the lock. Its file is there only while it is held. On a disk with no locks, go on without one."""
    while True:
        with _opened(path) as file:
            while (taken := _take(file)) is False:
                time.sleep(_POLL_SECONDS)
            if taken is None or _is_at(file, path):
                try:
                    yield
                finally:
                    _remove(path)
                return


def is_abandoned(path: Path) -> bool:
    """Whether no living process holds the lock. If so, its file is removed."""
    with _opened(path) as file:
        if is_free := bool(_take(file)) and _is_at(file, path):
            _remove(path)
        return is_free


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    file = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        yield file
    finally:
        if sys.platform == "win32":
            import msvcrt

            with suppress(OSError):
                msvcrt.locking(file, msvcrt.LK_UNLCK, 1)
        os.close(file)
        if sys.platform == "win32":
            # Windows removes no open file, so this works only for the last to close it.
            _remove(path)


def _take(file: int) -> bool | None:
    """False if another holds it, and None where the disk has no locks."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return False if error.errno in (errno.EAGAIN, errno.EACCES) else None
    return True


def _is_at(file: int, path: Path) -> bool:
    """The last holder may have removed the file after we opened it, and a lock on that keeps no one out."""
    try:
        return os.path.samestat(os.fstat(file), path.stat())
    except FileNotFoundError:
        return False


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
