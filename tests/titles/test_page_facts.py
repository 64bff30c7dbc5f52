"""What a result tells of its page, beside the verdict."""

import pytest
from pages import BICYCLE, SOURDOUGH, SUBJECTS, audit, html, site, write

from aboutness import analyse


@pytest.mark.parametrize("title", [SOURDOUGH, "Untitled", "", None])
def test_a_page_gives_its_heading_and_first_sentence_whatever_its_title(title):
    above = "<p>Home » Baking at home with children » Breads and other loaves.</p><p>3 May 2024</p>"
    result = audit(html(title, body=f"<h1>{SOURDOUGH}</h1>{above}<p>{SUBJECTS[SOURDOUGH]}"))
    assert result.heading == SOURDOUGH
    assert result.first_sentence == "Feed a sourdough starter every day with equal weights of flour and water."


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "The bakery was opened by Mr. Rye and J. Spelt in 1921. It still stands.",
            "The bakery was opened by Mr. Rye and J. Spelt in 1921.",
        ),
        (
            "天然酵母は毎日、同じ重さの小麦粉と水で育てます。六時間で倍になります。",
            "天然酵母は毎日、同じ重さの小麦粉と水で育てます。",
        ),
        (
            "Knead the dough well and leave some time for it. Then bake.",
            "Knead the dough well and leave some time for it.",
        ),
        ("Rye<p>Spelt<p>Rye<p>Wheat<p>© 2020 The Old Bakery, Ltd. All rights reserved.", "Rye · Spelt · Wheat"),
        ("We have baked in this village for a hundred years.<h1>Flours</h1><p>Rye<p>Spelt", "Rye · Spelt"),
        ("flour " * 100, "flour " * 32 + "flour…"),
    ],
)
def test_the_first_sentence_ends_where_a_reader_would_end_it(text, first):
    assert audit(html("Bread", body=f"<p>{text}")).first_sentence == first


def test_stop_words_of_any_language_are_no_evidence():
    body = "<h1>Le levain</h1><p>Nourrissez le levain chaque jour avec de la farine et de l'eau, puis attendez."
    result = audit(html("The taxes of the très grand canton", body=body, lang="fr"))
    shown = {result.title[start:end] for start, end, _ in result.marks}
    assert {"taxes", "canton"} <= shown and shown.isdisjoint({"The", "of", "the", "très"})
    assert "“The”" not in result.findings[0].message


@pytest.mark.parametrize(
    ("markup", "marks"),
    [
        (html(SOURDOUGH), ["C", "C"]),
        (html(BICYCLE), ["C", "NC"]),
        (html(""), ["C", "NC"]),
        (html(None), ["NC", "NA"]),
        (html("Harbour at dusk", body="<img src=a.jpg>"), ["C", "undecided"]),
        ("<li><a href=a.html>Bread</a></li>", ["NA", "NA"]),
        ("", ["undecided", "undecided"]),
    ],
)
def test_each_rgaa_criterion_has_its_mark(markup, marks):
    assert audit(markup).rgaa == dict(zip(["8.5", "8.6"], marks, strict=True))


@pytest.mark.parametrize(
    ("head", "canonical", "indexability"),
    [
        ("", None, "indexable"),
        ("<meta name=robots content=noindex>", None, "noindex"),
        ("<link rel=canonical href=a.html>", "notes/a.html", "indexable"),
        ("<link rel=canonical href=../0.html>", "0.html", "canonicalised"),
        ("<link rel=canonical href=https://example.org/docs/notes/a>", "https://example.org/docs/notes/a", "indexable"),
        ("<link rel=canonical href=https://example.org/>", "https://example.org/", "canonicalised"),
    ],
)
def test_a_file_is_indexable_unless_it_says_otherwise(tmp_path, head, canonical, indexability):
    *_, result = analyse(write(tmp_path, site() | {"notes/a.html": html(BICYCLE, BICYCLE, head=head)}))
    assert (result.path, result.canonical, result.indexability) == ("notes/a.html", canonical, indexability)


@pytest.mark.parametrize("sign", ["¶", "§", "\uf0c1", " #"])
def test_a_permalink_sign_is_no_part_of_the_heading_and_hides_no_banner(sign):
    banner = "<p>This manual is for the version in development, which differs from the release.</p>"
    result = audit(html(BICYCLE, body=f"{banner}<h1>{BICYCLE}<a href=#top>{sign}</a></h1><p>{SUBJECTS[BICYCLE]}"))
    assert result.heading == BICYCLE
    assert result.first_sentence.startswith("To mend a puncture")
