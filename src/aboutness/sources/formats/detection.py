"""Tells which format a named file is in."""

import re
from enum import Enum, auto
from pathlib import PurePath

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import decode
from aboutness.sources.formats.sitemaps import is_sitemap


class FileFormat(Enum):
    PAGE = auto()
    JSON_LINES = auto()
    ARCHIVE = auto()
    SITEMAP = auto()
    LIST = auto()


def format_of(name: str, head: bytes) -> FileFormat:
    """Content decides before the name does, since a pipe has none."""
    opening = decode(head).lstrip()
    suffixes = {suffix.lower() for suffix in PurePath(name).suffixes[-2:]}
    if opening.startswith("WARC/"):
        return FileFormat.ARCHIVE
    if re.match(r'\[\s*\{|\{[ \t\r]*\n\s*"', opening):
        raise AboutnessError(f"{name}: this is JSON, not JSON Lines; put each page's object on one line of its own")
    if suffixes & {".jsonl", ".ndjson"} or re.match(r'\{\s*"', opening):
        return FileFormat.JSON_LINES
    if is_sitemap(opening):
        return FileFormat.SITEMAP
    has_markup = re.search(r"<(?!https?:)[a-z!?]", opening, re.IGNORECASE)
    is_table = suffixes & {".csv", ".tsv", ".xls", ".xlsx", ".ods"}
    return FileFormat.LIST if is_table or (opening and not has_markup and "\0" not in opening) else FileFormat.PAGE
