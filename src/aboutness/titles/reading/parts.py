"""Cuts a title at its separators, so that the site's template can be told from the page's subject."""

import re

from msgspec import Struct, structs

from aboutness.language.words import fold

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_SEPARATOR = re.compile(
    rf"\s[-–—―−·•◦▪►→>›~/:\\]+\s|[|｜│：]+|::|:\s|\s»\s|(?<=[{_CJK})）])[-_－—]+|[-_－—]+(?=[{_CJK}])"
)
_NUMBER = re.compile(r"\d+")
_DATE = re.compile(r"\W*\d{1,4}([-/.])\d{1,2}\1\d{1,4}\W*")
MOST_PARTS = 12
LONGEST_PAGE_LABEL = 20
# An unclosed title swallows the page. No more than this much of a title is ever compared.
LONGEST_TITLE = 400


class Part(Struct, frozen=True):
    """A stretch of a title between two separators."""

    start: int
    end: int
    pattern: str
    """The text, folded and with its numbers masked, so that "Issue 12" and "Issue 13" count as one."""
    names_site: bool = False
    """The page itself shows that this is the site's name."""
    in_headline: bool = False


def compared(title: str | None) -> str:
    """As much of a title as is compared. Parts, words and marks are places in this text."""
    return (title or "")[:LONGEST_TITLE]


def plainly_quoted(title: str) -> str:
    """Where it closes a French quotation, » separates nothing."""
    return title.replace("»", '"') if "«" in title else title


def split(title: str) -> list[Part]:
    cuts = [0, *(edge for found in _SEPARATOR.finditer(plainly_quoted(title)) for edge in found.span()), len(title)]
    parts = []
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        text = title[start:end]
        if any(map(str.isalnum, text)):
            start += len(text) - len(text.lstrip())
            text = text.strip()
            parts.append(Part(start, start + len(text), _NUMBER.sub("0", fold(text))))
    if len(parts) > MOST_PARTS:
        half = MOST_PARTS // 2
        parts[half:-half] = [structs.replace(parts[half], end=parts[-half - 1].end)]
    return parts


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def is_page_label(text: str, page_number: int | None) -> bool:
    """Such as "Page 2" or "Seite 2 von 9", on the page of a list that has that number."""
    return (
        page_number is not None and len(text) <= LONGEST_PAGE_LABEL and _NUMBER.findall(text)[:1] == [str(page_number)]
    )
