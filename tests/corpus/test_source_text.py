"""What is stored of a page: clean text, whole sentences, one source a page, and PDF files."""

import json
from datetime import UTC, datetime

import pytest
from corpus_web import PAGES, wayback
from hypothesis import given, strategies as st
from loopback import Reply, serve
from made_pdfs import pdf, printed

from aboutness import (
    Corpus,
    Document,
    Inputs,
    Workers,
    build_corpus,
    index_pages,
    rebuild_corpus,
    report_corpus,
    verify_corpus,
)
from aboutness.corpus.export import export_corpus
from aboutness.corpus.passages import sentences
from aboutness.corpus.selection.copies import source_key
from aboutness.corpus.store.captures import text_digest
from aboutness.page import clean_text, read_page
from aboutness.sources import map_pages
from aboutness.sources.formats.warc_writer import warc_record

FOOTER = "<p>© 2024 Small Worlds. All rights reserved.</p>"
NEWS = read_page(Document("news", html=PAGES["/tardigrade-news"]))
PAPER = pdf(printed(*NEWS.text.split("\n")))


class Hits:
    name = "hits"

    def __init__(self, *urls):
        self.urls = urls

    def search(self, _):
        return self.urls


@pytest.fixture
def web(monkeypatch):
    with serve({"*": wayback({})}) as archive, serve() as site:
        monkeypatch.setenv("WAYBACK_URL", archive.url)
        yield site


@pytest.mark.parametrize(
    "parts",
    [
        ["He died in 1967.[1][2]", "He was buried at sea.[note 3]", "Nobody came."],
        ["She said “no.”[citation needed]", "It was so. [4, 5]", "It ended.[6]: 12–14", "Then it began."],
        ["It was shown.12,13", "It was doubted.¹⁴", "It stands."],
        ["It is rare (Reid et al. 2003, p. 4).", "See No. 5 Wing on Jan. 23 Friday.", "Dr. Reid agrees."],
        ["他死了。[1]", "然后下雨了。"],
    ],
)
def test_a_sentence_keeps_its_citation_marks(parts):
    assert [sentence for _, sentence in sentences(" ".join(parts))] == parts


@given(st.lists(st.sampled_from(["It is", ".", " ", "[1]", "[", ")", "(p. 4", "\n", "😀", "Dr", "12"])).map("".join))
def test_sentences_are_the_whole_text_in_place(text):
    found = list(sentences(text))
    assert all(text.startswith(sentence, start) for start, sentence in found)
    assert "".join("".join(sentence for _, sentence in found).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        ("http://www.example.org/news/bears/?id=3&lang=en#top", True),
        ("https://m.example.org/news/bears?lang=en&utm_source=mail&id=3&fbclid=x", True),
        ("https://example.org/news/bears/amp/?id=3&lang=en", True),
        ("https://example.org/news/bears?id=4&lang=en", False),
        ("https://blog.example.org/news/bears?id=3&lang=en", False),
    ],
)
def test_the_addresses_of_one_page(other, is_same):
    assert (source_key(other) == source_key("https://example.org/news/bears?id=3&lang=en")) is is_same


@pytest.mark.parametrize(
    ("address", "titles", "count"),
    [("/a/?utm_source=x", "AB", 1), ("/b", "AA", 1), ("/b", "AB", 2)],
    ids=["tracked address", "one canonical address and title", "a canonical address that the whole site gives"],
)
def test_two_addresses_of_a_page_that_changed_are_one_source(english, topics, tmp_path, address, titles, count):
    documents = []
    for path, name, title in zip(("/a", address), ("news", "paper"), titles, strict=True):
        head = f'<title>Tardigrades {title}</title><link rel="canonical" href="/">'
        html = PAGES[f"/tardigrade-{name}"].replace("<title>", head + "<title>")
        documents.append(Document(path, f"https://example.org{path}", html=html))
    index_pages(documents, tmp_path / "index", workers=Workers(1))
    manifest = build_corpus(topics[:1], tmp_path / "corpus", search=tmp_path / "index", workers=Workers(1)).manifest
    assert (manifest.sources, manifest.dropped["near-duplicate"]) == (count, 2 - count)


def test_a_pdf_file_is_downloaded_stored_exported_and_rebuilt(english, topics, web, tmp_path):
    web.routes |= {
        "/paper.pdf": Reply(PAPER, headers={"Content-Type": "application/pdf"}),
        "/scan": Reply(pdf(b""), headers={"Content-Type": "application/octet-stream"}),
        "/locked.pdf": Reply(pdf(["A"], locked=True), headers={"Content-Type": "application/x-download"}),
    }
    folder, hits = tmp_path / "corpus", Hits(*(web.url + path for path in web.routes))
    build_corpus(topics[:1], folder, search=hits, allow_hosts=[web.url])
    (entry,) = Corpus(folder)
    assert entry.dropped == {"no-text": 1, "unreadable": 1}
    assert entry.sources[0].text.split() == clean_text(NEWS).split()
    assert verify_corpus(folder).faults == ()
    assert next(export_corpus(folder, format="hmds").folder.rglob("*.pdf")).read_bytes() == PAPER
    assert rebuild_corpus(folder, allow_hosts=[web.url]).identical == (f"{web.url}/paper.pdf",)


def test_pdf_files_are_indexed_from_any_input_and_audited_from_none(web, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "page.html").write_text(PAGES["/tardigrade-facts"], encoding="utf-8")
    (tmp_path / "folder" / "Paper.PDF").write_bytes(PAPER)
    (tmp_path / "folder" / "broken.pdf").write_bytes(PAPER[:99])
    record = warc_record(Document("a", "https://example.org/a.pdf", pdf=PAPER), datetime(2020, 1, 1, tzinfo=UTC))
    (tmp_path / "a.warc.gz").write_bytes(record)
    web.routes["/b"] = Reply(PAPER, headers={"Content-Type": "application/pdf"})
    (tmp_path / "list.txt").write_text(f"{web.url}/b\n")
    inputs = Inputs(tuple(tmp_path / name for name in ("folder", "a.warc.gz", "list.txt")))

    result = index_pages(inputs, tmp_path / "index", workers=Workers(1))
    assert (result.indexed, result.skipped) == (4, {"unreadable": 1})
    assert list(map_pages(lambda page: bool(page.text), inputs, workers=Workers(1))) == [True, False]


def test_a_corpus_of_format_1_is_rebuilt_as_it_was_stored(english, corpus, web, tmp_path):
    """Its texts were stored with their small print, and so must not be compared with clean ones."""
    html = PAGES["/tardigrade-lesson"].replace("</p>", f"</p>{FOOTER}", 1)
    old_text = read_page(Document("news", html=html)).text
    assert "All rights" in old_text
    manifest = json.loads((corpus / "manifest.json").read_bytes())
    (source,) = (each for each in manifest["topics"][0]["sources"] if each["genre"] == "education")
    source |= {"url": f"{web.url}/news", "text_sha256": text_digest(old_text)}
    manifest["topics"] = [manifest["topics"][0] | {"sources": [source]}]
    (tmp_path / "old.json").write_text(json.dumps(manifest))
    web.routes["/news"] = html

    result = rebuild_corpus(tmp_path / "old.json", allow_hosts=[web.url])
    assert result.identical == (source["url"],)
    assert next(iter(Corpus(result.folder))).sources[0].text == old_text


def test_a_rebuilt_source_whose_nugget_is_not_found_is_still_reported(english, corpus, web, tmp_path):
    manifest = json.loads((corpus / "manifest.json").read_bytes())
    (source,) = (each for each in manifest["topics"][0]["sources"] if each["genre"] == "education")
    source |= {"url": f"{web.url}/lesson", "nugget": "purple zeppelins"}
    manifest["topics"] = [manifest["topics"][0] | {"sources": [source]}]
    (tmp_path / "old.json").write_text(json.dumps(manifest))
    web.routes["/lesson"] = PAGES["/tardigrade-lesson"]

    folder = rebuild_corpus(tmp_path / "old.json", allow_hosts=[web.url]).folder
    assert next(iter(Corpus(folder))).sources[0].evidence == ""
    assert source["url"] in report_corpus(folder).read_text(encoding="utf-8")


def test_a_german_ordinal_ends_no_sentence():
    parts = ["Am 3. Mai begann der Bau.", "Er dauerte bis ins Jahr 12.", "Im 19. Jahrhundert kam die 2. Brücke dazu."]
    assert [sentence for _, sentence in sentences(" ".join(parts))] == parts
