"""Topics from a wiki, which runs on loopback."""

import time
from contextlib import contextmanager
from itertools import pairwise

import pytest
from loopback import Reply, serve
from mediawiki_server import LICENCE, Entry, Wiki, api_error, html_path, json_reply

from aboutness import AboutnessError
from aboutness.corpus.topics import Article, FailedTopic, Topic, Topics, read_topics
from aboutness.corpus.topics.addresses import api_of, wanted_by

MILL_LINKS = ["https://mills.example/tarn", "mailto:miller@example.org", "//archive.example/1", "ftp://old.example"]
ENTRIES = {
    "Tarn Mill": Entry(
        "Tarn Mill is a [[windmill]] in [[Norfolk]].\nIt was built in 1820.",
        MILL_LINKS,
        earlier_lead="Tarn Mill is a [[ruin]] & a landmark.",
    ),
    "Old Mill": Entry(redirect="Tarn Mill"),
    "Mill": Entry("Mill may refer to:", disambiguation=True),
    "Weir, Upper & Lower": Entry("The weir is a dam.", ["https://weirs.example/"]),
    "Éclusier": Entry("An éclusier keeps a lock."),
    "Stub": Entry(""),
    "Talk:Tarn Mill": Entry("Is it a mill?"),
    "Category:Waterworks": Entry(members=["Weir, Upper & Lower", "Portal:Water", "Category:Locks", "Éclusier"]),
    "Category:Locks": Entry(members=["Category:Waterworks"]),
}


@contextmanager
def wiki(*first_replies, **settings):
    with serve(Wiki(ENTRIES, **settings).routes(*first_replies)) as site:
        yield site


@pytest.fixture
def read(tmp_path):
    def read(site, *lines):
        path = tmp_path / "titles.txt"
        path.write_text("\n".join(lines), encoding="utf-8")
        return list(read_topics(Topics(path, contact="ada@example.org", wiki=site.url)))

    return read


def linked(topic):
    return [topic.summary[start:end] for start, end in topic.links]


def test_a_topic_has_the_lead_its_revision_its_links_and_its_licence(read):
    with wiki() as site:
        [topic] = read(site, "Tarn Mill")
    assert (topic.id, topic.title, topic.language) == ("en:Tarn Mill", "Tarn Mill", "en")
    assert topic.summary == "Tarn Mill is a windmill in Norfolk.\nIt was built in 1820."
    assert linked(topic) == ["windmill", "Norfolk"]
    addresses = ("https://mills.example/tarn", "https://archive.example/1")
    assert topic.article == Article(
        "https://wiki.example/wiki/Tarn_Mill", 100, LICENCE["text"], LICENCE["url"], addresses
    )


def test_every_request_names_the_operator_sends_maxlag_and_keeps_the_rate(read):
    with wiki() as site:
        read(site, "Tarn Mill", "Éclusier")
    assert len(site.requests) == 3
    for request in site.requests:
        assert request.headers["User-Agent"].startswith("aboutness/")
        assert request.headers["User-Agent"].endswith(" (ada@example.org)")
    assert site.requests[0].query["maxlag"] == "5"
    assert all(later.time - earlier.time > 0.1 for earlier, later in pairwise(site.requests))


def test_a_contact_cannot_add_a_header(monkeypatch):
    monkeypatch.setenv("ABOUTNESS_CONTACT", "zoë@example.org)\r\nX-Admin: 1")
    with wiki() as site:
        list(read_topics(f"{site.url}/wiki/Nothing"))
    assert site.requests[0].headers["User-Agent"].endswith("(zo%C3%AB@example.org%29 X-Admin: 1)")


def test_nothing_is_sent_without_a_contact(monkeypatch):
    monkeypatch.delenv("ABOUTNESS_CONTACT", raising=False)
    with wiki() as site, pytest.raises(AboutnessError, match="--contact"):
        list(read_topics(Topics("Category:Waterworks", wiki=site.url)))
    assert not site.requests


@pytest.mark.parametrize("contact", ["me", "Ada Lovelace", "ada@home", "https://", "555-0100"])
def test_nothing_is_sent_with_a_contact_that_reaches_nobody(contact):
    with wiki() as site, pytest.raises(AboutnessError, match="no email or web address"):
        list(read_topics(Topics("Category:Waterworks", contact=contact, wiki=site.url)))
    assert not site.requests


def test_a_redirect_is_followed_and_gives_its_article_once(read, caplog):
    with wiki() as site:
        [topic] = read(site, "old_Mill#History", "Tarn\xa0Mill")
    assert (topic.title, topic.article.redirected_from) == ("Tarn Mill", "old Mill")
    assert caplog.messages == ["en:Tarn Mill is listed again, and is used once"]


def test_another_revision_of_a_listed_article_is_not_passed_over(read):
    with wiki() as site:
        _, second = read(site, "Tarn Mill", f"{site.url}/w/index.php?oldid=99")
    assert second == FailedTopic("en:Tarn Mill", "an earlier topic has the same id")


def test_a_header_may_be_spaced_as_prose_is(read):
    with wiki() as site:
        assert [topic.title for topic in read(site, "Title, notes", "Tarn Mill, old")] == ["Tarn Mill"]


def test_a_password_in_an_address_is_not_repeated(read):
    with wiki() as site:
        secret = site.url.replace("//", "//ada:secret@")
        failures = read(site, f"{secret}/wiki/Absent", f"{secret}/elsewhere")
    assert [failed.id for failed in failures] == [f"{site.url}/wiki/Absent", f"{site.url}/elsewhere"]


def test_a_large_category_is_read_only_as_far_as_is_needed():
    mills = {f"Mill {number}": Entry("It is a mill.", disambiguation=not number) for number in range(100)}
    with serve(Wiki(mills | {"Category:Mills": Entry(members=list(mills))}).routes()) as site:
        failed, *topics = read_topics(Topics("Category:Mills", contact="ada@example.org", wiki=site.url, max_topics=2))
    assert (failed.id, [topic.title for topic in topics]) == ("Mill 0", ["Mill 1", "Mill 2"])
    assert len(site.requests) == 5
    with pytest.raises(AboutnessError, match="at least 1, not 0"):
        Topics("Category:Mills", max_topics=0)


def test_each_refusal_has_its_reason_and_the_rest_go_on(read):
    with wiki() as site:
        *refused, last = read(
            site, "Mill", "Nowhere", "Stub", "Talk:Tarn Mill", "A|Mill", "https://example.org/news", "Éclusier"
        )
    reasons = ["'Mill' is a disambiguation page", "no such article", "has no lead", "is not an article"]
    reasons += ["line 5: a title cannot hold '|'", "line 6: it is not the address of a Wikipedia article"]
    for topic, reason in zip(refused, reasons, strict=True):
        assert reason in topic.reason
    assert isinstance(last, Topic)


def test_a_category_is_paged_through_and_gives_only_articles():
    with wiki(most=2) as site:
        topics = list(read_topics(Topics("Category:Waterworks", contact="ada@example.org", wiki=site.url)))
    assert [topic.title for topic in topics] == ["Weir, Upper & Lower", "Éclusier"]


def test_a_category_of_categories_says_so(read):
    with wiki() as site:
        [topic] = read(site, "Category:Locks")
    assert "name its subcategories" in topic.reason


def test_properties_that_come_in_several_replies_are_merged(read):
    with wiki(most=2) as site:
        mill, weir, several = read(site, "Tarn Mill", "Weir, Upper & Lower", "Mill")
    assert "disambiguation" in several.reason
    assert mill.article.external_links == ("https://mills.example/tarn", "https://archive.example/1")
    assert (weir.summary, weir.article.licence) == ("The weir is a dam.", LICENCE["text"])
    assert weir.article.external_links == ("https://weirs.example/",)


def test_many_long_titles_go_in_batches_that_fit_a_request(read):
    titles = [f"{'磨' * 80}{number}" for number in range(53)]
    with wiki() as site:
        topics = read(site, *titles)
    assert [topic.id for topic in topics] == titles
    assert [request.method for request in site.requests] == ["POST", "GET"]


@pytest.mark.parametrize(
    "lines",
    [["{}/w/index.php?title=Tarn_Mill&oldid=99"], ["topic id\trevision id\ttopic name", "1 99 Tarn_Mill"]],
    ids=["permanent link", "auto-hMDS list"],
)
def test_a_named_revision_gives_that_revisions_lead(read, lines):
    with wiki() as site:
        [topic] = read(site, *(line.format(site.url) for line in lines))
    assert (topic.summary, topic.article.revision) == ("Tarn Mill is a ruin & a landmark.", 99)
    assert linked(topic) == ["ruin"]
    assert topic.article.external_links == ("https://mills.example/tarn", "https://archive.example/1")


def test_the_language_is_the_wikis(read):
    with wiki(language="de") as site:
        [topic] = read(site, f"{site.url}/w/index.php?curid=5")
    assert (topic.id, topic.language) == ("de:Éclusier", "de")


def test_it_waits_out_maxlag_and_a_rate_limit(read):
    lagging = api_error("maxlag", "Waiting for a database server", **{"Retry-After": "1", "X-Database-Lag": "7"})
    with wiki(lagging, Reply("Too many requests", 429, {"Retry-After": "0"})) as site:
        [topic] = read(site, "Tarn Mill")
    assert topic.title == "Tarn Mill"
    assert site.requests[1].time - site.requests[0].time >= 5


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("Down", 503, {"Retry-After": "0"}), "HTTP 503"),
        (Reply("Set a user agent", 403), "HTTP 403"),
        (Reply("<html>Sign in to this network</html>"), "did not answer as MediaWiki does"),
        (json_reply({"query": {"pages": 3}}), "did not answer as MediaWiki does"),
        (api_error("maxlag", **{"Retry-After": "9000"}), "too busy"),
        (api_error("internal_api_error_DBQueryError"), "DBQueryError"),
        (json_reply({"continue": {"continue": "||"}}), "same continuation"),
    ],
)
def test_an_outage_stops_the_run_and_is_never_a_missing_article(read, reply, cause):
    with serve({"/w/api.php": reply}) as site, pytest.raises(AboutnessError, match=cause):
        read(site, "Tarn Mill")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Reply("Gone", 404), "no rest.php"), (Reply("Blocked", 403), "HTTP 403"), (Reply("<p>Sign in"), "no article")],
)
def test_a_wiki_that_renders_nothing_stops_the_run(read, reply, cause):
    with serve(Wiki(ENTRIES).routes() | {html_path(100): reply}) as site, pytest.raises(AboutnessError, match=cause):
        read(site, "Tarn Mill")


def test_it_rests_after_a_slow_reply(read):
    def slowly(request):
        time.sleep(1.1)
        return Wiki(ENTRIES)(request)

    with wiki(slowly) as site:
        read(site, "Tarn Mill")
    assert site.requests[1].time - site.requests[0].time >= 6


def test_a_revision_that_cannot_be_rendered_fails_alone(read):
    with serve(Wiki(ENTRIES).routes() | {html_path(100): json_reply({"httpCode": 403}, 403)}) as site:
        first, second = read(site, "Tarn Mill", "Éclusier")
    assert "did not render revision 100" in first.reason
    assert second.title == "Éclusier"


@pytest.mark.parametrize(
    ("written", "edition", "title"),
    [
        ("https://de.wikipedia.org/wiki/K%C3%B6lner_Dom#Geschichte", "de", "Kölner Dom"),
        ("http://fr.m.wikipedia.org/wiki/AC/DC?useskin=vector", "fr", "AC/DC"),
        ("es.wikipedia.org/wiki/Categoría:Molinos", "es", "Categoría:Molinos"),
        ("https://zh.wikipedia.org/zh-cn/长城", "zh", "长城"),
        ("https://www.wikipedia.org/w/index.php?title=C%2B%2B", "en", "C++"),
        ("100% Wolf", "it", "100% Wolf"),
    ],
)
def test_addresses_name_their_wikipedia(written, edition, title):
    wanted = wanted_by(written, api_of(None, "it"))
    assert (wanted.api, wanted.value) == (f"https://{edition}.wikipedia.org/w/api.php", title)


TITLES = ["Weir, Upper & Lower", '"Heroes" (song)', "Éclusier", "Title"]


@pytest.mark.parametrize(
    "saved",
    [
        'Weir, Upper & Lower\n"Heroes" (song)\nÉclusier\nTitle\n'.encode("utf-16"),
        '# mine\r\n\r\n Weir,_Upper_&_Lower \r\n"Heroes" (song);;\r\n;;\r\nÉclusier\r\nTitle'.encode("cp1252"),
        'My list\n\nTitle\n"Weir, Upper & Lower"\n"""Heroes"" (song)"\nÉclusier\nTitle\n'.encode("utf-8-sig"),
        'Mills;\nNote;TITLE\na;Weir, Upper & Lower\n;\nb;"""Heroes"" (song)"\nc;Éclusier\n;Title\n'.encode(),
    ],
    ids=["utf-16", "typed", "one column", "table"],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "list").write_bytes(saved)
    with serve({"/w/api.php": Wiki({})}) as site:
        list(read_topics(Topics(tmp_path / "list", contact="ada@example.org", wiki=site.url)))
    assert site.requests[0].query["titles"].split("|") == TITLES


def test_a_title_that_looks_like_a_header_is_a_title(read):
    with serve({"/w/api.php": Wiki({})}) as site:
        assert [topic.id for topic in read(site, "Language", "Page, Arizona")] == ["Language", "Page, Arizona"]


def test_the_command_saves_topics_that_read_back_with_their_attribution(cli, english, read):
    with wiki() as site:
        run = cli("nuggets", f"{site.url}/wiki/Tarn_Mill", "--contact", "ada@example.org", "--format", "jsonl")
        assert read(site, run.stdout) == read(site, "Tarn Mill")
    [row] = run.rows
    assert row["article"]["revision"] == 100
    assert "Norfolk" in [nugget["text"] for nugget in row["nuggets"]]
