"""What is kept out of a corpus: the summary's own article in any form, and the hosts and dates that the user bars."""

import json
from dataclasses import replace
from datetime import date

import pytest
from corpus_web import PAGES
from loopback import serve
from mediawiki_server import Entry, Wiki

from aboutness import AboutnessError, CorpusSettings, Document, Query, Topics, Workers, build_corpus, index_pages
from aboutness.corpus.hosts import is_on, listed_hosts
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.corpus.selection.leaks import LeakDetector
from aboutness.corpus.store.manifest import read_manifest
from aboutness.page import publication_date, read_page

QUOTED = (
    "I have looked at the moss of a hundred roofs in this town, and there was not one on which I did not find the "
    "little animals walking about as slowly and as patiently as any bear that I ever saw at a fair"
)
PART = (
    "Tardigrades in dry moss draw in their eight legs and shrink into a tun, which loses nearly all of its water and "
    "can lie still for many years, until rain wets the moss again and the animal swells, stretches and walks away "
    "to feed on the cells of plants and algae, as other water bears do."
)
BODY = f"{PART}\nThe pastor who first saw them wrote: “{QUOTED}.”"
OWN = "Our class spent a wet Tuesday with a microscope, and found eleven tardigrades in a pinch of moss."


def page(body=OWN, url="https://example.org/bears", head=""):
    return read_page(Document(url, url, html=f"<!doctype html>{head}<body><p>{OWN}</p><p>{body}</p>"))


@pytest.fixture
def leaks(topics):
    return LeakDetector(topics[0].summary, "en", BODY)


@pytest.mark.parametrize(
    ("address", "is_leak"),
    [
        ("https://de.m.wikipedia.org/wiki/B%C3%A4rtierchen", True),
        ("https://www.wikidata.org/wiki/Q5194", True),
        ("https://species.wikimedia.org/wiki/Tardigrada", True),
        ("https://www.wikiwand.com/en/Tardigrade", True),
        ("https://archive.example/2020/https%3A%2F%2Fen.wikipedia.org%2Fwiki%2FTardigrade", True),
        ("https://en-m-wikipedia-org.translate.goog/wiki/Tardigrade", True),
        ("https://library.example/viewer/wikipedia_en_all_maxi/A/Tardigrade", True),
        ("https://mosswiki.org/wiki/Tardigrade", False),
        ("https://news.example/wikipedia-turns-twenty?utm_source=en.wikipedia.org/", False),
    ],
)
def test_wikipedia_by_its_address(leaks, address, is_leak):
    assert bool(leaks.leak_at(address)) is bool(leaks.leak_in(page(url=address))) is is_leak


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"body": "From Wikipedia, the free encyclopedia"}, "wikipedia"),
        ({"body": "This article uses material from the Wikipedia article Moss."}, "wikipedia"),
        ({"body": "Dieser Artikel basiert auf dem Artikel Moose aus der Wikipedia."}, "wikipedia"),
        ({"body": "<footer>Text: Wikipedia, CC BY-SA. This page is a copy.</footer>"}, "wikipedia"),
        ({"head": "<title>Moss - Wikipedia</title>"}, "wikipedia"),
        ({"head": '<link rel="canonical" href="https://en.wikipedia.org/wiki/Moss">'}, "wikipedia"),
        (
            {"body": "".join(f'<a href="//en.wikipedia.org/wiki/Moss#cite_note-{n}">[{n}]</a>' for n in "123")},
            "wikipedia",
        ),
        ({"body": "Archived from the original on 3 May 2019. " * 3}, "wikipedia"),
        ({"body": PART.replace(",", ",[4]")}, "copy-of-article"),
        ({"body": f"<aside>{PART}</aside>"}, "copy-of-article"),
        ({"body": QUOTED}, None),
        ({"body": PART[:120]}, None),
        ({"body": "Photo taken from Wikipedia, CC BY-SA 4.0"}, None),
        ({"body": "According to Wikipedia, they are small."}, None),
        ({"body": "".join(f'<a href="https://en.wikipedia.org/wiki/{n}">{n}</a> ' for n in "ABCD")}, None),
    ],
)
def test_a_mirror_or_a_copy_by_what_it_is(leaks, parts, reason):
    assert leaks.leak_in(page(**parts)) == reason


def test_a_copy_with_footnote_marks_is_a_leak_and_a_quotation_is_not(leaks, topics):
    summary = topics[0].summary
    assert leaks.leak_in(page(summary[:250].replace(". ", ".[12] ").replace(", ", ",[3] "))) == "copy-of-summary"
    assert leaks.leak_in(page(f"As one source says, {summary[:60]}")) is None


def test_one_paragraph_of_a_long_summary_is_a_leak(topics):
    summary = "\n".join([*(topic.summary for topic in topics), PART])
    assert LeakDetector(summary, "en").leak_in(page(PART)) == "copy-of-summary"


def example(name, url, extra="", **fields):
    return Document(url, url, html=PAGES[f"/tardigrade-{name}"].replace("</h1>", f"</h1>{extra}"), **fields)


def drops(tmp_path, topic, documents, **settings):
    """The reason for each page that is kept out, by its address."""
    index_pages(documents, tmp_path / "index", workers=Workers(1))
    built = build_corpus(
        [topic], tmp_path / "corpus", search=tmp_path / "index", settings=CorpusSettings(**settings), workers=Workers(1)
    )
    barred = ("wikipedia", "copy-of-article", "copy-of-summary", "excluded-host", "too-late", "undated")
    return {url: reason for reason in barred for url in built.manifest.topics[0].dropped_pages.get(reason, ())}


@pytest.mark.parametrize("keep", [False, True])
def test_a_topic_without_its_article_learns_it_from_the_pages(english, topics, tmp_path, keep):
    article, other = "https://en.wikipedia.org/wiki/Tardigrade", "https://en.wikipedia.org/wiki/Tun"
    documents = [
        example("news", "https://a.example/", f"<p>{PART}</p>"),
        example("lesson", "https://b.example/"),
        example("paper", other),
        Document(article, article, title="Tardigrade", text=f"{topics[0].summary}\n\n{PART}"),
    ]
    expected = {article: "copy-of-summary"} if keep else {article: "wikipedia", other: "wikipedia"}
    found = drops(tmp_path, topics[0], documents, keep_wikipedia=keep)
    assert found == expected | {"https://a.example/": "copy-of-article"}


def test_a_topic_from_wikipedia_brings_its_body_which_is_not_stored(english, topics, tmp_path):
    with serve() as web:
        web.routes |= {
            "/copy": example("news", "", f"<p>{PART}</p>").html,
            "/quoted": example("lesson", "", f"<p>{QUOTED}</p>").html,
        }
        links = [f"{web.url}/copy", f"{web.url}/quoted", "https://www.wikidata.org.invalid/wiki/Q5194"]
        body = f"<p>{PART}</p><blockquote><p>{QUOTED}</p></blockquote>"
        web.routes.update(Wiki({"Tardigrade": Entry(topics[0].summary, links, body=body)}).routes())
        (tmp_path / "titles.txt").write_text("Tardigrade")
        built = build_corpus(Topics(tmp_path / "titles.txt", contact="me@example.org", wiki=web.url), tmp_path / "c")
    assert (built.manifest.sources, built.manifest.dropped) == (1, {"copy-of-article": 1, "wikipedia": 1})
    assert "shrink into a tun" not in (tmp_path / "c" / "manifest.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("keep_undated", [False, True])
def test_a_date_cuts_off_by_capture_and_then_by_publication(english, topics, tmp_path, keep_undated):
    stated = '<meta property="article:published_time" content="{}T09:00:00Z">'.format
    documents = [
        example("news", "https://archived.example/", date="2019-12-31T23:00:00Z"),
        example("lesson", "https://old.example/", stated("2019-12-31")),
        example("paper", "https://new.example/", stated("2020-01-01")),
        Document("u", "https://undated.example/", text=read_page(example("facts", "")).text),
    ]
    found = drops(tmp_path, topics[0], documents, before=date(2020, 1, 1), keep_undated=keep_undated)
    assert found == {"https://new.example/": "too-late"} | ({} if keep_undated else {documents[3].url: "undated"})


@pytest.mark.parametrize(
    ("found", "day"),
    [
        (page(head='<script type="application/ld+json">{"datePublished": "2018-03-04T10:00"}</script>'), "2018-03-04"),
        (page(head='<meta name="citation_publication_date" content="2016/2">'), "2016-02-29"),
        (page(head='<meta name="date" content="2016-13-45"><meta name="pubdate" content="soon">'), "None"),
        (page(url="https://example.org/2015/06/bears"), "2015-06-30"),
        (page('<time datetime="2011-01-02"></time><time datetime="2021-05-06"></time>'), "2021-05-06"),
        (read_page(Document("a", text=f"Published Time: 2012-07-08\n\n{OWN}")), "2012-07-08"),
    ],
)
def test_when_a_page_was_published(found, day):
    assert str(publication_date(found)) == day


def test_a_list_of_hosts_as_people_save_it(tmp_path):
    (tmp_path / "hosts.txt").write_text(
        "# Ours\r\n\r\nHTTPS://WWW.Example.org/\r\n*.b.example, Bücher.example", "utf-16"
    )
    hosts = CorpusSettings(
        exclude_hosts=listed_hosts([str(tmp_path / "hosts.txt"), "c.example;b.example"])
    ).exclude_hosts
    assert hosts == ("b.example", "c.example", "example.org", "xn--bcher-kva.example")
    assert is_on("http://news.example.org:8080/a", hosts) and is_on("https://bücher.example/", hosts)
    assert not is_on("https://notexample.org/", hosts) and not is_on("file:a.html", hosts)


@pytest.mark.parametrize(
    ("value", "cause"),
    [("hosts.txt", "no such file"), ("a.org/news", "part of a site"), ("a*b", "not the name"), ("", "no host")],
)
def test_a_bad_list_of_hosts_names_its_fault(value, cause):
    with pytest.raises(AboutnessError, match=cause):
        CorpusSettings(include_hosts=listed_hosts([value]))


@pytest.mark.parametrize(
    "content",
    [
        "Domain\na.example\nb.example # old news",
        'Blocked sites\n\nnote,Domain\nspam site,a.example\n"old news, see #2",b.example',
        "host;note\na.example;spam site\n;\nb.example",
    ],
)
def test_headers_and_remarks_are_not_taken_for_hosts(tmp_path, content):
    (path := tmp_path / "hosts.csv").write_text(content)
    assert listed_hosts([str(path)]) == ("a.example", "b.example")


def test_an_unmarked_remark_beside_a_host_is_refused(tmp_path):
    (path := tmp_path / "hosts.txt").write_text("gov\na.example news mirror")
    with pytest.raises(AboutnessError, match="line 2: 'news' is not a host"):
        listed_hosts([str(path)])


def test_a_list_of_hosts_may_be_longer_than_any_file_name():
    hosts = tuple(f"host{number}.example" for number in range(40))
    assert listed_hosts([",".join(hosts)]) == hosts


def test_searches_are_asked_for_the_included_hosts(topics, tmp_path):
    names = ("news", "lesson", "paper", "facts")
    index_pages([example(name, f"https://www.{name}.example/a") for name in names], tmp_path, workers=Workers(1))
    for name in names:
        assert LocalIndex(tmp_path).search(Query(topics[0], 1, hosts=(f"{name}.example",))) == [
            f"https://www.{name}.example/a"
        ]
    assert Query(topics[0], 1, hosts=("a.org", "b.org")).text == "Tardigrade site:a.org OR site:b.org"


def test_the_command_keeps_its_bounds_in_the_recipe(english, topics, tmp_path, cli):
    hosts = {"news": "a.example", "lesson": "old.a.example", "paper": "b.example"}
    rows = (
        {"url": f"https://{host}/", "html": PAGES[f"/tardigrade-{name}"], "date": "2001-02-03"}
        for name, host in hosts.items()
    )
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "topics.jsonl").write_text(json.dumps({"title": topics[0].title, "summary": topics[0].summary}))
    index_pages(tmp_path / "pages.jsonl", tmp_path / "index", workers=Workers(1))
    build = ("corpus", "build", "topics.jsonl", "--search", "index", "-o", "corpus", "--workers", "1")

    assert (
        cli(*build, "--include-host", "a.example", "--exclude-host", "old.a.example", "--before", "2002-01-01").status
        == 0
    )
    manifest = read_manifest(tmp_path / "corpus")
    assert [source.url for source in manifest.topics[0].sources] == ["https://a.example/"]
    bounds = {"include_hosts": ("a.example",), "exclude_hosts": ("old.a.example",), "before": date(2002, 1, 1)}
    assert manifest.recipe.settings == replace(CorpusSettings(), **bounds)
    assert "other settings (include_hosts" in cli(*build).stderr
    assert "not a day" in cli(*build, "--before", "last year").stderr
