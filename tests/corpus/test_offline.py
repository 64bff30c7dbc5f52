"""From a dump and archives to a corpus, with no network."""

import json
import signal
import subprocess
import sys

import pytest
from corpus_web import PAGES, files_of
from made_dumps import dump, page

from aboutness import Corpus, Workers, build_corpus, index_pages, read_page, rebuild_corpus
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
    assert built.unused == {"redirect": 1}


@pytest.mark.parametrize("form", ["wet", "markdown", "files", "secrets"])
def test_a_corpus_rebuilds_as_identical_from_the_same_archives(cli, topics, tmp_path, form):
    archive = tmp_path / "archive"
    if form == "wet":
        archive.write_bytes(wet_file())
    elif form == "files":
        archive.mkdir()
        for path, html in PAGES.items():
            (archive / f"{path[1:]}.html").write_text(html, encoding="utf-8")
    else:
        urls = (f"https://one.example{'/?token=s3cret' * (form == 'secrets')}{path}" for path in TEXTS)
        texts = (f"# {path}\n\n[Home](/)\n\n{text}\n\n**Share**" for path, text in TEXTS.items())
        rows = (json.dumps({"url": url, "text": text}) for url, text in zip(urls, texts, strict=True))
        archive.write_text("\n".join(rows))
    for name in ("index", "again"):
        index_pages(archive, tmp_path / name, workers=Workers(1))
    built = build_corpus(topics, tmp_path / "corpus", search=tmp_path / "index", workers=Workers(1))
    run = cli("corpus", "rebuild", "corpus", "--search", "again", "--workers", 1)
    assert run.status == 0
    assert f"{built.manifest.sources} identical" in run.stdout
    before, after = (files_of(tmp_path / name) for name in ("corpus", "corpus-rebuilt"))
    assert (after["corpus.jsonl"], after["pages.warc.gz"]) == (before["corpus.jsonl"], before["pages.warc.gz"])


def test_a_source_that_no_index_has_is_lost(wiki, crawl, index, tmp_path):
    built = build_corpus(wiki, tmp_path / "corpus", search=f"citations:{crawl}", workers=Workers(1))
    assert len(rebuild_corpus(tmp_path / "corpus", search=index).lost) == built.manifest.sources > 0
    assert not rebuild_corpus(tmp_path / "corpus", tmp_path / "both", search=[index, crawl]).lost


def test_a_build_that_was_killed_resumes_on_a_cluster_to_the_same_corpus(wiki, crawl, tmp_path):
    distributed = pytest.importorskip("distributed")
    search = ["citations", str(crawl)]
    build_corpus(wiki, tmp_path / "whole", search=search, workers=Workers(1))
    code = (
        "import os, aboutness\n"
        f"aboutness.build_corpus('dump.xml', 'corpus', search={search!r}, workers=aboutness.Workers(2), "
        "progress=lambda done, _: done and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == -signal.SIGKILL
    with distributed.LocalCluster(1, 1, host="127.0.0.1", dashboard_address=None, silence_logs=60) as cluster:
        workers = Workers(scheduler=cluster.scheduler_address)
        assert build_corpus(wiki, tmp_path / "corpus", search=search, workers=workers).resumed == 1
    assert files_of(tmp_path / "corpus") == files_of(tmp_path / "whole")
