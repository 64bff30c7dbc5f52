"""Turns the inputs of one run into work items, in the order named."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, groupby
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.page import MAX_PAGE_BYTES, Document
from aboutness.sources.files.streams import Stream, cause, is_remote, open_stream
from aboutness.sources.files.text import UTF16_MARKS, text_of
from aboutness.sources.folders import PageFile, file_document
from aboutness.sources.formats import jsonl
from aboutness.sources.formats.detection import FileFormat, format_of
from aboutness.sources.inputs import Inputs
from aboutness.sources.lookup import FoundInput, find, listed_items
from aboutness.sources.paths import chooser, file_paths
from aboutness.sources.shards import LARGEST_SHARD_BYTES, WorkItem, documents_of, unreadable
from aboutness.sources.unbuilt import unbuilt_pages
from aboutness.urls import is_address, without_secrets

if TYPE_CHECKING:
    from aboutness.sources.formats.warc import WarcReader
    from aboutness.sources.web.crawler import Crawler


class RemoteFile(NamedTuple):
    """One that cannot be cut into ranges, and so goes to one worker whole."""

    file: FoundInput
    pdf: bool
    size: int = LARGEST_SHARD_BYTES

    def documents(self) -> Iterator[Document]:
        reader = InputReader(Inputs((), pdf=self.pdf))
        return documents_of(filter(None, chain(reader.file_items(self.file, here=True), reader.items())))


class InputReader(ExitStack):
    """Every name is checked before any page is read, so that a slip in the last does not cost a whole run."""

    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        self._inputs = inputs
        self._is_chosen = chooser(inputs.include, inputs.exclude)
        self._parts: list[Iterable[WorkItem | None]] = []
        self._seen: set[str] = set()
        self._counted = self._uncounted_files = self._excluded = 0
        self._has_folder = False
        self._crawler: Crawler | None = None
        self._archives: WarcReader | None = None
        names = [name if isinstance(name, Document) else os.fspath(name) for name in inputs.names]
        self._addresses = [name for name in names if isinstance(name, str) and is_address(name)]
        for are_addresses, group in groupby(names, lambda name: isinstance(name, str) and is_address(name)):
            if are_addresses:
                self._parts.append(self._named_pages(list(map(_checked, map(str, group)))))
            else:
                for name in group:
                    self._add(name)

    @property
    def total(self) -> int | None:
        """The number of pages, as far as it is known."""
        return None if self._uncounted_files else self._counted + (self._crawler.expected if self._crawler else 0)

    @property
    def is_folder_of_one(self) -> bool:
        return self._has_folder and len(self._parts) == self._counted == 1

    @property
    def excluded(self) -> int:
        """The number of files and addresses that the path patterns have kept from being read."""
        return self._excluded + (self._crawler.excluded if self._crawler else 0)

    @property
    def crawler(self) -> "Crawler":
        if not self._crawler:
            from aboutness.sources.web.crawler import Crawler

            self._crawler = self.enter_context(Crawler(self._inputs, self._addresses))
        return self._crawler

    def items(self) -> Iterator[WorkItem | None]:
        items = chain(chain.from_iterable(self._parts), self._revisited(), self._unreached())
        if not self._inputs.render:
            return items
        from aboutness.sources.web.rendering import Renderer

        return self.enter_context(Renderer(self.crawler.client, self._inputs.network.timeout)).rendered(items)

    def file_items(self, file: FoundInput, *, here: bool = False) -> Iterator[WorkItem | None]:
        """`here` says that this process is the one to read a remote file."""
        try:
            with open_stream(file.location) as stream:
                kind = format_of(file.name, stream.head)
                if kind in (FileFormat.LIST, FileFormat.SITEMAP):
                    text = text_of(stream, file.name)
                else:
                    yield from self._file_pages(file, stream, kind, here)
                    return
        except OSError as error:
            yield unreadable(file.name, message("obstacle.unread-end", cause=cause(error)))
            return
        self._uncounted_files -= 1
        yield from self.crawler.listed(text, file.name)

    def _named_pages(self, addresses: list[str]) -> Iterator[WorkItem | None]:
        yield from self.crawler.named(addresses)

    def _add(self, name: str | Document) -> None:
        if isinstance(name, Document):
            self._add_counted([name])
            return
        for found in find(name):
            if (listed := listed_items(found, self._inputs.root, pdf=self._inputs.pdf)) is not None:
                items = list(filter(self._is_wanted, listed))
                pages = [item for item in items if isinstance(item, PageFile)]
                if pages and found.is_folder and not is_remote(found.location):
                    items += unbuilt_pages(found.name, pages, self._is_chosen)
                self._has_folder |= found.is_folder
                self._add_counted(items)
            elif self._is_new(found.location):
                self._uncounted_files += 1
                self._parts.append(self.file_items(found))

    def _add_counted(self, items: list[WorkItem]) -> None:
        self._parts.append(items)
        self._counted += len(items)

    def _is_wanted(self, item: WorkItem) -> bool:
        if not isinstance(item, PageFile):
            return True
        if not self._is_new(item.location):
            return False
        is_chosen = self._is_chosen(*file_paths(item.path, item.source))
        self._excluded += not is_chosen
        return is_chosen

    def _is_new(self, location: str) -> bool:
        is_new = location not in self._seen
        self._seen.add(location)
        return is_new

    def _file_pages(self, file: FoundInput, stream: Stream, kind: FileFormat, here: bool) -> Iterator[WorkItem]:
        is_plain = not stream.compressed and not stream.head.startswith(UTF16_MARKS)
        if kind is FileFormat.JSON_LINES and is_plain and file.size and file.size > 4 * jsonl.SPAN_BYTES:
            yield from jsonl.spans(file.name, file.location, file.size)
        elif is_remote(file.location) and not here:
            yield RemoteFile(file, self._inputs.pdf)
        elif kind is FileFormat.JSON_LINES:
            yield from jsonl.streamed(stream, file.name)
        elif kind in (FileFormat.ARCHIVE, FileFormat.WACZ):
            from aboutness.sources.formats.wacz import wacz_items
            from aboutness.sources.formats.warc import WarcReader

            archives = self._archives = self._archives or WarcReader(pdf=self._inputs.pdf)
            location = None if file.size is None else file.location
            if kind is FileFormat.WACZ:
                yield from wacz_items(archives, stream, file.name, None if stream.compressed else location)
            else:
                yield from archives.items(stream, file.name, partial(open_stream, location) if location else None)
        elif kind is FileFormat.MHTML:
            from aboutness.sources.formats.mhtml import mhtml_document

            yield mhtml_document(stream, file.name)
        else:
            content = stream.reader.read(MAX_PAGE_BYTES + 1)
            yield file_document(file.name, PurePath(file.name).name, content, pdf=self._inputs.pdf)

    def _revisited(self) -> Iterator[WorkItem]:
        if self._archives:
            yield from self._archives.revisited()

    def _unreached(self) -> Iterator[WorkItem]:
        if self._crawler:
            yield from self._crawler.unreached()


def _checked(address: str) -> str:
    from aboutness.sources.web.addresses import parse

    if not parse(address):
        raise AboutnessError(f"{without_secrets(address)[:200]}: not a valid address")
    return address
