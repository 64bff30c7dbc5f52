import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from genre_pages import write
from hypothesis import given, strategies as st

from aboutness.genre import GENRES, GenreModel, PageGenre, classify_genres
from aboutness.genre.model import SHIPPED
from aboutness.page import Document, Obstacle, ObstacleKind, read_page
from aboutness.parallel import Workers

NEWS = (
    "Flood barriers held overnight as the river reached its highest level in forty years, officials said on "
    'Tuesday.\n"We were lucky, and we were prepared," the mayor told reporters outside the town hall, where '
    "about 200 people had spent the night. She said that the council would meet on Friday to discuss the cost"
    " of repairs.\nPolice said that two roads remained closed and that no one had been hurt. A spokesman for "
    "the weather service told the paper that more rain was expected later this week, but that the worst had "
    "passed."
)
THREAD = (
    "Joined: Mar 2019\nPosts: 41\nHi all, my bike makes a clicking noise when I pedal uphill. I've tried "
    "tightening the pedals but it didn't help. Has anyone had this? Any ideas?\nReply\nQuote\nJoined: Jan 2012\n"
    "Posts: 3,208\nI had the same thing last year and it was my bottom bracket. I'd take it out and grease it "
    "if I were you. Let us know how you get on!\nReply\nQuote\nThanks, I'll try that tonight and post back in "
    "this thread."
)
LESSON = (
    "In this tutorial you will learn how to add fractions. Before you start, make sure that you know how to "
    "find a common denominator, which we covered in the previous lesson.\n## Step 1\nFirst, write down the two "
    "fractions that you want to add. For example, take 1/2 and 1/3, and look for the smallest number that you"
    " can divide by both denominators.\n## Step 2\nNext, multiply each fraction so that the denominators match."
    " You can now add the numerators. Try the exercises below."
)
OFFER = (
    "We are a family firm with over thirty years of experience in flood protection for homes and businesses. Our "
    "friendly team offers free surveys, expert fitting and a ten-year guarantee on all our products.\nContact us today "
    "for a quote, or visit our showroom to see the full range."
)
STORIES = Path(__file__).parent / "data" / "news.jsonl"
PLAIN_ADDRESSES = (
    "https://a.example/1",
    "https://example.com/x",
    "https://www.example.org/page/17",
    "http://127.0.0.1:8000/p3.html",
    "https://kelmore.net/index.php?id=4",
)


def classify(**fields):
    return GenreModel.load().classify(read_page(Document(fields.get("url") or "page", **fields)))


@pytest.mark.parametrize(
    ("url", "title", "genre"),
    [
        ("https://www.valleyherald.example/news/2021/03/04/barriers-hold", "Barriers hold as river peaks", "article"),
        ("https://forum.cycling.example/viewtopic.php?t=812", "Clicking noise when pedalling?", "forum-post"),
        ("https://twitter.com/someone/status/1234567890", "Someone on Twitter", "microblog"),
        ("https://www.facebook.com/townlibrary/posts/1015", "Town Library", "social-media"),
        ("https://en.wikipedia.org/wiki/Flood_barrier", "Flood barrier - Wikipedia", "encyclopedic-long"),
        ("https://www.imdb.com/title/tt0000001/", "The Flood (1931) - IMDb", "encyclopedic-short"),
        ("https://www.jstor.org/stable/1234567", "Flood control in the Low Countries", "scientific"),
        ("https://www.maths.example/lessons/fractions", "Lesson 3: adding fractions, a tutorial", "education"),
        ("https://www.barriers.example/shop/products/gate", "Buy flood gates", "organization"),
        ("https://radio.example/transcripts/interview-mayor", "Interview with the mayor: transcript", "dialogues"),
    ],
)
def test_a_search_hit_has_a_genre(url, title, genre):
    assert classify(url=url, title=title).genre == genre


@pytest.mark.parametrize(("text", "genre"), [(NEWS, "article"), (THREAD, "forum-post"), (LESSON, "education")])
def test_text_alone_and_html_alone_have_a_genre(text, genre):
    paragraphs = "".join(f"<p>{line}</p>" for line in text.splitlines())
    assert classify(text=text).genre == classify(html=f"<!doctype html>{paragraphs}").genre == genre
    assert classify(html=paragraphs).genre == genre


@pytest.mark.parametrize("url", [None, *PLAIN_ADDRESSES])
@pytest.mark.parametrize("titled", [True, False])
@pytest.mark.parametrize("form", ["text", "html"])
def test_plain_news_is_an_article_where_the_address_says_nothing(url, titled, form):
    for story in map(json.loads, STORIES.read_text("utf-8").splitlines()):
        content = story["text"] if form == "text" else "<!doctype html><p>" + story["text"].replace("\n", "<p>")
        found = classify(url=url, title=story["title"] if titled else None, **{form: content})
        assert found.genre == "article", story["title"]


@pytest.mark.parametrize("url", PLAIN_ADDRESSES)
@pytest.mark.parametrize(("text", "genre"), [(OFFER, "organization"), (THREAD, "forum-post"), (LESSON, "education")])
def test_other_texts_keep_their_genre_at_such_an_address(url, text, genre):
    assert classify(url=url, text=text).genre == genre


@pytest.mark.parametrize(("kind", "genre"), [("DiscussionForumPosting", "forum-post"), ("Product", "organization")])
@pytest.mark.parametrize(
    "markup",
    [
        '<script type="application/ld+json">{{"@type": "{}", broken</script>',
        '<div itemscope itemtype="https://schema.org/{}"></div>',
    ],
)
def test_structured_data_counts(markup, kind, genre):
    plain = f"<!doctype html><title>Barriers</title><p>{NEWS}</p>"
    assert classify(html=plain + markup.format(kind)).probabilities[genre] > classify(html=plain).probabilities[genre]


@pytest.mark.parametrize(
    "text",
    [
        "Plum trees are best pruned in summer, when the cuts heal quickly and silver leaf is less likely to get in.",
        "Les pruniers se taillent en été, quand les plaies cicatrisent vite et que le risque de maladie est faible.",
        "Сливу лучше всего обрезать летом, когда срезы быстро заживают и риск болезней невелик.",
        "すももの木は、切り口が早く治り病気の心配が少ない夏に剪定するのが最もよいとされています。",
    ],
)
def test_a_short_page_is_not_an_empty_shell(text):
    assert classify(html=f"<!doctype html><title>{text[:20]}</title><p>{text}").genre in GENRES


@pytest.mark.parametrize(
    "fields",
    [
        {"html": "<!doctype html><title>Just a moment...</title><p>Checking your browser"},
        {"html": "<!doctype html><title>Shop</title><div id=app></div><script src=app.js></script>"},
        {"text": "Page not found"},
        {"text": ""},
        {"title": "Instagram", "text": "Instagram\nLog into Instagram\nMobile number, username or email\nPassword"},
        {"obstacle": Obstacle(ObstacleKind.NOT_FETCHED, "the server answered 503")},
    ],
)
def test_walls_errors_and_shells_have_no_genre(fields):
    result = classify(url="https://www.instagram.com/p/abc/", **fields)
    assert (result.genre, result.confidence, result.second, result.probabilities) == (None, None, None, {})
    assert result.reason


def test_a_second_genre_is_given_only_where_two_fit():
    assert PageGenre("", {"article": 0.5, "education": 0.4, "dialogues": 0.1}).second == "education"
    assert PageGenre("", {"article": 0.9, "education": 0.1}).second is None


@given(
    url=st.none() | st.text(max_size=60).map("https://{}".format) | st.text(max_size=20),
    title=st.none() | st.text(max_size=40),
    content=st.fixed_dictionaries({}, optional={"text": st.text(), "html": st.text().map("<body><a href={}>x".format)}),
)
def test_any_page_gets_ranked_probabilities_or_a_reason(url, title, content):
    (result,) = classify_genres(Document("page", url, title=title, **content))
    probabilities = list(result.probabilities.values())
    assert bool(result.reason) != bool(probabilities)
    if probabilities:
        assert sorted(result.probabilities) == sorted(GENRES)
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) == pytest.approx(1)


def test_workers_and_a_pickled_model_give_the_same_results():
    hits = [Document(url, url, title="Floods") for url in (f"https://s{n % 7}.example/news/{n}" for n in range(300))]
    copy = pickle.loads(pickle.dumps(GenreModel.load(SHIPPED)))
    assert list(classify_genres(hits, model=copy, workers=Workers(2))) == list(
        classify_genres(hits, workers=Workers(1))
    )


def test_the_shipped_model_is_not_sent_to_workers():
    sent = pickle.dumps(GenreModel.load())
    assert len(sent) < 1000
    assert pickle.loads(sent) is GenreModel.load()


def test_the_command_gives_a_line_for_each_page(cli, tmp_path):
    rows = [
        {"url": "https://twitter.com/a/status/1", "title": "A on Twitter"},
        {"url": "https://a.example/news/\x1b[2J", "text": NEWS},
        {"url": "https://b.example/gone", "text": "404 Not Found"},
    ]
    pages = write(tmp_path / "pages.jsonl", rows)
    run = cli("genre", pages, "--format", "jsonl")
    assert run.status == 0
    assert [(row["source"], row["genre"]) for row in run.rows] == [
        (row["url"], genre) for row, genre in zip(rows, ("microblog", "article", None), strict=True)
    ]
    assert run.rows[0]["confidence"] == run.rows[0]["probabilities"]["microblog"]
    assert "1 with no genre" in run.stderr
    lines = cli("genre", pages).stdout.splitlines()
    assert lines[1].startswith("https://a.example/news/\\x1b[2J: article (")
    assert "no genre: it is an error message" in lines[2]


def test_a_run_that_can_judge_none_of_many_pages_fails(cli, tmp_path):
    run = cli("genre", write(tmp_path / "pages.jsonl", [{"text": "404 Not Found"}] * 2))
    assert run.status == 2
    assert "none of the 2 pages has a genre" in run.stderr


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import aboutness.cli.genre, aboutness.cli.evaluate_genres", "numpy"),
        ("import aboutness.genre as g; g.GenreModel.load(); g.classify_genres", "scipy"),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, absent):
    script = f"{code}; import sys; print({absent!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b"False"
