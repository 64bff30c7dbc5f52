"""Writes a dump of topics, and WET files of their pages, at any size.

They are copies of the `wikilive` topics and pages. In each copy the words of a topic's title are spelt anew
and the pages' lines are shuffled, so that no page repeats another, while all other words recur as often as before.
"""

import gzip
import random
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

from aboutness.language.stopwords import stop_words
from aboutness.page import Document, clean_text, read_page
from training.common import records

PAGES_A_TOPIC, CITED_A_TOPIC = 50, 20
# About the mean of Common Crawl's extracted texts.
PAGE_CHARACTERS = 7_000
TOPICS_A_FILE = 50


def originals() -> Iterator[tuple[dict[str, str], list[str]]]:
    pages = records("wikilive-pages")
    for topic in records("wikilive-topics"):
        if texts := [_text(page) for page in pages if page["topic"] == topic["title"]]:
            yield topic, texts


def _text(page: dict[str, str]) -> str:
    text = clean_text(read_page(Document(page["url"], text=page["text"][: 10 * PAGE_CHARACTERS])))
    return f"{page['title']}\n{text[:PAGE_CHARACTERS]}"


def copies(count: int) -> Iterator[tuple[str, str, dict[str, str]]]:
    """A title, a lead, and pages by their addresses."""
    for number, (topic, texts) in enumerate(islice(cycle(originals()), count)):
        names = set(re.findall(r"[^\W\d]{3,}", topic["title"].lower())) - stop_words("en")
        pattern = re.compile(rf"\b({'|'.join(sorted(names))})", re.IGNORECASE)
        spelling = r"\1" + "".join("bcdfgklmnp"[int(digit)] + "o" for digit in str(number))
        chance, pages = random.Random(number), {}
        for place, text in enumerate(islice(cycle(texts), PAGES_A_TOPIC)):
            title, *lines = pattern.sub(spelling, text).split("\n")
            chance.shuffle(lines)
            pages[f"https://site{place}.example/{number}"] = "\n".join([title, *lines])
        yield pattern.sub(spelling, topic["title"]), pattern.sub(spelling, topic["summary"]), pages


def write_topics(count: int, folder: Path) -> tuple[str, list[str]]:
    """Gives the dump, and the WET files."""
    with (folder / "dump.xml").open("w", encoding="utf-8") as dump:
        dump.write('<mediawiki xml:lang="en">')
        for number, (title, lead, pages) in enumerate(copies(count)):
            footnotes = "".join(f"<ref>{address}</ref>" for address in islice(pages, CITED_A_TOPIC))
            text = escape(lead.replace("\n", "\n\n") + footnotes)
            dump.write(f"<page><title>{escape(title)}</title><revision><text>{text}</text></revision></page>")
            with gzip.open(folder / f"{number // TOPICS_A_FILE}.warc.wet.gz", "ab", 1) as archive:
                archive.writelines(_record(address, text.encode(errors="replace")) for address, text in pages.items())
        dump.write("</mediawiki>")
    return str(folder / "dump.xml"), sorted(map(str, folder.glob("*.wet.gz")))


def _record(address: str, text: bytes) -> bytes:
    fields = f"WARC-Type: conversion\r\nWARC-Target-URI: {address}\r\nWARC-Date: 2027-01-01T00:00:00Z"
    content = f"Content-Type: text/plain\r\nContent-Length: {len(text)}"
    return f"WARC/1.0\r\n{fields}\r\n{content}\r\n\r\n".encode() + text + b"\r\n\r\n"
