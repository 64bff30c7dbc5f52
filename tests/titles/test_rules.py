import pytest
from pages import BICYCLE, SOURDOUGH, SUBJECTS, audit, html, rules

from aboutness import AboutnessError

HAS_TITLE, DESCRIPTIVE = "2779a5", "c4a8a4"
SITE_NAME = '<meta property="og:site_name" content="Craft Notes">'


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        (None, "missing-title"),
        ("", "empty-title"),
        ("&nbsp;\u2003\u200b", "empty-title"),
        ("Untitled Document", "generic-title"),
        ("Untitled-2", "generic-title"),
        ("Home", "generic-title"),
        ("Accueil", "generic-title"),
        ("無題ドキュメント", "generic-title"),
        ("Vite + React", "generic-title"),
        ("index.html", "generic-title"),
        ("- | -", "generic-title"),
        ("Feeding a <em>sourdough</em> starter", "garbled-title"),
        ("{{ page.title }}", "garbled-title"),
        ("Feeding &amp;amp; keeping a sourdough starter", "garbled-title"),
        ("Feeding a bakerâ€™s sourdough starter", "garbled-title"),
        ("Feeding a sourdough starter \ufffd", "garbled-title"),
        ("Council tax bands for rented flats", "unrelated-title"),
        ("Feeding a tortoise", "wrong-subject"),
    ],
)
def test_a_fault_fails_the_page_under_one_rule(title, rule):
    result = audit(html(title))
    assert (result.verdict, rules(result)) == ("failed", [rule])


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        ("Sourdough", "short-title"),
        ("Feeding a sourdough starter every day with equal weights of flour and of water", "long-title"),
        ("FEEDING A SOURDOUGH STARTER WITH FLOUR AND WATER EVERY DAY", "long-title"),
        ("Sourdough starter, feed sourdough, healthy sourdough", "repeated-keywords"),
        (f"{SOURDOUGH}</title><title>Second", "several-titles"),
    ],
)
def test_advice_does_not_fail_the_page(title, rule):
    result = audit(html(title))
    assert (result.verdict, rules(result)) == ("passed", [rule])


@pytest.mark.parametrize("title", [SOURDOUGH, "Sourdough: how to feed a starter", "How to keep a starter healthy"])
def test_a_fair_title_passes_clean(title):
    result = audit(html(title))
    assert (result.verdict, result.findings, result.suggestion) == ("passed", (), None)
    assert result.outcomes == {HAS_TITLE: "passed", DESCRIPTIVE: "passed"}


def test_the_message_shows_the_evidence():
    [finding] = audit(html("Feeding a tortoise")).findings
    assert finding.message == "the title says “tortoise”, which the page never mentions"


def test_an_unclosed_title_is_named_as_such():
    [finding] = audit("<!doctype html><title>Rye bread</head><body><p>Bake it for an hour.").findings
    assert "never closed" in finding.message


def test_a_page_about_markup_may_quote_it():
    body = "<h1>The &lt;br&gt; element</h1><p>The br element breaks a line of text, as in a poem or an address."
    assert audit(html("The &lt;br&gt; element", body=body)).verdict == "passed"


def test_a_stale_head_is_no_evidence():
    head = f'<meta property="og:title" content="{BICYCLE}"><meta name="description" content="{SUBJECTS[BICYCLE]}">'
    assert audit(html(BICYCLE, head=head)).score == audit(html(BICYCLE)).score


@pytest.mark.parametrize(
    ("markup", "url"),
    [
        (html("Craft Notes", head=SITE_NAME), None),
        (html("CraftNotes.org"), "https://www.craftnotes.org/bread"),
        (html("Craft Notes", body=f"<header><a href='/'>Craft Notes</a></header><p>{SUBJECTS[SOURDOUGH]}"), None),
    ],
)
def test_the_site_name_alone_fails(markup, url):
    assert rules(audit(markup, url)) == ["site-name-only"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("Ten to five.", "failed"), ("The Harbour Museum is small. We saw the whole museum and the harbour.", "passed")],
)
def test_the_end_of_a_heading_is_a_fair_title_only_if_the_text_is_about_it(text, verdict):
    assert (
        audit(html("Harbour Museum", body=f"<h1>A rainy morning at the Harbour Museum</h1><p>{text}")).verdict
        == verdict
    )


SHELL = "<div id=root></div><script src=app.js></script>"


@pytest.mark.parametrize(
    ("markup", "verdict", "has_title", "descriptive"),
    [
        (html(None), "failed", "failed", "inapplicable"),
        (html(BICYCLE), "failed", "passed", "failed"),
        (html("Loading", body=SHELL), "cantTell", "passed", "cantTell"),
        (html("", body=SHELL), "failed", "failed", "inapplicable"),
        (html("Harbour at dusk", body="<img src=a.jpg>"), "cantTell", "passed", "cantTell"),
        (html("Untitled", body="<img src=a.jpg>"), "failed", "passed", "failed"),
        (html(None, body="<p>Please verify that you are human.</p>"), "failed", "failed", "inapplicable"),
        (html("Craft Notes", body="<h1>Page not found</h1>"), "cantTell", "passed", "cantTell"),
        (html(None, head="<meta http-equiv=refresh content='0;url=/a'>"), *["inapplicable"] * 3),
        ("<li><a href=a.html>Bread</a></li>", *["inapplicable"] * 3),
        ("<svg xmlns='http://www.w3.org/2000/svg'><title>A dot</title></svg>", *["inapplicable"] * 3),
    ],
)
def test_each_w3c_rule_has_its_own_outcome(markup, verdict, has_title, descriptive):
    result = audit(markup)
    assert (result.verdict, result.outcomes) == (verdict, {HAS_TITLE: has_title, DESCRIPTIVE: descriptive})
    assert result.findings


def test_an_ignored_rule_is_not_reported():
    assert audit(html(BICYCLE), ignore=["unrelated-title"]).findings == ()


def test_an_ignored_rule_does_not_hide_the_next_fault():
    assert rules(audit(html("Mending a <b>bicycle</b> puncture"), ignore=["garbled-title"])) == ["unrelated-title"]


def test_the_threshold_decides_what_fails():
    assert audit(html(BICYCLE), threshold=0).verdict == "cantTell"
    assert audit(html(SOURDOUGH), threshold=100).verdict == "failed"


@pytest.mark.parametrize("options", [{"ignore": ["no-such-rule"]}, {"threshold": 101}, {"threshold": float("nan")}])
def test_a_bad_option_is_named(options):
    with pytest.raises(AboutnessError, match=r"no-such-rule|from 0 to 100"):
        audit(html(SOURDOUGH), **options)
