import os
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace

import pytest
from corpus_web import EVERY_PAGE, PAGES, brave, brave_error, files_of, json_reply, matching, searxng, wayback
from loopback import Reply, redirect, serve
from mediawiki_server import Entry, Wiki

from aboutness.corpus.build import outages
from aboutness.corpus.build.pipeline import build_corpus
from aboutness.corpus.records import CorpusSettings
from aboutness.corpus.search import Query, SearchUnavailable
from aboutness.corpus.store.folder import Corpus
from aboutness.corpus.topics import FailedTopic, Topics
from aboutness.corpus.wayback.addresses import archived
from aboutness.errors import AboutnessError
from aboutness.sources import Network

pytestmark = pytest.mark.usefixtures("english")
KEY = "BSA-secret-key"
FEW = replace(EVERY_PAGE, sources=4)


@pytest.fixture
def web(monkeypatch):
    with serve(PAGES) as site:
        site.routes |= {"/search": searxng(site), "/brave": brave(site, KEY)}
        monkeypatch.setenv("SEARXNG_URL", site.url)
        monkeypatch.setenv("BRAVE_API_URL", f"{site.url}/brave")
        monkeypatch.setenv("BRAVE_API_KEY", KEY)
        yield site


class Listed:
    """A user's own back end."""

    name = "listed"

    def __init__(self, answer):
        self.answer, self.queries = answer, []

    def search(self, query):
        self.queries.append(query)
        return self.answer(query)


def lines(folder):
    return (folder / "corpus.jsonl").read_bytes()


def test_wikipedia_topics_are_built_from_their_citations(web, topics, tmp_path):
    web.routes |= {
        "/robots.txt": Reply("User-agent: *\nDisallow: /private", headers={"Content-Type": "text/plain"}),
        "/moved": redirect("/tardigrade-lesson"),
        "/scan": Reply(b"%PDF-1.4", headers={"Content-Type": "application/pdf"}),
    }
    paths = [path for path in PAGES if "tardigrade" in path and "lesson" not in path]
    paths += ["/moved", "/scan", "/paper.docx", "/gone", "/private", "/sourdough-blocked"]
    wiki = Wiki(
        {
            "Tardigrade": Entry(topics[0].summary, links=[web.url + path for path in paths]),
            "Bear": Entry("Bear may be:", disambiguation=True),
        }
    )
    web.routes.update(wiki.routes())
    (tmp_path / "titles.txt").write_text("Tardigrade\nBear\n")
    wanted = Topics(tmp_path / "titles.txt", contact="me@example.org", wiki=web.url)
    result = build_corpus(wanted, tmp_path / "corpus", settings=EVERY_PAGE)

    (entry,) = Corpus.open(tmp_path / "corpus")
    assert (len(entry.sources), entry.article.revision) == (6, 100)
    assert f"{web.url}/tardigrade-lesson" in [source.url for source in entry.sources]
    drops = {"bot-wall": 1, "copy-of-summary": 1, "near-duplicate": 1, "other-language": 1}
    assert entry.dropped == drops | {"not-fetched": 2, "not-html": 1, "unreadable": 1}
    assert "/paper.docx" not in web.paths and "/private" not in web.paths
    assert "disambiguation" in result.manifest.unfinished[0].reason

    wiki.entries["Tardigrade"].lead += " They were edited since."
    web.routes.update(wiki.routes())
    before = lines(tmp_path / "corpus")
    assert build_corpus(wanted, tmp_path / "corpus", settings=EVERY_PAGE).resumed == 1
    assert lines(tmp_path / "corpus") == before


def test_the_wiki_is_asked_through_the_proxy_too(web, topics, tmp_path, index, cli):
    wiki = Wiki({topic.title: Entry(topic.summary) for topic in topics})
    (tmp_path / "titles.txt").write_text("Tardigrade\nAurora\n")
    with serve(wiki.routes()) as proxy:
        options = ["--wiki", web.url, "--contact", "me@example.org", "--proxy", proxy.url, "--max-topics", 1]
        options += ["--assignment", "optimal", "--least-evidence", 0]
        run = cli("corpus", "build", "titles.txt", "--search", index, "--output", "corpus", *options)
    assert (run.status, web.requests) == (0, [])
    assert "1 topic and 6 sources" in run.stdout


def test_a_cited_capture_is_the_page_that_it_is_of(web, topics, tmp_path, monkeypatch):
    monkeypatch.setenv("WAYBACK_URL", web.url)
    thread, news = f"{web.url}/forums/threads/help.5521/", f"{web.url}/tardigrade-news"
    captures = {thread: PAGES["/tardigrade-forum"], news: PAGES["/tardigrade-news"]}
    web.routes["*"] = wayback({url: {"20150102030405": html} for url, html in captures.items()})
    hits = [thread, news, *(f"{web.url}/web/20160101000000/{url}" for url in captures)]
    result = build_corpus(
        topics[:1], tmp_path / "corpus", search=Listed(lambda _: hits), settings=EVERY_PAGE, allow_hosts=[web.url]
    )
    sources = {source.url: source for source in result.manifest.topics[0].sources}
    assert (sources.keys(), result.manifest.dropped) == ({thread, news}, {"not-fetched": 1, "near-duplicate": 1})
    assert (sources[thread].genre, sources[thread].date) == ("forum-post", "2015-01-02T03:04:05Z")
    assert sources[thread].archive_url == f"https://web.archive.org/web/20150102030405/{thread}"


def test_only_the_archive_speaks_for_another_address():
    path = "/web/20150102030405/http:/example.org/a?b"
    bare = "http://web.archive.org/web/20150102030405id_/http://example.org/a?b"
    assert archived(f"http://web.archive.org{path}") == ("http://example.org/a?b", "20150102030405", bare)
    assert archived(f"http://archive.example{path}") is None


@pytest.mark.parametrize("search", ["searxng", "brave", ["brave", "searxng", "citations"]])
def test_engines(web, topics, tmp_path, search):
    result = build_corpus(topics[:1], tmp_path / "corpus", search=search, settings=FEW)
    assert result.manifest.sources == 4
    assert max(Counter(path for path in web.paths if path in PAGES).values()) == 1
    assert not any(KEY.encode() in data or b"snippet" in data for data in files_of(tmp_path).values())
    assert all(each.path == "/brave" for each in web.requests if each.headers["X-Subscription-Token"])


def test_an_index_and_an_engine_together(web, topics, tmp_path, index):
    result = build_corpus(topics[:1], tmp_path / "corpus", search=[index, "searxng"], settings=EVERY_PAGE)
    assert result.manifest.sources == 6 and result.manifest.dropped["near-duplicate"] >= 6


def test_brave_is_paged_and_kept_to_its_limits(web, topics, tmp_path):
    urls = [f"{web.url}/gone/{number}.zip" for number in range(100)]
    web.routes["/brave"] = lambda request: json_reply(
        {"web": {"results": [{"url": url} for url in urls[int(request.query["offset"]) * 20 :][:20]]}}
    )
    topic = replace(topics[0], title="Tardigrade " + "long " * 70)
    result = build_corpus([topic], tmp_path / "corpus", search="brave", settings=CorpusSettings(sources=1, hits=9))
    assert result.manifest.dropped == {"not-html": 45}
    assert [(each.query["count"], each.query["offset"]) for each in web.requests[:4]] == [
        ("20", "0"),
        ("20", "1"),
        ("20", "2"),
        ("9", "0"),
    ]
    assert all(len(each.query["q"].split()) <= 50 for each in web.requests)


def test_a_title_is_no_search_operator(topics):
    query = Query(replace(topics[0], title='!g :fr -x site:a.org "Dead OR Alive" co-op <3'), 10, "U.S.")
    assert query.text == "g fr x site a.org Dead or Alive co-op 3 U.S."


@pytest.mark.parametrize("title", ["C++", "C#", "A* search", "Yahoo!", "P!nk", "M*A*S*H", "Disney+", "U.S.-led"])
def test_signs_that_are_part_of_a_name_are_searched_for(topics, title):
    assert Query(replace(topics[0], title=title), 10, "+ (-x)").text == f"{title} x"


def test_a_suspended_engine_is_an_outage_only_if_no_other_answers(web, topics, tmp_path):
    web.routes["/search"] = searxng(web, suspended=["two"])
    unknown = replace(topics[0], id="unknown", title="Zzyzx")
    result = build_corpus([unknown, topics[1]], tmp_path / "corpus", search="searxng", settings=FEW)
    assert [len(listing.sources) for listing in result.manifest.topics] == [0, 4]
    web.routes["/search"] = searxng(web, suspended=["one", "two"])
    with pytest.raises(SearchUnavailable, match="engines did not answer"):
        build_corpus(topics[:1], tmp_path / "other", search="searxng", settings=FEW)


def busy(status=503):
    return Reply("Busy", status, {"Retry-After": "0"})


@pytest.mark.parametrize("reply", [busy(), busy(429), busy(522), Reply(delay=60)], ids=["503", "429", "522", "slow"])
def test_a_topic_whose_downloads_fail_for_now_is_built_by_the_next_run(web, topics, tmp_path, reply):
    web.routes |= {path: reply for path in PAGES if "aurora" in path}
    options = {"search": "searxng", "settings": FEW, "network": Network(timeout=1) if reply.delay else None}
    result = build_corpus(topics[:2], tmp_path / "corpus", **options)
    assert (result.postponed, [entry.id for entry in Corpus(tmp_path / "corpus")]) == (("aurora",), ["tardigrade"])
    web.routes |= PAGES
    result = build_corpus(topics[:2], tmp_path / "corpus", **options)
    assert (result.postponed, result.resumed, result.manifest.sources) == ((), 1, 8)


def test_a_build_that_put_a_topic_off_is_incomplete(web, examples, cli):
    web.routes |= {path: busy() for path in PAGES if "aurora" in path}
    run = cli("corpus", "build", examples / "topics.jsonl", "--search", "searxng", "-o", "corpus", "--sources", 2)
    assert run.status == 2 and "topic aurora is put off" in run.stderr and "HTTP 503" in run.stderr


def test_hosts_that_stay_down_hold_back_only_a_topic_with_no_source(web, topics, tmp_path, monkeypatch):
    web.routes |= {path: busy() for path in PAGES if path != "/tardigrade-news"}
    with pytest.raises(AboutnessError, match="could not be fetched just now"):
        build_corpus(topics[:2], tmp_path / "corpus", search="searxng", settings=FEW)
    monkeypatch.setattr(outages, "PATIENCE_SECONDS", 0)
    result = build_corpus(topics[:2], tmp_path / "corpus", search="searxng", settings=FEW)
    assert (result.manifest.sources, result.postponed) == (1, ("aurora",))


@pytest.mark.parametrize(
    "routes",
    [dict.fromkeys(PAGES, Reply("Gone", 404)), {"/robots.txt": "User-agent: *\nDisallow: /"}],
    ids=["gone", "forbidden"],
)
def test_a_topic_whose_pages_will_never_come_is_finished(web, topics, tmp_path, routes):
    web.routes |= routes
    result = build_corpus(topics[:1], tmp_path / "corpus", search="searxng", settings=FEW)
    assert (result.manifest.sources, result.manifest.unfinished) == (0, ())


SPENT = {"X-RateLimit-Remaining": "49, 0", "X-RateLimit-Reset": "1, 99999", "Retry-After": "0"}


@pytest.mark.parametrize(
    ("engine", "reply", "message"),
    [
        (
            "searxng",
            json_reply({"results": [], "unresponsive_engines": [["one", "CAPTCHA"]]}),
            "did not answer.*one",
        ),
        ("searxng", Reply("Forbidden", 403), "search.formats"),
        ("searxng", Reply("Oops", 500, {"Retry-After": "0"}), "HTTP 500"),
        ("searxng", Reply("<html>Log in</html>"), "other than search results"),
        ("brave", json_reply({"message": "Log in"}), "other than search results"),
        ("brave", brave_error(429, "RATE_LIMITED", **SPENT), "quota for the month is spent"),
        ("brave", brave_error(429, "RATE_LIMITED", **SPENT, **{"X-RateLimit-Limit": "50, 0"}), "rate limit"),
        ("brave", brave_error(422, "SUBSCRIPTION_TOKEN_INVALID", f"{KEY} is invalid"), "refused the key"),
    ],
)
def test_an_outage_stops_the_build_and_is_not_recorded(web, topics, tmp_path, engine, reply, message):
    build_corpus(topics[:2], tmp_path / "whole", search=engine, settings=FEW)
    path = {"searxng": "/search", "brave": "/brave"}[engine]
    working = web.routes[path]
    web.routes[path] = lambda request: reply if request.query["q"].startswith("Aurora ") else working(request)
    with pytest.raises(SearchUnavailable, match=f"{message}.*1 of 2 topics are finished") as stop:
        build_corpus(topics[:2], tmp_path / "corpus", search=engine, settings=FEW)
    assert KEY not in str(stop.value)
    assert not any(KEY.encode() in data for data in files_of(tmp_path).values())
    assert [entry.id for entry in Corpus.open(tmp_path / "corpus")] == ["tardigrade"]

    web.routes[path] = working
    web.requests.clear()
    build_corpus(topics[:2], tmp_path / "corpus", search=engine, settings=FEW)
    assert lines(tmp_path / "corpus") == lines(tmp_path / "whole")
    assert all(each.query["q"].startswith("Aurora ") for each in web.requests if each.path == path)
    assert sorted(files_of(tmp_path / "corpus")) == ["corpus.jsonl", "manifest.json", "pages.warc.gz"]


def test_a_killed_build_repeats_only_the_query_in_flight(web, topics, examples, tmp_path):
    build_corpus(topics, tmp_path / "whole", search="brave")
    asked = [each.target for each in web.requests if each.path == "/brave"]
    web.requests.clear()
    working, fatal = web.routes["/brave"], len(asked) // 2

    def kill(request):
        if web.paths.count("/brave") == fatal:
            process.kill()
        return working(request)

    web.routes["/brave"] = kill
    command = ["corpus", "build", examples / "topics.jsonl", "--search", "brave", "--output", tmp_path / "corpus"]
    with subprocess.Popen([sys.executable, "-m", "aboutness", *command], env=os.environ) as process:
        assert process.wait() != 0
    assert build_corpus(topics, tmp_path / "corpus", search="brave").resumed == 1
    assert lines(tmp_path / "corpus") == lines(tmp_path / "whole")
    assert [each.target for each in web.requests if each.path == "/brave"] == asked[:fatal] + asked[fatal - 1 :]


def test_a_slow_host_holds_up_only_its_own_topic(web, topics, tmp_path):
    others_are_done = threading.Event()

    def slowly(_):
        assert others_are_done.wait(60)
        return Reply(PAGES["/tardigrade-news"])

    def progress(done, total):
        if done == total - 1:
            others_are_done.set()

    with serve({"/news": slowly}) as slow:

        def hits(query):
            return [f"{slow.url}/news"] if query.topic == topics[0] else matching(web, query.text)

        options = {"settings": FEW, "allow_hosts": [web.url, slow.url], "progress": progress}
        built = build_corpus(topics, tmp_path / "corpus", search=Listed(hits), network=Network(timeout=90), **options)
    assert [listing.topic.id for listing in built.manifest.topics] == [topic.id for topic in topics]
    assert [source.url for source in built.manifest.topics[0].sources] == [f"{slow.url}/news"]


def test_rare_genres_are_downloaded_first_and_searched_for(web, topics, tmp_path):
    news = [f"/news/2020/05/{day}/tardigrades-in-the-news-again" for day in range(10, 30)]
    thread = "/forums/threads/tardigrade-help.5521/"
    web.routes |= dict.fromkeys(news, PAGES["/tardigrade-news"]) | {thread: PAGES["/tardigrade-forum"]}

    def answer(query):
        if query.genre:
            return [f"{web.url}/tardigrade-lesson"] if query.genre == "education" else []
        return [web.url + path for path in (*news, thread)] if query.nugget else []

    search = Listed(answer)
    settings = CorpusSettings(sources=2, hits=21)
    build_corpus(topics[:1], tmp_path / "corpus", search=search, settings=settings, allow_hosts=["127.0.0.1"])
    assert thread in web.paths[:7] and "/tardigrade-lesson" in web.paths
    genres = {query.genre for query in search.queries}
    assert "education" in genres and "article" not in genres
    assert {query.limit for query in search.queries if query.nugget} == {21}


def test_a_back_end_that_breaks_on_one_topic_spares_the_others(web, topics, tmp_path):
    def answer(query):
        if query.topic.id == "tardigrade":
            raise ValueError(f"400 from https://example.org/find?key={KEY}")
        return matching(web, query.text)

    search = Listed(answer)
    result = build_corpus(topics[:2], tmp_path / "corpus", search=search, settings=FEW, allow_hosts=[web.url])
    assert result.manifest.sources == 4
    assert result.manifest.unfinished == (FailedTopic("tardigrade", "ValueError: 400 from https://example.org/find"),)


def test_headers_go_only_to_the_hosts_that_were_named(web, topics, tmp_path):
    with serve(PAGES) as other:
        search = Listed(lambda _: [f"{web.url}/tardigrade-news", f"{other.url}/tardigrade-forum"])
        network = Network(headers=(("Cookie", "session=1"),))
        build_corpus(topics[:1], tmp_path / "corpus", search=search, network=network, allow_hosts=[web.url])
    assert {each.headers["Cookie"] for each in web.requests} == {"session=1"}
    assert {each.headers["Cookie"] for each in other.requests} == {None}


def test_hits_reach_no_private_host_and_no_file_unless_allowed(web, topics, tmp_path, examples):
    search = Listed(lambda _: [f"{web.url}/tardigrade-news", (examples / "pages" / "tardigrade-news.html").as_uri()])
    with pytest.raises(AboutnessError, match=r"none of its pages could be fetched.*loopback address.*--allow-host"):
        build_corpus(topics[:1], tmp_path / "corpus", search=search, settings=FEW)
    assert web.requests == []
    result = build_corpus(topics[:1], tmp_path / "corpus", search=search, settings=FEW, allow_hosts=["127.0.0.1"])
    assert (result.manifest.sources, result.manifest.dropped) == (1, {"not-fetched": 1})
