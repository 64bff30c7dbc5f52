"""From a dump and archives to a corpus, with no network."""

import pytest
from corpus_web import PAGES
from made_dumps import dump, page

from aboutness import Corpus, Workers, build_corpus, index_pages, read_page
from aboutness.page import Document
from aboutness.sources.web import Client

pytestmark = pytest.mark.usefixtures("english")
TEXTS = {path: read_page(Document(path, html=html)).text for path, html in PAGES.items()}
CITED = {
    "https://one.example/tardigrade-facts": "/tardigrade-facts",
    "http://WWW.one.example/tardigrade-news/#top": "/tardigrade-news",
    "https://web.archive.org/web/20200101000000/http://one.example/tardigrade-paper": "/tardigrade-paper",
    "https://gone.example/tardigrade": None,
}


def wet_file():
    """Common Crawl's extracted text."""
    records = (
        f"WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: https://one.example{path}\r\n"
        f"WARC-Date: 2024-05-01T10:00:00Z\r\nContent-Type: text/plain\r\nContent-Length: {len(text.encode())}\r\n\r\n"
        f"{text}\r\n\r\n"
        for path, text in TEXTS.items()
    )
    return "".join(records).encode()


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.delattr(Client, "__enter__")


@pytest.fixture(scope="module")
def crawl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crawl")
    (folder / "pages.warc.wet").write_bytes(wet_file())
    index_pages(folder / "pages.warc.wet", folder / "index", workers=Workers(1))
    return folder / "index"


@pytest.fixture
def wiki(tmp_path, topics):
    footnotes = "".join(f"<ref>[{address} A page]</ref>" for address in CITED)
    pages = [page(topic.title, topic.summary + footnotes * (topic.title == "Tardigrade")) for topic in topics]
    (tmp_path / "dump.xml").write_bytes(dump(*pages, page("Water bear", redirect="Tardigrade")))
    return tmp_path / "dump.xml"


def sources(folder):
    return {entry.title: {source.url for source in entry.sources} for entry in Corpus(folder)}


def test_cited_addresses_are_looked_up_however_they_are_spelt(wiki, crawl, tmp_path):
    built = build_corpus(wiki, tmp_path / "corpus", search=f"citations:{crawl}", workers=Workers(1))
    found, unused = sources(tmp_path / "corpus"), dict(built.manifest.topics[0].dropped_pages)
    assert unused.pop("not-indexed") == ["https://gone.example/tardigrade"]
    assert [title for title, urls in found.items() if urls] == ["Tardigrade"]
    read = found["Tardigrade"].union(*unused.values())
    assert read == {f"https://one.example{path}" for path in CITED.values() if path}


def test_citations_beside_an_index_fetch_nothing(wiki, crawl, tmp_path):
    built = build_corpus(wiki, tmp_path / "corpus", search=["citations", crawl], workers=Workers(2))
    assert all(sources(tmp_path / "corpus").values())
    assert built.manifest.dropped["not-indexed"] == 1
