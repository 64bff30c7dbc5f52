"""One source of a site, as it is read."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol, Self

from aboutness.page import MAX_PAGE_BYTES
from aboutness.titles.origins.generators import Generator
from aboutness.titles.origins.routes import letters
from aboutness.titles.origins.syntax import html, markdown, rest
from aboutness.titles.origins.syntax.front_matter import read_front_matter
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind

MARKDOWN = (".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd")
REST = (".rst", ".txt")
HTML = (".html", ".htm")
SUFFIXES = (*MARKDOWN, *REST, *HTML, ".adoc", ".asciidoc", ".njk", ".liquid")
PHRASES = 8
# Of a source's phrases, on its page. The rest may be comments, options or alternative texts.
LEAST_SHOWN = 0.5
MOST_INCLUDES = 3
INCLUDED_HEADINGS = 3

# Sphinx, MyST, and MkDocs's snippets and include plugins.
_INCLUDE = re.compile(
    r"""^[ \t]*+(?:\.\. +(?:md)?include::|[`:]{3,}+\{include\}|-+8<-+|\{!|\{%\s*+include[\w-]*+)\s*+["']?([^\s"'!]+)""",
    re.MULTILINE,
)
_PHRASE = re.compile(r"(?<!\S)(?:[^\W\d_]{1,30}+,? ){4}[^\W\d_]++|[\u2e80-\ud7af]{10}")


class _Syntax(Protocol):
    def headings(self, source: FileText, start: int) -> Iterator[Slot]: ...
    def directives(self, source: FileText) -> Iterator[Slot]: ...
    def directive_gap(self, source: FileText, place: int) -> Slot: ...


class SourceText:
    def __init__(self, path: Path, data: bytes, generator: Generator, including: str = "") -> None:
        """An included file, such as usage.inc, may go by the suffix of the file `including` it."""
        self._generator = generator
        self._suffix = path.suffix.lower() if path.suffix.lower() in SUFFIXES else including
        self._syntax: _Syntax = rest if self._suffix in REST else markdown
        self._data = data
        self.source = FileText.of(Path(os.path.realpath(path)), data)
        self.front_matter = read_front_matter(self.source, bare=SlotKind.NAV in generator.kinds)

    @classmethod
    def read(cls, path: Path, generator: Generator, including: str = "") -> Self | None:
        data = read_bytes(path)
        return None if data is None else cls(path, data, generator, including)

    @property
    def is_copied(self) -> bool:
        """It is a page already, which the generator passes on as it is."""
        return self._suffix in HTML and not self.front_matter.end

    def slots(self, folders: Sequence[Path]) -> Iterator[Slot]:
        """Each title that is written here, or in a file that it includes from one of these folders."""
        yield from self.front_matter.titles()
        if self._suffix in HTML and (self.is_copied or "<title" in self.source.text):
            yield from filter(None, [html.title_slot(self.source.file.path, self._data)])
        if self._generator.carrier is SlotKind.DIRECTIVE:
            yield from self._syntax.directives(self.source)
        own = self._headings(1)
        above = self.source.start_of(own[0].line) if own else len(self.source.text)
        for path in islice(self.includes(folders, above), MOST_INCLUDES):
            if included := self.read(path, self._generator, self._suffix):
                # An include may start further down.
                yield from included._headings(INCLUDED_HEADINGS)
        yield from own

    def includes(self, folders: Sequence[Path], end: int) -> Iterator[Path]:
        """The files that it includes before `end`, each from the first of these folders that has it."""
        for name in _INCLUDE.finditer(self.source.text, 0, end):
            yield from islice(filter(os.path.isfile, (folder / name[1].lstrip("/") for folder in folders)), 1)

    def gap(self) -> Slot | None:
        """Where a title can be added."""
        if self.is_copied or not self._generator.carrier:
            return None
        if self._generator.carrier is SlotKind.FRONT_MATTER:
            return self.front_matter.title()
        if own := self._headings(1):
            return self._syntax.directive_gap(self.source, self.source.line_start(own[0]))
        # At the top, it could swallow what is indented, or push a list of fields out of its place.
        text, line_end = self.source.text, self.source.line_end
        gap, blank = self._syntax.directive_gap(self.source, len(text)), line_end * (2 - text.endswith("\n"))
        return gap._replace(line=1, before=blank + gap.before, after=gap.after.removesuffix(line_end))

    def share_shown(self, page_letters: str) -> float | None:
        """How much of its prose, sampled from end to end, a page has. None if there is too little to tell."""
        phrases = _PHRASE.findall(self.source.text, self.front_matter.end)
        sample = phrases[:: len(phrases) // PHRASES or 1]
        return sum(letters(phrase) in page_letters for phrase in sample) / len(sample) if sample else None

    def _headings(self, most: int) -> list[Slot]:
        has_headings = self._suffix in MARKDOWN + REST and SlotKind.HEADING in self._generator.kinds
        return list(islice(self._syntax.headings(self.source, self.front_matter.end), most * has_headings))


def read_bytes(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_PAGE_BYTES else None
    except (OSError, ValueError):
        return None
