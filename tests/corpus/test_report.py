"""The corpus report, in a real browser."""

import pypdfium2
import pytest

from aboutness import Corpus

MIRROR = "https://mirror.example.net/wiki/Tardigrade"


def names(page):
    return page.locator("#list > :visible .name").all_text_contents()


def test_a_summary_leads_to_its_evidence(corpus, cli, show_report):
    assert cli("corpus", "report", corpus).status == 0
    first, page = next(iter(Corpus(corpus))), show_report(corpus)
    assert "17 in all" in page.inner_text(".figures")
    assert "Copy of the summary" in page.inner_text(".panels")
    page.click("summary >> text=Tardigrade")
    page.click(".summary sup a:text-is('2')")
    assert page.inner_text(":target blockquote") == first.sources[1].evidence
    page.click(".summary .score")
    assert first.sentences[0].passages[0].text in page.inner_text(":target")
    assert page.evaluate("[...document.querySelectorAll('a[href^=\"#\"]')].every(a => document.querySelector(a.hash))")


def test_topics_are_sorted_and_filtered(corpus, show_report):
    entries, page = list(Corpus(corpus)), show_report(corpus)
    page.click(".heads >> text=Topic")
    assert names(page) == sorted(entry.title for entry in entries)
    page.keyboard.press("Enter")
    assert names(page) == sorted((entry.title for entry in entries), reverse=True)
    page.click(".heads >> text=Sources by genre")
    assert names(page) == [entry.title for entry in sorted(entries, key=lambda entry: -len(entry.sources))]

    page.get_by_label("Search").fill("BÉARS water")
    assert (names(page), page.inner_text("#shown")) == (["Tardigrade"], "Showing 1 of 3")
    page.get_by_label("Search").fill("")
    page.get_by_label("With a source of genre").select_option("dialogues")
    with_genre = {entry.title for entry in entries if any(source.genre == "dialogues" for source in entry.sources)}
    assert set(names(page)) == with_genre and 0 < len(with_genre) < 3
    page.select_option("[name=kind]", "empty")
    assert names(page) == []


def test_dropped_pages_are_listed(corpus, show_report):
    page = show_report(corpus)
    page.click("summary >> text=Tardigrade")
    page.click("#t1 .dropped >> text=Copy of the summary")
    assert page.locator("#t1 .dropped li:visible").all_text_contents() == [MIRROR]


@pytest.mark.parametrize("scripts", [True, False])
def test_it_prints_whole_with_its_charts(corpus, show_report, scripts):
    page = show_report(corpus, java_script_enabled=scripts, color_scheme="dark")
    with pypdfium2.PdfDocument(page.pdf(print_background=False)) as printed:
        text = "".join("".join(sheet.get_textpage().get_text_range().split()) for sheet in printed)
        picture = printed[0].render(rev_byteorder=True).to_numpy().copy()
    for entry in Corpus(corpus):
        assert all("".join(source.evidence.split())[-25:] in text for source in entry.sources)
    assert MIRROR in text
    # The bar of the articles is blue. Its chip in the text is too small to pass for it.
    assert (picture[..., :3] == (0x4A, 0x78, 0xC2)).all(axis=2).sum() > 200
    assert page.locator("details[open]").count() == 0
