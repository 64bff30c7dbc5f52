"""Verifying, exporting and reporting, on the stored corpus of format version 1."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from corpus_web import EVERY_PAGE, PAGES, files_of
from hypothesis import given, strategies as st

import aboutness
from aboutness.corpus.build.pipeline import build_corpus
from aboutness.corpus.export import export_corpus
from aboutness.corpus.export.settings import EXPORT_FORMATS
from aboutness.corpus.records import ListedSource
from aboutness.corpus.report import report_corpus
from aboutness.corpus.report.rouge import baselines
from aboutness.corpus.search.index_writer import index_pages
from aboutness.corpus.store.captures import PageCapture
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.store.verification import verify_corpus
from aboutness.corpus.topics import read_topics
from aboutness.errors import AboutnessError
from aboutness.page import Document, read_page
from aboutness.sources.formats.hmds import hmds_topics

ATTACK = '../../<img src=x onerror="document.title=1">'


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


@pytest.fixture
def hostile(english, topics, tmp_path):
    """A corpus whose ids, titles, addresses and text are all markup or paths."""
    html = (
        PAGES["/aurora-news"].replace("</title>", f"{ATTACK}</title>").replace("Millions", "Mïllions &lt;img src=x&gt;")
    )
    pages = [
        Document("a", f"https://example.org/{ATTACK}", html=html.replace("utf-8", "windows-1251")),
        Document(
            "b",
            "javascript:alert(1)",
            title=f"Aurora {ATTACK}",
            text=read_page(Document("b", html=PAGES["/aurora-paper"])).text,
        ),
    ]
    index_pages(pages, tmp_path / "index")
    topic = replace(topics[1], id=ATTACK, title=f"Aurora\n{ATTACK}", summary=f"{topics[1].summary}\u2028{ATTACK}")
    folder = tmp_path / "a" / "b" / "corpus"
    assert build_corpus([topic], folder, search=tmp_path / "index", settings=EVERY_PAGE).manifest.sources == 2
    return folder


def test_version_1_opens_and_verifies(corpus, cli):
    assert [(entry.id, len(entry.sources)) for entry in Corpus.open(corpus)] == [
        ("tardigrade", 6),
        ("aurora", 6),
        ("sourdough", 5),
    ]
    run = cli("corpus", "verify", corpus)
    assert (run.status, run.stdout) == (0, "Checked 3 topics and 17 sources: every hash matches\n")


@pytest.mark.parametrize("spelling", [str, Path])
def test_a_corpus_is_opened_by_its_folder(corpus, spelling):
    assert list(aboutness.Corpus(spelling(corpus))) == list(Corpus.open(corpus)) != []
    with pytest.raises(AboutnessError, match="no such folder"):
        aboutness.Corpus(spelling(corpus / "absent"))


def test_verify_names_what_changed(corpus, cli):
    edit(corpus / "corpus.jsonl", b"Which jar rose faster", b"Which jar rose slower")
    data = bytearray((corpus / "pages.warc.gz").read_bytes())
    data[100] ^= 1
    (corpus / "pages.warc.gz").write_bytes(data)
    run = cli("corpus", "verify", corpus)
    assert run.status == 1
    assert (
        "corpus.jsonl:3: the text of https://school.example.edu/lessons/chemistry/sourdough has changed" in run.stdout
    )
    assert (
        f"the record of {Corpus.open(corpus, check=False).manifest.topics[0].sources[0].url} is damaged" in run.stdout
    )
    assert "4 faults" in run.stdout
    with pytest.raises(AboutnessError, match="has changed since it was built"):
        export_corpus(corpus, format="hmds")


@pytest.mark.parametrize("name", ["corpus.jsonl", "pages.warc.gz"])
def test_verify_finds_a_file_cut_short_or_missing(corpus, name):
    (corpus / name).write_bytes((corpus / name).read_bytes()[:-30])
    assert "damaged or missing" in verify_corpus(corpus).faults[-1]
    (corpus / name).unlink()
    assert verify_corpus(corpus).faults == (f"{corpus / name} is missing",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 1', b'"version": 3', "format version 3.*upgrade"),
        (b'"topics": [', b'"topics": [[', "is damaged"),
        (b'"sha256": "', b'"sha256": 1, "x": "', r"topics\[0\].sources\[0\].sha256"),
        (b'"date": "', b'"date": "yesterday', r"topics\[0\].sources\[0\].date"),
        (b'"topics": [', b'"topics": [], "x": [', "is damaged"),
        (b'"id": "aurora"', b'"id": "tardigrade"', "is damaged"),
    ],
)
def test_a_damaged_or_newer_manifest_gives_one_line(corpus, old, new, message):
    edit(corpus / "manifest.json", old, new)
    with pytest.raises(AboutnessError, match=message) as refusal:
        verify_corpus(corpus)
    assert "\n" not in str(refusal.value)


@given(st.text(min_size=1), st.binary(min_size=1), st.sampled_from([None, "utf-8", "Shift_JIS"]))
def test_a_page_comes_back_from_its_record(url, body, charset):
    source = ListedSource(url, "a nugget", "article", 1.0, "2020-01-02T03:04:05Z", "", "")
    capture = PageCapture(url, source.date, body, charset=charset)
    assert PageCapture.from_warc(capture.to_warc(), source) == capture


def test_the_hmds_export_reads_back(corpus):
    folder = export_corpus(corpus, format="hmds").folder
    entries = list(Corpus.open(corpus))
    assert [(each.title, each.summary) for each in read_topics(folder)] == [
        (each.title, each.summary) for each in entries
    ]
    for entry, topic in zip(entries, hmds_topics(folder), strict=True):
        assert list(topic.nuggets().values()) == [nugget.text for nugget in entry.nuggets]
        assert (topic.folder / "reference" / "summary.txt").read_text().splitlines() == [
            each.text for each in entry.sentences
        ]
        for ours, read in zip(entry.sources, topic.sources(), strict=True):
            assert (read.url, read.nugget, read.match, read.genre, read.title) == (
                (ours.url, ours.nugget, ours.matched, ours.genre, ours.title)
            )
            main, visible = (read.texts[kind].read_text(encoding="utf-8") for kind in "AV")
            assert read_page(Document("", html=read.html.read_bytes())).text == main == ours.text
            assert "About Contact" in visible and "About Contact" not in main
            by_sentence = (topic.folder / "input" / f"A{read.number}.txt").read_text(encoding="utf-8")
            assert by_sentence.split() == main.split() and ours.evidence in by_sentence.splitlines()


def test_the_manifest_for_sharing_has_no_page_text_and_no_path(corpus):
    folder = export_corpus(corpus, format="manifest").folder
    (shared,) = files_of(folder).values()
    assert b"file:" not in shared
    for source in (source for entry in Corpus.open(corpus) for source in entry.sources):
        assert source.url.encode() in shared and source.text[-40:].encode() not in shared
    with pytest.raises(AboutnessError, match="a manifest without pages"):
        verify_corpus(folder)


def test_an_export_or_a_report_overwrites_nothing(corpus):
    before = files_of(corpus)
    with pytest.raises(AboutnessError, match="is not empty"):
        export_corpus(corpus, corpus, format="manifest")
    with pytest.raises(AboutnessError, match="the command needs this file"):
        report_corpus(corpus, corpus / "corpus.jsonl")
    assert files_of(corpus) == before


def test_names_never_become_paths(hostile, tmp_path):
    before = set(files_of(tmp_path))
    for kind in EXPORT_FORMATS:
        export_corpus(hostile, format=kind)
    assert all(re.fullmatch(r"a/b/corpus-\w+(/\w+)*/\w+(\.\w+)+", name) for name in set(files_of(tmp_path)) - before)
    assert len((hostile / "corpus.jsonl").read_text(encoding="utf-8").splitlines()) == 1
    (topic,) = hmds_topics(hostile.with_name("corpus-hmds"))
    texts = [read_page(Document("", html=each.html.read_bytes())).text for each in topic.sources()]
    assert texts == [source.text for source in next(iter(Corpus.open(hostile))).sources]


def test_the_oracle_beats_the_lead_and_is_perfect_on_the_summary_itself(corpus):
    for entry in Corpus.open(corpus):
        lead, oracle = baselines(entry)
        assert 0 < lead.two < oracle.two < 0.5
    leaked = replace(entry, sources=(*entry.sources, replace(entry.sources[0], text=entry.summary)))
    assert baselines(leaked)[1].one == 1


def test_a_hostile_corpus_stays_text_in_the_report(hostile, show_report):
    page = show_report(hostile)
    assert ATTACK in page.inner_text(".name")
    assert page.locator("img, a[href^=javascript]").count() == 0
