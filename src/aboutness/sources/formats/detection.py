"""Tells which format a named file is in."""

import re
from enum import Enum, auto
from pathlib import PurePath

from aboutness.errors import AboutnessError
from aboutness.page import format_name, opens_as_page
from aboutness.sources.files.json_lines import refuse_plain_json
from aboutness.sources.files.text import decode
from aboutness.sources.formats.sitemaps import is_sitemap


class FileFormat(Enum):
    PAGE = auto()
    JSON_LINES = auto()
    ARCHIVE = auto()
    WACZ = auto()
    MHTML = auto()
    SITEMAP = auto()
    LIST = auto()


_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".ods"}
_ARCHIVE_NAME = re.compile(r"\.(warc|wet)(\.(gz|zst|bz2|xz))?$", re.IGNORECASE)
_MIME_HEADER = re.compile(r"(?:[\w-]++:(?!//).*+\n(?:[ \t].*+\n)*+)++")
_MIME_TYPE = re.compile(r"^content-type:\s*([\w/+-]+)", re.IGNORECASE | re.MULTILINE)
_UNPACK = "unpack it, and name the folder or the files"
_CURES = {
    "a ZIP file": _UNPACK,
    "a ZIP file of WACZ files": _UNPACK,
    "a tar file": _UNPACK,
    "a 7z file": _UNPACK,
    "a RAR file": _UNPACK,
    "compressed data": "unpack it, and name what it holds",
    "an ARC archive": "convert it to WARC, as `warcio recompress` does",
    "a MediaWiki XML dump": "it holds wiki markup, and no HTML",
    "a ZIM archive": "unpack it with `zimdump`, and name the folder",
    "a Parquet table": "write its rows as JSON Lines",
    "an SQLite database": "write its rows as JSON Lines",
    "a property list or Safari web archive": "save the page as HTML or MHTML",
    "a CDX index": "name the WARC files that it describes",
    "an email message": "save its content as HTML",
}


def no_page(name: str, what: str) -> AboutnessError:
    return AboutnessError(f"{name}: this is {what}, not a page; {_CURES[what]}")


def format_of(name: str, head: bytes) -> FileFormat:
    """The format, by content first and then by name. Raises for a container that we cannot read, such as a tar file."""
    opening = decode(head).lstrip()
    suffixes = {suffix.lower() for suffix in PurePath(name).suffixes[-2:]}
    if head.lstrip().startswith(b"WARC/"):
        return FileFormat.ARCHIVE
    if (what := format_name(head)) in _CURES and not suffixes & _TABLES:
        if what == "a ZIP file":
            return FileFormat.WACZ
        raise no_page(name, what)
    if (header := _MIME_HEADER.match(opening)) and (media := _MIME_TYPE.search(header[0])):
        if media[1].lower() == "multipart/related" or suffixes & {".mht", ".mhtml"}:
            return FileFormat.MHTML
        if "mime-version:" in header[0].lower():
            raise no_page(name, "an email message")
    if _ARCHIVE_NAME.search(name) and not opens_as_page(head):
        return FileFormat.ARCHIVE  # One whose start is damaged.
    refuse_plain_json(opening, name)
    if suffixes & {".jsonl", ".ndjson"} or re.match(r'\{\s*"', opening):
        return FileFormat.JSON_LINES
    if is_sitemap(opening):
        return FileFormat.SITEMAP
    has_markup = re.search(r"<(?!https?:)[a-z!?]", opening, re.IGNORECASE)
    is_text = opening and not what and not has_markup and "\0" not in opening
    return FileFormat.LIST if suffixes & _TABLES or is_text else FileFormat.PAGE
