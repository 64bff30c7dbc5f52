import pytest
from hypothesis import given, strategies as st
from pages import SUBJECTS, audit, audit_site, html

from aboutness import analyse
from aboutness.language.words import words
from aboutness.page import Document

# A language, a page, a fair title and a wrong one.
SHORT_PAGES = [
    (
        "en",
        "Walnuts are ready to gather from the middle of September.",
        "Walnut gathering time",
        "Mushroom gathering time",
    ),
    (
        "fr",
        "Les marées sont plus fortes à la pleine lune et aux équinoxes.",
        "Les fortes marées",
        "Le prix des loyers",
    ),
    (
        "de",
        "Igel halten ihren Winterschlaf von November bis März unter Laubhaufen.",
        "Igel im Winter",
        "Steuern sparen",
    ),
    (
        "es",
        "Los volcanes de la isla entraron en erupción por última vez en 1971.",
        "Volcanes de la isla",
        "Clases de piano",
    ),
    ("ru", "Маяк на мысе построили в 1880 году, и он до сих пор светит кораблям.", "История маяка", "Рецепт борща"),
    ("zh", "熊猫主要以竹子为食，每天要花十多个小时进食。", "熊猫吃什么", "地铁票价调整"),
    ("ja", "灯台は岬の先に建てられ、今も夜の船を導いています。", "岬の灯台", "住民税の計算方法"),
]


@pytest.mark.parametrize(("language", "text", "fair", "wrong"), SHORT_PAGES, ids=[row[0] for row in SHORT_PAGES])
def test_one_sentence_is_enough_in_each_language(language, text, fair, wrong):
    results = [audit(html(title, body=f"<p>{text}", lang=language)) for title in (fair, wrong)]
    assert [(result.language, result.verdict == "passed") for result in results] == [
        (language, True),
        (language, False),
    ]
    # Far enough apart that a user's own --threshold can stand between them.
    assert results[1].score < results[0].score - 30


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize("frame", ["{}", "{} | Fenwick Orchard", "Harbour Lights - {}"])
def test_an_unrelated_title_fails_on_a_short_page_with_no_headline(subject, frame):
    pages = {
        f"{n}.html": html(frame.format(one), one, heading=False) for n, one in enumerate(SUBJECTS) if one != subject
    }
    fair, wrong = (
        audit_site(pages | {"page.html": html(frame.format(title), subject, heading=False)})["page.html"]
        for title in (subject, "Mortgage rates")
    )
    assert (fair.verdict, wrong.verdict) == ("passed", "failed")


@pytest.mark.parametrize("subject", SUBJECTS)
def test_alone_such_a_page_fails_unless_its_title_has_a_part_that_may_be_the_subject(subject):
    bare, named = (audit(html(f"Mortgage rates{end}", subject, heading=False)) for end in ("", " | Fenwick Orchard"))
    assert bare.verdict == "failed"
    assert named.verdict in ("failed", "cantTell")


AWKWARD = st.text(st.characters() | st.sampled_from(" |-:_\n«»。梅の½İß\xad\u0301"), max_size=80)


@given(title=AWKWARD, heading=AWKWARD, text=AWKWARD)
def test_any_title_and_text_get_a_result(title, heading, text):
    [result] = analyse(Document("page", title=title, text=f"# {heading}\n{text}"))
    assert result.score is None or 0 <= result.score <= 100
    assert (result.verdict == "passed") <= (result.score is not None)
    assert all(0 <= mark.start < mark.end <= len(result.title) for mark in result.marks)


ADDRESS = st.lists(st.sampled_from(["http://", "//", "[", "]", "a.org", "/", "?", "#", ":x", "%", "é", "index.html"]))
PIECES = [
    "<title>",
    "</title>",
    "<h1>",
    "</h1>",
    "<nav>",
    "<main>",
    "<p>",
    " | ",
    ": ",
    "© ",
    "Home",
    "rye",
    "梅の",
    "\n",
]
PIECES += ["<a href='{}'>", "</a>", "<base href='{}'>", "<link rel=canonical href='{}'>", "<link rel=next href='{}'>"]


@given(
    st.lists(st.tuples(ADDRESS.map("".join), st.lists(st.sampled_from(PIECES)).map("".join)), min_size=1, max_size=4)
)
def test_any_markup_at_any_address_gets_a_result(pages):
    documents = [Document(url, url=url, html=f"<html><title>{markup}".replace("{}", url)) for url, markup in pages]
    assert [result.source for result in analyse(documents)] == [url for url, _ in pages]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_title_that_its_heading_repeats_passes_only_if_the_text_agrees(subject):
    other = next(one for one in SUBJECTS if one != subject)
    fair, wrong = (audit(html(title, body=f"<h1>{title}</h1><p>{SUBJECTS[subject]}")) for title in (subject, other))
    assert fair.verdict == "passed"
    assert wrong.score < 90 < fair.score


def test_a_chinese_character_does_not_change_how_korean_words_are_cut():
    assert words("5월 iphone을 故") == ["5월", "iphone을", "故"]
