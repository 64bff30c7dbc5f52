"""The labelled pages that the shipped model learns from, with each set's labels mapped to the ten genres.

The two .tsv files beside this one hold a genre and an address on each line. They are model-labelled, from each
page's address, title, length and first paragraph, by the hMDS guidelines. Doubtful pages were left out.
"""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from aboutness.genre.features.address import address_bags
from aboutness.genre.records import GENRES, JUNK
from aboutness.genre.training.examples import GenreExample, example_of, unusable
from aboutness.page import Document, read_page
from aboutness.urls import url_path
from training.common import manifest, records, unpacked

WEBORGANIZER = {
    "News Article": "article",
    "Q&A": "forum-post",
    "Comment Section": "forum-post",
    "Personal Blog": "forum-post",
    "About (Org.)": "organization",
    "News (Org.)": "organization",
    "Product Page": "organization",
    "Structured Data": "encyclopedic-short",
    "Knowledge Article": "encyclopedic-long",
    "Academic Writing": "scientific",
    "Tutorial": "education",
    "Docs.": "education",
    "Audio Transcript": "dialogues",
}
WCXB = {
    "article": "article",
    "forum": "forum-post",
    "service": "organization",
    "product": "organization",
    "collection": "organization",
    "documentation": "education",
}
FRECORE = {
    "NA NE": "article",
    "NA SR": "article",
    "ID": "forum-post",
    "ID DF": "forum-post",
    "NA PB": "forum-post",
    "IP DS": "organization",
    "IN EN": "encyclopedic-long",
    "IN RA": "scientific",
    "HI": "education",
}
# Between these lengths of main text, a Wikipedia article could be called either short or long.
STUB, FULL_ENTRY = 2000, 6000
_POST_IN_TITLE = re.compile(r' on (?:X|Twitter): "(.+)"', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Labelled:
    collection: str
    document: Document
    label: str
    weight: float
    """1 for the sets whose labels follow the hMDS guidelines and whose pages were found for topics."""
    topic: str | None = None

    def example(self) -> GenreExample | None:
        page = read_page(self.document)
        if unusable(page, self.label):
            return None
        example = replace(example_of(page, self.label), weight=self.weight)
        # Confidence is calibrated for new topics, on sites that may well be known.
        return replace(example, group=self.topic) if self.topic else example


def labelled_pages() -> Iterator[Labelled]:
    for number, labelled in enumerate(_whole_pages()):
        yield labelled
        if number % 8 == 0 and labelled.label != JUNK:
            yield from _excerpt(labelled, 30 + number % 400)
    yield from _plain_texts()


def _plain_addresses() -> list[str]:
    """Real addresses that are short, and have no site or word of cues.toml."""
    short = (record["url"] for record in records("weborganizer-formats") if len(url_path(record["url"])) < 20)
    return [url for url in short if not any(map(address_bags(url).get, ("known-site", "address-cues")))]


def _plain_texts() -> Iterator[Labelled]:
    """Texts cut to many lengths, each at an address that is not its own.

    In the other sets, a short page at a plain address is mostly a firm's, and news comes with menus and a dated
    address. These teach that where the address says nothing, the words decide.
    """
    news = [(record["body"], "article", 0.5) for record in records("fnc1-train")[::3]]
    others = [
        (record["text"], label, 0.25)
        for record in records("weborganizer-formats")[::5]
        if (label := WEBORGANIZER.get(record["label"]))
    ]
    dice, addresses = random.Random(0), _plain_addresses()
    for text, label, weight in news + others:
        url = dice.choice(addresses)
        yield Labelled("plain-texts", Document(url, url, text=text[: int(300 * 10 ** dice.random())]), label, weight)


def _excerpt(whole: Labelled, length: int) -> Iterator[Labelled]:
    """Nearly all short pages in these sets are walls. Excerpts show that being short does not make a page one."""
    page = read_page(whole.document)
    paragraph = next((line[:length] for line in page.text.splitlines() if len(line) > 200), None)
    if paragraph and not page.obstacle:
        heading = page.headings[0].text if page.headings else ""
        html = f"<!doctype html><h1>{escape(heading)}</h1><p>{escape(paragraph)}"
        content = {"text": paragraph} if whole.document.html is None else {"html": html}
        document = Document(page.source, page.url, title=page.title, **content)
        yield Labelled("excerpts", document, whole.label, 0.3, whole.topic)


def _whole_pages() -> Iterator[Labelled]:
    for topic in records("hmds-topics"):
        for source in topic["sources"]:
            hit = Document(source["url"], source["url"], title=source["title"])
            yield Labelled("hmds", hit, source["genre"], 1, topic["title"])
    yield from _wikilive()
    for record in records("weborganizer-formats"):
        if label := WEBORGANIZER.get(record["label"]):
            yield Labelled("weborganizer", Document(record["url"], record["url"], text=record["text"]), label, 0.25)
    for number, record in enumerate(records("frecore-dev")):
        if label := FRECORE.get(" ".join(record["label"])):
            yield Labelled("frecore", Document(f"frecore {number}", text=record["text"]), label, 0.25)
    yield from _saved_pages()


def _wikilive() -> Iterator[Labelled]:
    given = {record["url"]: record["genre"] for record in records("wikilive-genres")}
    labels = _model_labels("wikilive-pages") | given
    for url, page in {page["url"]: page for page in records("wikilive-pages")}.items():
        if label := labels.get(url):
            document = Document(url, url, title=page["title"], text=page["text"])
            yield Labelled("wikilive-genres" if url in given else "wikilive-more", document, label, 1, page["topic"])
            # People also have posts without the page around them, and those must not pass for empty shells.
            if label == "microblog" and (post := _POST_IN_TITLE.search(page["title"])):
                yield Labelled("bare-posts", Document(url, url, text=post[1]), label, 0.9, page["topic"])


def _saved_pages() -> Iterator[Labelled]:
    for entry in manifest("wcxb-dev"):
        if label := WCXB.get(entry["label"]):
            yield Labelled("wcxb", _saved("wcxb-dev", entry), label, 0.3)
    labels = _model_labels("multi-trafilatura")
    for entry in manifest("multi-trafilatura"):
        if label := labels.get(entry["url"]):
            yield Labelled("trafilatura", _saved("multi-trafilatura", entry), label, 0.7)
    for entry in manifest("html-fixtures-rare-genres"):
        if (label := entry["label"].replace(" ", "-")) in GENRES:
            yield Labelled("rare-genres", _saved("html-fixtures-rare-genres", entry), label, 0.5)
    for entry in manifest("harvest-forums"):
        html = json.loads((unpacked("harvest-forums") / entry["file"]).read_bytes())["html"]
        yield Labelled("harvest", Document(entry["url"], entry["url"], html=html), "forum-post", 0.3)
    # News in Chinese, Greek, Polish and Russian, so that an unknown script does not pass for a wall.
    for entry in manifest("multi-daniel")[::8]:
        html = (unpacked("multi-daniel") / entry["file"]).read_bytes()
        yield Labelled("daniel", Document(entry["file"], entry["url"], html=html, charset="utf-8"), "article", 0.2)
    for entry in manifest("site-debian-docs")[::12]:
        yield Labelled("manuals", _saved("site-debian-docs", entry), "education", 0.3)
    entries = [(name, entry) for name in ("site-wikipedia-en", "site-wikipedia-fr") for entry in manifest(name)[::3]]
    for number, (name, entry) in enumerate(entries):
        length = len(read_page(document := _saved(name, entry)).text)
        if length >= FULL_ENTRY:
            yield Labelled("wikipedia", document, "encyclopedic-long", 0.7, entry["url"])
        # Stubs are far rarer among the pages that people look for than in these crawls.
        elif length <= STUB and number % 4 == 0:
            yield Labelled("wikipedia", document, "encyclopedic-short", 0.7, entry["url"])


def _saved(name: str, entry: dict[str, str]) -> Document:
    return Document(entry["file"], entry.get("url") or None, html=(unpacked(name) / entry["file"]).read_bytes())


def _model_labels(name: str) -> dict[str, str]:
    lines = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").splitlines()
    return {url: label for label, url in (line.split("\t") for line in lines)}
