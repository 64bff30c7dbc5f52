"""The units of work: pieces that a worker can read for itself, and shards of them."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from aboutness.page import Document, Obstacle, ObstacleKind

PIECES_PER_SHARD = 48
# Shards start small, so that a few heavy pages still reach every core, and grow, so that many cost few messages.
FIRST_SHARD_BYTES = 2**17
LARGEST_SHARD_BYTES = 2**21


class Unread(Protocol):
    """Says where documents are, and pickles small."""

    @property
    def size(self) -> int: ...

    def documents(self) -> Iterator[Document]: ...


Piece = Document | Unread
Shard = list[Piece]


def cut(pieces: Iterable[Piece]) -> Iterator[Shard]:
    shard: Shard = []
    size, limit = 0, FIRST_SHARD_BYTES
    for piece in pieces:
        shard.append(piece)
        size += len(piece.html or piece.text or "") if isinstance(piece, Document) else piece.size
        if size >= limit or len(shard) == PIECES_PER_SHARD:
            yield shard
            shard, size, limit = [], 0, min(limit + limit // 8, LARGEST_SHARD_BYTES)
    if shard:
        yield shard


def documents_of(pieces: Iterable[Piece]) -> Iterator[Document]:
    for piece in pieces:
        if isinstance(piece, Document):
            yield piece
        else:
            yield from piece.documents()


def unreadable(source: str, reason: str, *, path: str | None = None) -> Document:
    return Document(source, path=path, obstacle=Obstacle(ObstacleKind.UNREADABLE, reason))
