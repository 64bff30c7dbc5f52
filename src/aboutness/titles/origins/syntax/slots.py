"""A file's text, and the stretches of it that hold a title."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

from turbohtml.detect import detect

UNKNOWN = "\0"
"""In a slot's text, stands for words that the generator fills in, such as a substitution."""

LONGEST_HEADING = 1000
"""Only this much of a heading is read, which is more than is ever compared with a title."""

_LINE_END = re.compile(r"\r\n?|\n")
_WORD = re.compile(r"(\w+)")
_LONE_RETURN = re.compile(r"\r(?!\n)")


class SlotKind(StrEnum):
    FRONT_MATTER = "front matter"
    NAV = "label in nav"
    DIRECTIVE = "title directive"
    HEADING = "heading"
    ELEMENT = "title element"


class FileState(NamedTuple):
    """A file as it was read."""

    path: Path
    checksum: bytes
    codec: str


class Slot(NamedTuple):
    """A stretch of a file that holds a title, or an empty one where a title can be added."""

    file: FileState
    kind: SlotKind
    line: int
    start: int
    end: int
    """Both are offsets in the file's bytes."""
    text: str
    """As a reader would see it."""
    spell: Callable[[str], str]
    """Quotes or escapes a new title for this place."""
    before: str
    after: str
    """What an empty slot needs around the title, such as "<title>" and "</title>"."""

    def filled(self, title: str) -> bytes:
        """What takes the stretch's place. Raises UnicodeEncodeError if the file's encoding lacks a character."""
        return f"{self.before}{self.spell(title)}{self.after}".encode(self.file.codec, "surrogateescape")


@dataclass(frozen=True, slots=True)
class FileText:
    """A file's text, decoded so that a place in it can be turned into a place in the file's bytes."""

    file: FileState
    text: str
    """A lone carriage return is a line feed here, which has the same size, so that patterns need not know of it."""
    mark: str
    """The byte order mark, if there is one before the text."""
    line_end: str
    """As the file's first line has it."""

    @classmethod
    def of(cls, path: Path, data: bytes, encoding: str | None = None) -> Self:
        codec = _codec(encoding or _encoding_of(data))
        try:
            text = data.decode(codec, "surrogateescape")
        except UnicodeDecodeError:
            return cls.of(path, data, "ascii")  # Damaged UTF-16, in which no title will be found.
        mark = "\ufeff" * text.startswith("\ufeff")
        line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        return cls(FileState(path, checksum(data), codec), _LONE_RETURN.sub("\n", text[len(mark) :]), mark, line_end)

    def start_of(self, line: int) -> int:
        """Where a line, counted from 1, starts in the text."""
        return 0 if line == 1 else next(islice(_LINE_END.finditer(self.text), line - 2, None)).end()

    def line_start(self, slot: Slot) -> int:
        """Where the line that a slot starts on begins."""
        whole = (self.mark + self.text).encode(self.file.codec, "surrogateescape")
        return whole[: slot.start].decode(self.file.codec, "surrogateescape").removeprefix(self.mark).rfind("\n") + 1

    def slot(self, kind: SlotKind, span: tuple[int, int], text: str, spell: Callable[[str], str]) -> Slot:
        start, end = (len((self.mark + self.text[:place]).encode(self.file.codec, "surrogateescape")) for place in span)
        line = len(_LINE_END.findall(self.text, 0, span[0])) + 1
        return Slot(self.file, kind, line, start, end, " ".join(text.split()), spell, "", "")

    def gap(self, kind: SlotKind, place: int, before: str, spell: Callable[[str], str], after: str) -> Slot:
        """An empty slot. Line feeds in `before` and `after` become the file's own line ends."""
        before, after = (text.replace("\n", self.line_end) for text in (before, after))
        return self.slot(kind, (place, place), "", spell)._replace(before=before, after=after)


def reworded(written: str, shown: str, title: str) -> str | None:
    """A heading as it is `written`, with its markup kept and only the words changed in which the `title` differs.

    "Text utilitites - `text`" becomes "Text utilities - `text`". None if more than single words would have to change.
    """
    old, new, pieces = (_WORD.split(text.strip()) for text in (shown.replace("*", ""), title, written))
    if len(old) != len(new):
        return None
    changes = {before: after for before, after in zip(old, new, strict=True) if before != after}
    if changes and all((before + after).isalnum() and pieces.count(before) == 1 for before, after in changes.items()):
        return "".join(changes.get(piece, piece) for piece in pieces)
    return None


def checksum(data: bytes) -> bytes:
    return sha256(data).digest()


def _encoding_of(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        return detect(data).encoding or "ascii"
    return "utf-8"


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except LookupError:
        # Python lacks a few of the web's names. Bytes beyond ASCII are then carried through unread.
        return "ascii"
