"""Pages that are files, and the folders that hold them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from aboutness.messages import message
from aboutness.page import MAX_PAGE_BYTES, Document, is_pdf, opens_as_page
from aboutness.sources.files.streams import HEAD_BYTES, cause, open_raw, open_stream, remote_storage
from aboutness.sources.shards import WorkItem, unreadable

# wget keeps the query in the name, after a ? or, on Windows, an @.
PAGE_NAME = re.compile(r"[^?]*\.[sx]?html?([?@].*)?|.*\.(html?|mht|mhtml)", re.IGNORECASE | re.DOTALL)
# Mirrors also keep names that do not tell: "about", "item.php?id=3", "index.html.1", "index.html.fr".
_DOUBTFUL_NAME = re.compile(
    r"[^.]*|.*\?.*|.*\.(php\d?|aspx?|jsp|cfm|cgi|do)(@.*)?|.*\.\d+|.*\.html\.(?!in$)[a-z]{2}(-[a-z]{2})?",
    re.IGNORECASE | re.DOTALL,
)
_PDF_NAME = re.compile(r"[^?]*\.pdf([?@].*)?", re.IGNORECASE | re.DOTALL)
_MANY_PAGES_NAME = re.compile(r"[^.].*\.(warc|wet|wacz|jsonl|ndjson)(\.(gz|zst|bz2|xz))?", re.IGNORECASE)
_SERVER_CODE = re.compile(rb"<\?php|<\?=|<%")
_TOOL_FOLDERS = frozenset({"node_modules", "__MACOSX"})


class PageFile(NamedTuple):
    source: str
    location: str
    """Absolute, since a cluster's workers have their own working folders."""
    path: str
    size: int
    pdf: bool = False
    """A PDF file counts as a page."""

    def documents(self) -> Iterator[Document]:
        try:
            document = self._read()
        except OSError as error:
            document = unreadable(self.source, message("obstacle.unread", cause=cause(error)), path=self.path)
        yield document

    def _read(self) -> Document:
        if self.path.lower().endswith((".mht", ".mhtml")):
            from aboutness.sources.formats.mhtml import mhtml_document

            with open_stream(self.location) as stream:
                if not opens_as_page(stream.head):
                    return replace(mhtml_document(stream, self.source), path=self.path)
        with open_raw(self.location) as file:
            html = file.read() if self.size <= MAX_PAGE_BYTES else file.read(MAX_PAGE_BYTES + 1)
        return file_document(self.source, self.path, html, pdf=self.pdf)


def file_document(source: str, path: str, content: bytes, *, pdf: bool) -> Document:
    """Its content says whether a file is a PDF: mirrors save those as .html, and error pages as .pdf."""
    return (
        Document(source, path=path, pdf=content)
        if pdf and is_pdf(content)
        else Document(source, path=path, html=content)
    )


def is_page_name(name: str, *, pdf: bool) -> bool:
    return bool(PAGE_NAME.fullmatch(name) or (pdf and _PDF_NAME.fullmatch(name)))


def local_folder(folder: str, prefix: str = "", *, pdf: bool = False) -> Iterator[WorkItem]:
    """A folder's pages in order of name, with each subfolder at its place. `prefix` starts their paths."""
    root = Path(folder).resolve()
    shown = str(Path(folder, "_")).removesuffix("_")
    visited: set[Path] = set()
    pending: list[tuple[os.DirEntry[str] | Path, str]] = [(root, "")]
    while pending:
        entry, path = pending.pop()
        source = shown + path.replace("/", os.sep)
        try:
            if not entry.is_dir():
                yield from _page_file(entry, source, prefix + path, pdf)
            elif not path or (_is_content(entry.name) and _is_first_visit(entry, root, visited)):
                with os.scandir(entry) as listing:
                    children = sorted(listing, key=lambda child: child.name, reverse=True)
                pending += [(child, f"{path}/{child.name}" if path else child.name) for child in children]
        except OSError as error:
            yield unreadable(source or folder, message("obstacle.unread", cause=cause(error)), path=prefix + path)


def remote_folder(location: str, *, pdf: bool = False) -> Iterator[WorkItem]:
    storage, root = remote_storage(location)
    for name, details in sorted(storage.find(root, detail=True).items()):
        path = name.removeprefix(root).lstrip("/")
        *folders, filename = path.split("/")
        if is_page_name(filename, pdf=pdf) and not filename.startswith("._") and all(map(_is_content, folders)):
            source = f"{location.rstrip('/')}/{path}"
            yield PageFile(source, source, path, details["size"], pdf)


def files_of_pages(folder: str) -> list[Path]:
    """The web archives and JSON Lines files under a local folder, which reading the folder passes over."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_is_content, folders)
        found += [Path(parent, name) for name in names if _MANY_PAGES_NAME.fullmatch(name)]
    return sorted(found)


def _is_content(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name not in _TOOL_FOLDERS


def _is_first_visit(folder: os.DirEntry[str] | Path, root: Path, visited: set[Path]) -> bool:
    real = Path(folder).resolve()
    if real in visited or (folder.is_symlink() and (real.is_relative_to(root) or root.is_relative_to(real))):
        return False
    visited.add(real)
    return True


def _page_file(entry: os.DirEntry[str] | Path, source: str, path: str, pdf: bool) -> Iterator[WorkItem]:
    # macOS leaves a "._" file of attributes beside each file that it copies.
    if not entry.name.startswith("._") and (is_page_name(entry.name, pdf=pdf) or _is_saved_page(entry)):
        status = entry.stat()
        if S_ISREG(status.st_mode):
            yield PageFile(source, os.fspath(entry), path, status.st_size, pdf)
        else:
            yield unreadable(source, message("obstacle.irregular-file"), path=path)


def _is_saved_page(entry: os.DirEntry[str] | Path) -> bool:
    if _DOUBTFUL_NAME.fullmatch(entry.name) and entry.is_file():
        with suppress(OSError), open_raw(os.fspath(entry)) as file:
            head = file.read(HEAD_BYTES)
            return opens_as_page(head) and not _SERVER_CODE.search(head)
    return False
