"""What is a fair title depends on what the page is for."""

import pytest
from pages import BICYCLE, GUITAR, SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site

SITE_NAME = '<meta property="og:site_name" content="Craft Notes">'
HEADER = "<header><a href='/'>Craft Notes</a><p>Small jobs, done well</p></header>"
POSTS = "".join(
    f"<article><h2><a href='/{number}.html'>{subject}</a></h2><p>{text}</p></article>"
    for number, (subject, text) in enumerate(SUBJECTS.items())
)


def listing(title, heading=""):
    return html(title, body=f"{HEADER}<main>{heading and f'<h1>{heading}</h1>'}{POSTS}</main>")


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("", "Craft Notes"),
        ("", "Craft Notes – Small jobs, done well"),
        ("", "Craft Notes | A blog for weekends"),
        ("", "Home | Craft Notes"),
        ("index.php", "Craft Notes"),
        ("en/", "Craft Notes"),
        ("page/2/", "Craft Notes – Page 2 – Small jobs, done well"),
        ("?page=3", "Page 3 | Craft Notes"),
        ("archives/", "Archives | Craft Notes"),
        ("archives/2024/page/2/", "Archive | Craft Notes"),
    ],
)
def test_a_home_page_or_a_list_need_not_be_named_by_its_text(path, title):
    result = audit_site(site() | {path: listing(title)})[path]
    assert (result.verdict, rules(result)) == ("passed", [])


@pytest.mark.parametrize("path", ["bread/", "hr/", "it/index.html", "tag/bread/", "indexing.html"])
def test_no_other_page_may_go_by_the_site_name(path):
    assert rules(audit_site(site() | {path: html("Craft Notes")})[path]) == ["site-name-only"]


@pytest.mark.parametrize("title", ["Craft Notes", "Home | Craft Notes"])
@pytest.mark.parametrize(
    ("path", "verdict"), [("", "passed"), ("en-gb/index.html", "passed"), ("fr/", "failed"), ("bread/", "failed")]
)
def test_a_page_alone_is_a_home_page_by_its_address(title, path, verdict):
    assert audit(html(title, head=SITE_NAME), f"https://example.org/{path}").verdict == verdict


def test_an_old_home_page_may_keep_the_title_of_the_new_one():
    old = html("Saturday makers", body="<h1>News</h1><p>The hall is closed until the roof has been mended.")
    results = audit_site(site() | {"": listing("Saturday makers"), "index2019.html": old})
    assert not {"site-name-only", "copied-title"} & set(rules(results["index2019.html"]))


def test_a_bare_list_may_go_by_its_heading():
    body = "<h1>Autumn jottings</h1><ul><li>Drying beans<li>Lifting dahlias</ul>"
    assert audit(html("Autumn jottings", body=body)).verdict == "passed"


def test_a_home_page_can_still_have_a_wrong_title():
    assert audit_site(site() | {"": listing("Cheap flights to Lisbon and Porto")})[""].verdict != "passed"


def test_a_folder_with_a_name_of_its_own_has_its_own_home_page():
    club = {f"club/{path}": markup for path, markup in site("{} | Saturday Club").items()}
    results = audit_site(site() | club | {"club/": listing("Saturday Club")})
    assert results["club/"].verdict == "passed"


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("<h1>Où nous trouver</h1><p>Téléphone : 01 00 00 00 00. Courriel : mairie@example.org", "passed"),
        ("<h1>Tailler un poirier</h1><p>Taillez le poirier en hiver, quand la sève est au repos.", "failed"),
    ],
)
def test_a_customary_name_fits_only_that_kind_of_page(body, verdict):
    assert audit(html("Nous contacter", body=body, lang="fr")).verdict == verdict


def test_a_page_that_holds_the_whole_site_may_go_by_its_name():
    chapters = "".join(f"<h1>{subject}</h1>" + f"<p>{text}</p>" * 15 for subject, text in SUBJECTS.items())
    assert "site-name-only" not in rules(
        audit_site(site() | {"all.html": html("Craft Notes", body=chapters)})["all.html"]
    )


@pytest.mark.parametrize("body", ["<h1>404</h1><p>Page not found.", "<p>Please verify that you are human.</p>"])
@pytest.mark.parametrize(("title", "rule"), [(None, "missing-title"), ("", "empty-title")])
def test_an_error_page_or_a_wall_needs_a_title_too(body, title, rule):
    assert rules(audit(html(title, body=body))) == [rule]


def test_a_heading_that_equals_the_title_proves_nothing():
    page = html(f"{BICYCLE} | Craft Notes", body=f"<h1>{BICYCLE}</h1><p>{SUBJECTS[GUITAR]}")
    assert (
        audit_site({"bread.html": site()["0.html"], "guitar-tuning.html": page})["guitar-tuning.html"].verdict
        != "passed"
    )


@pytest.mark.parametrize(
    ("title", "heading", "text"),
    [
        ("NLP basics", "Getting started", "Natural language processing begins with the basics: words and sentences."),
        (
            "Sharing docs",
            "Share with your team",
            "Documents are shared by link. Anyone with it can read the documents.",
        ),
        ("Automobile repair", "Mend your car", "We repair any car in a day. Bring the car early, and ask for a quote."),
        (SOURDOUGH, "It's alive!", SUBJECTS[SOURDOUGH]),
    ],
    ids=["acronym", "clipped", "synonym", "playful heading"],
)
def test_a_title_in_other_words_does_not_fail(title, heading, text):
    assert audit(html(title, body=f"<h1>{heading}</h1><p>{text}")).verdict != "failed"
