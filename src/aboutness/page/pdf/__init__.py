"""The text of a PDF file. It needs the `corpus` extra."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aboutness.messages import message
from aboutness.page.limits import LONGEST_TEXT, over
from aboutness.page.records import Obstacle, ObstacleKind
from aboutness.page.vocabulary import plain
from aboutness.page.wrapping import unwrapped_print

MOST_PAGES = 1000
MOST_SECONDS = 60
MOST_MEMORY = 2**30
# A scan often has a stamp or a page number as its only text.
FEWEST_LETTERS_A_PAGE = 20
# Headers and footers are among so many lines at each end of a page, and recur on so many pages.
MARGIN_LINES, FEWEST_RECURRENCES = 2, 3
LONGEST_TITLE = 200

_SCRIPT = Path(__file__).with_name("extraction.py")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# PDFium puts one of these for the hyphen and line end of a broken word.
_WORD_BREAK = re.compile("[\x02\ufffe]\\s*")
_NUMBER = re.compile(r"\d+")


class PdfText(NamedTuple):
    title: str
    created: str
    """As YYYYMMDD, or empty."""
    text: str
    """A paragraph to a line, without running headers and page numbers."""


def is_pdf(head: bytes) -> bool:
    """Readers accept some bytes before the header, and servers add blank lines."""
    return head[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def read_pdf(data: bytes) -> PdfText | Obstacle:
    """PDFium runs in a process of its own: it is not safe for threads, and a small file can make it crash or swell."""
    import subprocess

    from aboutness.extras import require

    require("corpus", "reading a PDF file")
    limits = map(str, (MOST_PAGES, LONGEST_TEXT, MOST_MEMORY))
    try:
        done = subprocess.run([sys.executable, _SCRIPT, *limits], input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        return over("pdf.seconds", MOST_SECONDS)
    if done.returncode:
        return Obstacle(ObstacleKind.UNREADABLE, message("pdf.failed"))
    found = json.loads(done.stdout)
    match found.get("fault"):
        case "pages":
            return over("pdf.pages", MOST_PAGES)
        case "text":
            return over("limit.text", LONGEST_TEXT)
        case "encrypted":
            return Obstacle(ObstacleKind.UNREADABLE, message("pdf.encrypted"))
        case "damaged":
            return Obstacle(ObstacleKind.UNREADABLE, message("pdf.damaged"))
    pages = [_lines(page) for page in found["pages"]]
    text = "\n".join(unwrapped_print(list(_without_margins(pages))))
    if sum(map(str.isalpha, text)) < FEWEST_LETTERS_A_PAGE * max(len(pages), 1):
        return Obstacle(ObstacleKind.NO_TEXT, message("pdf.scanned"))
    # The stated title is often a file's name, or left over from a template.
    stated, opening = " ".join(found["title"].split()), plain(" ".join(line for page in pages[:2] for line in page))
    is_true = plain(stated).strip() and plain(stated) in opening
    title = stated if is_true else text.partition("\n")[0]
    return PdfText(title[:LONGEST_TITLE], found["created"].removeprefix("D:")[:8], text)


def _lines(page: str) -> list[str]:
    text = _WORD_BREAK.sub("", page.encode(errors="replace").decode()).translate(_LIGATURES)
    return [line for each in text.splitlines() if (line := " ".join(each.split()))]


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    def margins(page: list[str]) -> dict[int, str]:
        places = [*range(len(page))[:MARGIN_LINES], *range(len(page))[-MARGIN_LINES:]]
        return {place: _NUMBER.sub("0", page[place]) for place in places}

    counts = Counter(form for page in pages for form in set(margins(page).values()))
    for page in pages:
        running = {place for place, form in margins(page).items() if form == "0" or counts[form] >= FEWEST_RECURRENCES}
        yield from (line for place, line in enumerate(page) if place not in running)
