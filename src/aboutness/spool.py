"""A sequence that is written once and read many times, and moves to disk as it grows."""

import pickle
from array import array
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, Self, TypeVar

Item = TypeVar("Item")
MOST_BYTES_IN_MEMORY = 64 * 2**20


class Spool(Generic[Item]):
    """Unpickles only what it has itself written, to a private file that has no name."""

    def __enter__(self) -> Self:
        self._file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY)
        self._starts = array("Q")
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._starts)

    def append(self, item: Item) -> None:
        """Only before anything is read."""
        self._starts.append(self._file.tell())
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __getitem__(self, number: int) -> Item:
        self._file.seek(self._starts[number])
        item: Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))
