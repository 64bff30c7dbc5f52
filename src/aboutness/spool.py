"""A sequence that is written once and read many times, and moves to disk as it grows."""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, Self, TypeVar

Item = TypeVar("Item")
MOST_BYTES_IN_MEMORY = 64 * 2**20


class Spool(Generic[Item]):
    """Unpickles only what it has itself written, to a private file that has no name."""

    def __enter__(self) -> Self:
        self._file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)
        self._count = 0
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return self._count

    def append(self, item: Item) -> None:
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
        self._count += 1

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
