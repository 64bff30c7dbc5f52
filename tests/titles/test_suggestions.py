import pytest
from pages import BICYCLE, SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site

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


@pytest.mark.parametrize(
    "heading",
    [
        "Sourdough workshops in the village hall on Monday 12, Tuesday 13 and Wednesday 14 May",
        "Sourdough workshops and bread tastings in the village hall, season 2015 – 2016",
        "Feeding a sourdough starter in a cold winter kitchen: signs, causes and cures",
    ],
)
def test_a_long_heading_is_offered_whole_with_the_sites_name(heading):
    page = html("Untitled", body=f"<h1>{heading}</h1><p>{SUBJECTS[SOURDOUGH]}")
    assert audit_site(site() | {"0.html": page})["0.html"].suggestion == f"{heading} | Craft Notes"


@pytest.mark.parametrize(
    "subject",
    [
        "Feeding a sourdough starter with flour and water – Friday 12 September",
        "Feeding a sourdough starter on Monday 12, Tuesday 13 and Wednesday 14",
        "Feeding a sourdough starter with flour in the season 2015 – 2016",
    ],
)
def test_a_long_title_is_never_cut(subject):
    page = html(f"{subject} | Craft Notes", body=f"<h1>{subject}</h1><p>{SUBJECTS[SOURDOUGH]}")
    result = audit_site(site() | {"0.html": page})["0.html"]
    assert (result.verdict, "long-title" in rules(result), result.suggestion) == ("passed", True, None)


def test_a_shorter_heading_must_keep_what_the_address_names():
    page = html(f"{SOURDOUGH} every day with equal weights of flour and water | Craft Notes")
    others = {path: markup for path, markup in site().items() if path != "0.html"}
    results = [audit_site(others | {path: page})[path] for path in ("a.html", "flour-and-water.html")]
    assert [result.suggestion for result in results] == [WANTED, None]


def test_the_headline_comes_before_a_menus_word_for_the_page():
    menu = "<nav><a href='starter.html'>Starter</a></nav>"
    pages = {path: markup + menu for path, markup in site().items() if path != "0.html"}
    assert audit_site(pages | {"starter.html": html("Untitled")})["starter.html"].suggestion == WANTED


@pytest.mark.parametrize(
    "top",
    [
        "<h1>CraftNotes</h1>",
        "<h1>S T A R T E R S</h1>",
        "<h1>Wait for it... and then feed it</h1>",
        "<h1>Feeding the “mother</h1>",
        "<p><a href=a>Recipes</a> <a href=b>Courses</a> <a href=c>Shop</a></p>",
    ],
)
def test_a_logo_a_menu_or_a_broken_line_is_not_offered(top):
    page = html("Untitled", body=f"{top}<p>{SUBJECTS[SOURDOUGH]}")
    assert audit_site(site() | {"0.html": page})["0.html"].suggestion is None


def test_a_list_is_not_named_after_an_entry_or_a_link_that_turns_its_pages():
    entries = "".join(
        f"<h2><a href='/{n}.html'>{name}</a></h2><p>{text}" for n, (name, text) in enumerate(SUBJECTS.items())
    )
    first = html("Journal | Craft Notes", body=f"<h1>Journal</h1>{entries}<a href='/journal/page/2/'>Older entries</a>")
    pages = site() | {"journal/": first, "journal/page/2/": html("Untitled", body=f"<h1>Journal</h1>{entries}")}
    assert audit_site(pages)["journal/page/2/"].suggestion == "Journal (2) | Craft Notes"


def test_the_name_of_a_section_gives_way_before_the_sites():
    ending = " | Handbook of the workshop and the kitchen | Craft Notes"
    pages = {name: html(f"{name}{ending}", body=f"<h1>{name}</h1><p>{text}") for name, text in SUBJECTS.items()}
    suggestion = audit_site(pages)[SOURDOUGH].suggestion
    assert suggestion == WANTED
    assert fits(suggestion)


def test_a_title_that_is_only_to_be_reviewed_is_not_cut_short():
    title = "Feeding a sourdough starter in 2023: what to do each morning | Craft Notes"
    result = audit_site(site() | {"2024/a.html": html(title)})["2024/a.html"]
    assert (result.verdict, "long-title" in rules(result), result.suggestion) == ("cantTell", True, None)


def manual(pattern, folder=""):
    return {
        f"{folder}{number}.html": html(pattern.format(name), body=f"<h2>{name}</h2><p>{text}")
        for number, (name, text) in enumerate(SUBJECTS.items())
        if name != SOURDOUGH
    }


@pytest.mark.parametrize("pattern", ["{} guide", "Craft Notes » {}", "Craft Notes. {}", "{}", "Crafts: {} | Notes"])
@pytest.mark.parametrize("title", [None, "Untitled"])
def test_the_template_is_that_of_the_pages_beside_it(pattern, title):
    page = html(title, body=f"<h2>{SOURDOUGH}</h2><p>{SUBJECTS[SOURDOUGH]}")
    pages = manual(pattern, "manual/") | manual("{} - The blog", "blog/") | {"manual/starter.html": page}
    assert audit_site(pages)["manual/starter.html"].suggestion == pattern.format(SOURDOUGH)


def test_another_sections_number_is_not_borrowed():
    page = html("Untitled", body=f"<h2>{SOURDOUGH}</h2><p>{SUBJECTS[SOURDOUGH]}")
    pages = manual("Module 1 - {}", "course/one/") | manual("Other - {}", "about/") | {"course/starter.html": page}
    assert "1" not in audit_site(pages)["course/starter.html"].suggestion


@pytest.mark.parametrize(
    ("language", "heading", "subject"),
    [
        ("en", f"3.1. {SOURDOUGH} ¶", SOURDOUGH),
        ("en", f"» {SOURDOUGH}:", SOURDOUGH),
        ("de", "1. Mannschaft", "1. Mannschaft"),
    ],
)
def test_a_heading_loses_its_outline_number_and_its_marks(language, heading, subject):
    text = SUBJECTS[SOURDOUGH] if language == "en" else "Die Mannschaft spielt am Sonntag hinter der Schule."
    assert audit(html(None, body=f"<h1>{heading}</h1><p>{text}", lang=language)).suggestion == subject


def test_where_no_page_has_a_title_the_logo_is_still_passed_over():
    pages = {name: html(None, body=f"<h1>Craft Notes</h1><h2>{name}</h2><p>{text}") for name, text in SUBJECTS.items()}
    assert {name: result.suggestion for name, result in audit_site(pages).items()} == {name: name for name in SUBJECTS}


@pytest.mark.parametrize(
    ("title", "heading", "wanted"),
    [
        ("Sourdough days 2025 | Craft Notes", "Sourdough days 2026", "Sourdough days 2026 | Craft Notes"),
        ("Sourdough days 2024/25 | Craft Notes", "Sourdough days 2026/27", "Sourdough days 2026/27 | Craft Notes"),
    ],
)
def test_a_wrong_number_is_brought_up_to_date(title, heading, wanted):
    page = html(title, body=f"<h1>{heading}</h1><p>{SUBJECTS[SOURDOUGH]}")
    assert audit_site(site() | {"0.html": page})["0.html"].suggestion == wanted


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


def test_a_heading_in_lower_case_gets_a_capital_unless_it_may_be_a_command():
    spanish = html(None, body="<h1>preguntas frecuentes</h1><p>El taller abre de lunes a viernes.", lang="es")
    english = html(None, body="<h1>make install</h1><p>This command copies the program to its place.")
    assert [audit(page).suggestion for page in (spanish, english)] == ["Preguntas frecuentes", "make install"]


def test_a_title_copied_from_its_section_keeps_the_sections_name():
    section = html("Baking | Craft Notes", body="<h1>Baking</h1><p>Our baking pages cover bread, cakes and pies.")
    pages = site() | {"0.html": html("Flour | Craft Notes", body="<h1>Flour</h1><p>Flour keeps for a year.")}
    pages |= {"baking/": section, "baking/starter.html": html("Baking | Craft Notes")}
    assert audit_site(pages)["baking/starter.html"].suggestion == f"{SOURDOUGH} - Baking | Craft Notes"
