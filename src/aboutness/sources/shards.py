"""The units of work: items that a worker can read for itself, and shards, which are batches of items."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from aboutness.messages import message
from aboutness.page import Document, Obstacle, ObstacleKind

PIECES_PER_SHARD = 48
# Shards start small, so that a few heavy pages still reach every core, and grow, so that many cost few messages.
FIRST_SHARD_BYTES = 2**17
LARGEST_SHARD_BYTES = 2**21


class LazyDocuments(Protocol):
    """Says where documents are, and pickles small."""

    @property
    def size(self) -> int: ...

    def documents(self) -> Iterator[Document]: ...


class FetchedPage(NamedTuple):
    """A page from the web."""

    document: Document
    zone: str
    """The `NetworkZone` of the server that gave it."""
    gives_links: bool = False
    is_only_start: bool = False
    """It is the crawl's only starting page, so no other page is reached if it gives no links."""
    moved_to: str | None = None
    """Where its scripts sent the browser."""

    @property
    def size(self) -> int:
        return len(self.document.html or self.document.pdf or "")

    def documents(self) -> Iterator[Document]:
        yield self.document


WorkItem = Document | LazyDocuments
Shard = list[WorkItem]


def shards_of(items: Iterable[WorkItem | None]) -> Iterator[Shard]:
    """Batches the items.

    A None among them means that the source is waiting, and sends the batch at once, even if empty.
    """
    shard: Shard = []
    size, limit = 0, FIRST_SHARD_BYTES
    for item in items:
        if item is not None:
            shard.append(item)
            size += len(item.html or item.text or item.pdf or "") if isinstance(item, Document) else item.size
        if item is None or size >= limit or len(shard) == PIECES_PER_SHARD:
            yield shard
            shard, size, limit = [], 0, min(limit + limit // 8, LARGEST_SHARD_BYTES)
    if shard:
        yield shard


def documents_of(items: Iterable[WorkItem]) -> Iterator[Document]:
    for item in items:
        if isinstance(item, Document):
            yield item
        else:
            yield from item.documents()


def unreadable(source: str, reason: str, *, path: str | None = None) -> Document:
    return Document(source, path=path, obstacle=Obstacle(ObstacleKind.UNREADABLE, reason))


def unreadable_line(place: str, reason: str) -> Document:
    return unreadable(place, message("obstacle.line", place=place, reason=reason))
