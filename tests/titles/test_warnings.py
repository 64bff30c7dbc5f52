"""A warning is given only where an owner would act on it."""

import pytest
from pages import BICYCLE, SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site

LONG = "Feeding a sourdough starter every day with equal weights of flour and of water"


def entry(title, heading, text):
    return html(title, body=f"<h1>{heading}</h1><p>{text}")


@pytest.mark.parametrize(
    ("page", "warned"),
    [
        (entry("ABORT", "ABORT", "ABORT rolls back the transaction. Use ABORT to discard its updates."), False),
        (entry("ABS", "The ABS function", "ABS gives the absolute value of a number. ABS never gives less."), False),
        (entry("Gradient", "Gradient", "A gradient blends two colours. Choose the gradient's angle here."), False),
        (entry("Gradient", "Editing a gradient", "A gradient blends two colours. Choose the gradient's angle."), True),
    ],
)
def test_a_page_that_is_named_by_one_word_is_not_too_short(page, warned):
    assert rules(audit(page)) == ["short-title"] * warned


def test_one_word_is_too_short_where_the_other_titles_name_the_site():
    page = entry("Gradient", "Gradient", "A gradient blends two colours. Choose the gradient's angle here.")
    assert rules(audit_site(site() | {"gradient.html": page})["gradient.html"]) == ["short-title"]


def test_a_home_page_may_bear_a_short_name():
    home = entry("Craftly", "Notes on crafts", "Craftly gathers notes on crafts. Craftly is written by its readers.")
    assert rules(audit_site(site("{} | Craftly") | {"": home})[""]) == []


def test_a_page_that_no_search_result_shows_is_never_too_long():
    assert rules(audit(html(LONG))) == ["long-title"]
    assert rules(audit(html(LONG, head="<meta name=robots content=noindex>"))) == []


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("Starter types: dry starter and wet starter", "Starter types: dry starter and wet starter"),
        ("starter.feed and starter.rest for a sourdough starter", SOURDOUGH),
    ],
)
def test_a_heading_or_a_name_in_code_repeats_no_keyword(title, heading):
    assert "repeated-keywords" not in rules(audit(entry(title, heading, SUBJECTS[SOURDOUGH])))


def test_a_title_that_must_be_written_again_gets_no_advice_on_its_form():
    assert rules(audit(html("Tax bands, tax rates and tax forms | Town | Town"))) == ["unrelated-title"]


@pytest.mark.parametrize(
    ("folders", "warned"),
    [
        (["v1.2/", "v1.3/", "latest/"], False),
        (["en-US/", "de-DE/"], False),
        (["", "dev/"], False),
        (["", "old/"], True),
    ],
)
def test_the_versions_of_a_page_are_no_duplicates(folders, warned):
    results = audit_site({f"{folder}tyres.html": html(BICYCLE, BICYCLE) for folder in folders}).values()
    assert [(rules(one), bool(one.duplicate_group)) for one in results] == [
        (["duplicate-title"] * warned, warned)
    ] * len(folders)
