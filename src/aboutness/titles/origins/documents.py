"""The text of a file that a page is built from, and the titles in it."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol, Self

from aboutness.titles.origins.generators import Generator
from aboutness.titles.origins.repository import read_bytes
from aboutness.titles.origins.routes import HTML, letters
from aboutness.titles.origins.syntax import html, markdown, rest
from aboutness.titles.origins.syntax.front_matter import read_front_matter
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind

MARKDOWN = (".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd")
REST = (".rst", ".txt")
SUFFIXES = (*MARKDOWN, *REST, *HTML, ".adoc", ".asciidoc", ".njk", ".liquid")
PHRASES_SAMPLED = 8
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
        """`including` is the suffix of the file that includes this one. It gives the syntax of, say, usage.inc."""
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
        if self._generator.added_as is SlotKind.DIRECTIVE:
            yield from self._syntax.directives(self.source)
        own = self._headings(1)
        above = self.source.start_of(own[0].line) if own else len(self.source.text)
        for path in islice(self.includes(folders, above), MOST_INCLUDES):
            if included := self.read(path, self._generator, self._suffix):
                # An include may skip the start of a file, so its first heading need not be the one that is shown.
                yield from included._headings(INCLUDED_HEADINGS)
        yield from own

    def includes(self, folders: Sequence[Path], end: int) -> Iterator[Path]:
        """The files that it includes before `end`, each from the first of these folders that has it."""
        for name in _INCLUDE.finditer(self.source.text, 0, end):
            yield from islice(filter(os.path.isfile, (folder / name[1].lstrip("/") for folder in folders)), 1)

    def gap(self) -> Slot | None:
        """The empty slot where a title can be added, or None if the generator offers no way to add one."""
        if self.is_copied or not self._generator.added_as:
            return None
        if self._generator.added_as is SlotKind.FRONT_MATTER:
            return self.front_matter.title()
        if own := self._headings(1):
            return self._syntax.directive_gap(self.source, self.source.line_start(own[0]))
        # It goes at the end. At the top it would take indented lines for its content, and displace a list of fields.
        text, line_end = self.source.text, self.source.line_end
        gap, blank = self._syntax.directive_gap(self.source, len(text)), line_end * (2 - text.endswith("\n"))
        return gap._replace(line=1, before=blank + gap.before, after=gap.after.removesuffix(line_end))

    def share_shown(self, page_letters: str) -> float | None:
        """The share of a sample of its phrases that a page's text has, or None if it has no prose."""
        phrases = _PHRASE.findall(self.source.text, self.front_matter.end)
        sample = phrases[:: len(phrases) // PHRASES_SAMPLED or 1]
        return sum(letters(phrase) in page_letters for phrase in sample) / len(sample) if sample else None

    def _headings(self, most: int) -> list[Slot]:
        has_headings = self._suffix in MARKDOWN + REST and SlotKind.HEADING in self._generator.kinds
        return list(islice(self._syntax.headings(self.source, self.front_matter.end), most * has_headings))
