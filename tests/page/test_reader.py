import shutil

import pytest
from hypothesis import given, strategies as st
from pages import SOURDOUGH, SUBJECTS, html

from aboutness.page import MAX_PAGE_BYTES, Document, Heading, Link, ObstacleKind, read_page

TITLES = {
    "<title>\n Rye\t bread&nbsp;rolls </title>": "Rye bread\xa0rolls",
    "<title>Salt &amp; rye &#151; &reg 1999 &amp;amp;</title>": "Salt & rye — ® 1999 &amp;",
    "<title>Rye <i>bread</i></title>": "Rye <i>bread</i>",
    "<title></title><title>Rye</title>": "",
    "<title>Rye</title><title>Oats</title>": "Rye",
    "<p>Text</p><title>Rye</title>": "Rye",
    "<svg><title>Icon</title></svg><title>Rye</title>": "Rye",
    "<!--<title>A</title>--><script>'<title>B</title>'</script><title>C</title>": "C",
    "<template><title>A</title></template><title>B</title>": "B",
    "<noscript><title>A</title></noscript><title>B</title>": "B",
    "<title>Rye</head><body>Text": "Rye</head><body>Text",
}


def read(markup, **fields):
    return read_page(Document("page.html", html=markup, **fields))


@pytest.mark.parametrize(("markup", "title"), TITLES.items())
def test_the_title_is_the_first_html_title_as_written(markup, title):
    assert read(f"<!doctype html>{markup}").title == title


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_chromium_shows_the_same_titles():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        tab = browser.new_page()
        for markup, title in TITLES.items():
            tab.set_content(f"<!doctype html>{markup}")
            assert tab.evaluate("document.title") == title


@pytest.mark.parametrize(
    ("declaration", "codec", "title"),
    [
        ('<meta charset="iso-8859-1">', "cp1252", "Œufs à 3 €"),
        ('<meta http-equiv="content-type" content="text/html; charset=windows-1251">', "cp1251", "Ржаной хлеб"),
        ('<meta charset="Shift_JIS">', "cp932", "パンの作り方②"),
        ('<meta charset="gb2312">', "gbk", "面包的做法"),
        ("", "utf-16", "Pâte feuilletée"),
        ("", "utf-8", "Pâte feuilletée"),
        ("", "cp1252", "Pâte feuilletée à l’ancienne, préparée la veille"),
        (f"<!--{' ' * 2000}--><meta charset=koi8-r>", "koi8-r", "Ржаной хлеб"),
    ],
)
def test_bytes_are_decoded_as_browsers_do(declaration, codec, title):
    assert read(f"<!doctype html>{declaration}<title>{title}</title><p>{title}".encode(codec)).title == title


def test_the_http_charset_outranks_the_page_unless_it_is_unknown():
    markup = "<meta charset=koi8-r><title>Хлеб</title>"
    assert read(markup.encode("cp1251"), charset="windows-1251").title == "Хлеб"
    assert read(markup.encode("koi8-r"), charset="no-such-thing").title == "Хлеб"


def test_main_text_leaves_out_menus_scripts_and_the_title():
    body = "<nav><a href='/a'>Menu</a></nav><h1>Rye<br>bread ¶</h1><p>Bake it.</p><title>T</title><script>x</script>"
    page = read(html(None, body=body + "<footer>Small print</footer>"))
    assert page.text == "Rye\nbread ¶\nBake it."
    assert page.visible_text == f"{page.text}\nMenu\nSmall print"
    assert page.headings == (Heading(1, "Rye bread"),)
    assert list(page.links()) == [Link("/a", "Menu")]


@pytest.mark.parametrize("markup", ["<a href=/>Rye<br>bread</a>", "<span><div>Rye</div><div>bread</div></span>"])
def test_a_break_deep_in_a_heading_parts_its_words(markup):
    assert read(html("T", body=f"<h1>{markup}</h1>")).headings == (Heading(1, "Rye bread"),)


def test_an_article_is_told_from_the_links_around_it():
    links = "".join(f"<li><a href='/{number}'>Another story</a>" for number in range(30))
    page = read(html("T", body=f"<ul>{links}</ul><div>{f'<p>{SUBJECTS[SOURDOUGH]}</p>' * 6}</div>"))
    assert page.text.splitlines() == [SUBJECTS[SOURDOUGH]] * 6


def test_paragraphs_in_a_layout_table_keep_their_lines():
    assert read(html("T", body="<table><tr><td><p>One</p><p>Two</p><td>Three</table>")).text == "One\nTwo\nThree"


def test_addresses_are_resolved_against_the_base():
    head = (
        "<base href='/docs/'><link rel=canonical href='a#top'><link rel=next href=b><meta name=ROBOTS content=NoIndex>"
    )
    page = read(html("T", head=head), url="https://example.org/x/y")
    assert (page.canonical, page.next, page.noindex) == (
        "https://example.org/docs/a",
        "https://example.org/docs/b",
        True,
    )


@pytest.mark.parametrize(("declared", "language"), [("fr-CA", "en"), ("", "en"), ("en-GB", "en")])
def test_clear_text_outranks_the_declared_language(declared, language):
    assert read(html("T", lang=declared)).language == language


def test_a_shell_is_read_from_noscript_when_all_its_text_is_there():
    page = read(
        html("T", body=f"<script src=app.js></script><noscript>{f'<p>{SUBJECTS[SOURDOUGH]}</p>' * 20}</noscript>")
    )
    assert page.obstacle is None
    assert page.text.startswith("Feed a sourdough")


def test_markdown_gives_headings_and_text_without_addresses():
    page = read_page(Document("x", text="# Rye\n* [Home](/)\n\nSee [the oven](https://example.org) if a <b> & c"))
    assert page.headings == (Heading(1, "Rye"),)
    assert page.text == "Rye\nSee the oven if a <b> & c"


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "empty"), (b"%PDF-1.7 <title>x</title>", "binary"), (b" " * (MAX_PAGE_BYTES + 1), "32 MiB")],
    ids=["empty", "binary", "huge"],
)
def test_what_is_no_page_is_refused_with_a_reason(content, reason):
    obstacle = read(content).obstacle
    assert obstacle.kind is ObstacleKind.UNREADABLE
    assert reason in obstacle.reason


@pytest.mark.parametrize("tag", ["<div>", "<b>", "<table><td>", "<nav>", "<h2><span>"])
def test_deep_nesting_keeps_its_text(tag):
    assert "bottom" in read(html("T", body=tag * 50_000 + "bottom")).visible_text


@given(st.binary(max_size=300) | st.text(max_size=300))
def test_any_content_ends_as_text_or_an_obstacle(content):
    page = read(content)
    assert page.text or page.obstacle


def test_markup_is_told_in_plain_values_with_the_content_before_the_menus():
    html = """<!doctype html><title>Pears</title><nav><a href="/">Home</a></nav>
    <script type="application/ld+json">{"@type": "Recipe", broken</script>
    <p itemtype="https://schema.org/Person"><a href="/pears">Ripe <b>pears</b></a> <a name="end">End</a>"""
    markup = read_page(Document("pears.html", html=html)).markup
    assert list(markup.attributes("a", "href")) == ["/pears", "", "/"]
    assert list(markup.attributes("a[href]", "href", menus=False)) == ["/pears"]
    assert list(markup.texts("a[href]")) == ["Ripe pears", "Home"]
    assert markup.tag_counts(100)["a"] == 2
    assert list(markup.declared_types(100)) == ["Recipe", "https://schema.org/Person"]
