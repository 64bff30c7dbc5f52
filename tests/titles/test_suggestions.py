import pytest
from pages import BICYCLE, SOURDOUGH, SUBJECTS, audit, audit_site, html, site

from aboutness import AboutnessError
from aboutness.titles.rules.width import fits, pixel_width

WANTED = f"{SOURDOUGH} | Craft Notes"


@pytest.mark.parametrize(
    "title",
    [
        None,
        "Untitled",
        "Craft Notes",
        "Council tax bands | Craft Notes",
        "Everything that you need to know to feed a sourdough starter on flour each day | Craft Notes",
    ],
)
def test_a_replacement_is_in_the_sites_template(title):
    assert audit_site(site() | {"0.html": html(title)})["0.html"].suggestion == WANTED


def test_a_heading_that_every_page_has_is_passed_over():
    def page(title, subject):
        return html(title, body=f"<h1>Notes from the workshop</h1><h2>{subject}</h2><p>{SUBJECTS[subject]}")

    pages = {subject: page(f"{subject} | Craft Notes", subject) for subject in SUBJECTS}
    assert audit_site(pages | {SOURDOUGH: page("Untitled", SOURDOUGH)})[SOURDOUGH].suggestion == WANTED


def test_no_title_is_offered_twice_or_when_it_is_taken():
    results = audit_site(site() | {"a": html("Untitled"), "b": html("Untitled")})
    titles = [result.title for result in results.values() if result.title != "Untitled"]
    titles += [result.suggestion for result in results.values() if result.suggestion]
    assert len(titles) == len(set(titles))


def test_duplicates_get_their_own_headings():
    def page(subject):
        return html("Weekend guide", body=f"<h1>{subject}</h1><p>A weekend guide. {SUBJECTS[subject]}")

    results = audit_site({"a": page(SOURDOUGH), "b": page(BICYCLE)})
    assert [result.suggestion for result in results.values()] == [SOURDOUGH, BICYCLE]


def test_a_long_heading_is_cut_where_a_phrase_ends():
    heading = "Feeding a sourdough starter in a cold winter kitchen, with notes on flour"
    suggestion = audit(html(None, body=f"<h1>{heading}</h1><p>{SUBJECTS[SOURDOUGH]}")).suggestion
    assert fits(suggestion)
    assert heading.startswith(f"{suggestion},")


def test_nothing_is_offered_from_a_page_that_says_nothing():
    assert audit(html(None, body="<p>Thank you.</p>")).suggestion is None


def test_a_draft_is_judged_in_place_of_the_title():
    result = audit(html("Untitled"), draft=SOURDOUGH)
    assert (result.title, result.verdict) == (SOURDOUGH, "passed")
    with pytest.raises(AboutnessError, match="one page"):
        audit_site(site(), draft=SOURDOUGH)


def test_widths_are_arials():
    # In Arial, i is 0.222 of an em and W is 0.944. An ideograph is a whole em.
    assert [pixel_width(text * 10) for text in "iW梅"] == [44, 189, 200]


@pytest.mark.parametrize("title", ["A sourdough <b>starter’s</b> feeding", "A sourdough starterâ€™s feeding"])
def test_a_garbled_title_is_offered_back_mended(title):
    assert audit(html(title)).suggestion == "A sourdough starter’s feeding"


@pytest.mark.parametrize(
    "title",
    ["Feeding a sourdough strater | Craft Notes", f"{SOURDOUGH} | Craft Notess", f"{SOURDOUGH} | Craft Notes |"],
    ids=["a word", "the site's name", "a stray separator"],
)
def test_a_misspelt_or_untidy_title_is_offered_back_mended(title):
    assert audit_site(site() | {"0.html": html(title)})["0.html"].suggestion == WANTED
