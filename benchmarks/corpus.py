"""Times `index` and `corpus build` from a dump and WET files, at several sizes. Needs Linux or macOS.

The inputs are copies of the `wikilive` topics and pages. In each copy the words of a topic's title are spelt anew
and the pages' lines are shuffled, so that no page repeats another, while all other words recur as often as before.
"""

import argparse
import gzip
import multiprocessing
import random
import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from aboutness.corpus.nuggets import prepare_pipeline
from aboutness.language.stopwords import stop_words
from aboutness.page import Document, clean_text, read_page
from benchmarks.__main__ import COMMAND, measure
from training.common import records

PAGES_A_TOPIC, CITED_A_TOPIC = 50, 20
# About the mean of Common Crawl's extracted texts.
PAGE_CHARACTERS = 7_000
TOPICS_A_FILE = 50


def originals() -> list[tuple[dict[str, str], list[str]]]:
    topics = {topic["title"]: (topic, []) for topic in records("wikilive-topics")}
    for page in records("wikilive-pages"):
        text = clean_text(read_page(Document(page["url"], text=page["text"][: 10 * PAGE_CHARACTERS])))
        topics[page["topic"]][1].append(f"{page['title']}\n{text[:PAGE_CHARACTERS]}")
    return [(topic, texts) for topic, texts in topics.values() if texts]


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


def write_inputs(count: int, folder: Path) -> None:
    with (folder / "dump.xml").open("w", encoding="utf-8") as dump:
        dump.write('<mediawiki xml:lang="en">')
        for number, (title, lead, pages) in enumerate(copies(count)):
            footnotes = "".join(f"<ref>{address}</ref>" for address in islice(pages, CITED_A_TOPIC))
            text = escape(lead.replace("\n", "\n\n") + footnotes)
            dump.write(f"<page><title>{escape(title)}</title><revision><text>{text}</text></revision></page>")
            with gzip.open(folder / f"{number // TOPICS_A_FILE}.warc.wet.gz", "ab", 1) as archive:
                archive.writelines(_record(address, text.encode(errors="replace")) for address, text in pages.items())
        dump.write("</mediawiki>")


def _record(address: str, text: bytes) -> bytes:
    fields = f"WARC-Type: conversion\r\nWARC-Target-URI: {address}\r\nWARC-Date: 2027-01-01T00:00:00Z"
    content = f"Content-Type: text/plain\r\nContent-Length: {len(text)}"
    return f"WARC/1.0\r\n{fields}\r\n{content}\r\n\r\n".encode() + text + b"\r\n\r\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corpus", description=__doc__)
    parser.add_argument("--topics", nargs="+", type=int, default=[200, 2000], help="each comes with 50 pages")
    pipeline = prepare_pipeline("en")
    print(f"{'job':6}{'topics':>7}{'pages':>8} {'wall s':>8} {'CPU s':>8} {'largest MB':>10} {'disk MB':>8}")
    for count in parser.parse_args().topics:
        with TemporaryDirectory() as name:
            folder = Path(name)
            # A child's peak memory starts at its parent's, so the pages are held in another process.
            with multiprocessing.Pool(1) as helper:
                helper.apply(write_inputs, [count, folder])
            jobs = {
                "index": ["index", *sorted(path.name for path in folder.glob("*.wet.gz"))],
                "build": [
                    "corpus",
                    "build",
                    "dump.xml",
                    "--search",
                    "citations",
                    "--search",
                    "index",
                    "--pipeline",
                    pipeline,
                ],
            }
            for job, arguments in jobs.items():
                figures = measure([*COMMAND, *arguments, "--output", job], folder)
                size = sum(path.stat().st_size for path in (folder / job).iterdir()) >> 20
                print(f"{job:6}{count:7}{count * PAGES_A_TOPIC:8} {figures} {size:8}", flush=True)


if __name__ == "__main__":
    main()
