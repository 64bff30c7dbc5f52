"""The Wiki Live Challenge's topics and pages, for labels that name them and hold none of their text."""

import zlib
from functools import cache
from typing import Any

from aboutness.corpus.topics import Topic
from aboutness.language.words import words
from aboutness.page import Document, Page, read_page
from training.common import records


def checksum(sentence: str) -> str:
    """The key under which the label files refer to a sentence."""
    return f"{zlib.crc32(' '.join(words(sentence)).encode()):08x}"


@cache
def topics() -> dict[str, Topic]:
    return {row["id"]: Topic(row["id"], row["title"], row["summary"]) for row in records("wikilive-topics")}


@cache
def page(url: str) -> Page:
    return read_page(Document(url, url, text=_rows()[url]["text"], title=_rows()[url]["title"]))


@cache
def _rows() -> dict[str, dict[str, Any]]:
    return {row["url"]: row for row in reversed(records("wikilive-pages"))}
