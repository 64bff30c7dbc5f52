import pytest
from pages import BICYCLE, GUITAR, SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site, write

from aboutness import analyse

WRONG_WORDS = ["Council", "Tax", "Mortgage", "Passport", "Dentist", "Tennis", "Railway", "Museum", "Airport", "Jury"]


def template_of(result):
    return [result.title[mark.start : mark.end] for mark in result.marks if mark.support == "template"]


@pytest.mark.parametrize(
    ("pattern", "template"),
    [
        ("{} | Craft Notes", [" | Craft Notes"]),
        ("Craft Notes: {}", ["Craft Notes: "]),
        ("2024/05/01 > Issue 12 > {}", ["2024/05/01 > Issue 12 > "]),
        ("Guides » {} — Craft Notes", ["Guides » ", " — Craft Notes"]),
        ("{}｜手仕事の記録", ["｜手仕事の記録"]),
    ],
)
def test_other_pages_show_the_template(pattern, template):
    for result in audit_site(site(pattern)).values():
        assert (result.verdict, template_of(result)) == ("passed", template)


def test_a_page_alone_keeps_all_its_title_unless_it_names_its_site():
    title = f"{SOURDOUGH} - Craft Notes"
    assert template_of(audit(html(title))) == []
    assert template_of(audit(html(title), "https://craft-notes.example/a")) == [" - Craft Notes"]


def test_other_pages_show_that_a_title_is_only_the_site_name(tmp_path):
    pages = site() | {name: html("Craft Notes") for name in ("index.html", "bread/index.html", "bread/rye.html")}
    failed = {result.path for result in analyse(write(tmp_path, pages)) if "site-name-only" in rules(result)}
    assert failed == {"bread/index.html", "bread/rye.html"}


def test_a_folder_may_hold_several_sites(tmp_path):
    pages = {}
    for name in ("Craft Notes", "Weekend Projects", "Handy Hints"):
        pages |= {
            f"{name}/{path}": markup for path, markup in (site("{} - " + name) | {"index.html": html(name)}).items()
        }
    for result in analyse(write(tmp_path, pages)):
        assert (result.verdict, rules(result)) == ("passed", [])
        assert template_of(result)[0].endswith(result.path.partition("/")[0])


def test_links_from_other_pages_support_a_title():
    def score_when_called(label):
        page = html("Midweek routine | Craft Notes", body=f"<p>{SUBJECTS[SOURDOUGH]}</p>" * 8)
        linking = html(f"{GUITAR} | Craft Notes", body=f"<p>{SUBJECTS[GUITAR]} <a href='0.html'>{label}</a>")
        return audit_site(site() | {"0.html": page, "2.html": linking})["0.html"].score

    assert score_when_called("Midweek routine") > score_when_called(SOURDOUGH) + 20


def test_pages_that_share_a_title_are_warned():
    results = audit_site({"a": html(SOURDOUGH), "b": html(SOURDOUGH.upper()), "c": html(BICYCLE, BICYCLE)})
    assert [result.duplicate_group for result in results.values()] == [1, 1, None]
    assert [(finding.severity, finding.message) for finding in results["a"].findings] == [
        ("warning", "b has the same title")
    ]


@pytest.mark.parametrize(
    "other",
    [
        html(SOURDOUGH, head="<link rel=canonical href=a>"),
        html(SOURDOUGH, head="<meta name=robots content='noindex, follow'>"),
        html(SOURDOUGH, head="<meta http-equiv=refresh content='0; url=a'>"),
        html(SOURDOUGH, head="<link rel=canonical href='https://elsewhere.example/b'>"),
        html(SOURDOUGH, lang="fr", body="<p>Nourrissez le levain chaque jour.</p>"),
    ],
    ids=["canonical", "noindex", "redirect", "other site", "translation"],
)
def test_a_declared_copy_is_no_duplicate(other):
    assert all(result.duplicate_group is None for result in audit_site({"a": html(SOURDOUGH), "b": other}).values())


@pytest.mark.parametrize(
    "pages",
    [
        {name: html(SOURDOUGH, head=f"<link rel=next href={after}>") for name, after in ("ab", "bc", "cd")},
        dict.fromkeys(("list", "list?page=2", "list?page=3"), html(SOURDOUGH)),
        dict.fromkeys(("list/", "list/page/2/", "list/page/3/"), html(SOURDOUGH)),
    ],
)
def test_a_series_is_advised_once(pages):
    assert list(map(rules, audit_site(pages).values())) == [[], ["unnumbered-series"], []]


def test_a_middling_score_fails_only_where_wrong_titles_are_common():
    def doubtful_among(wrong_titles):
        subjects = list(SUBJECTS) * 60
        titles = [f"{first} {second}" for first in WRONG_WORDS for second in WRONG_WORDS if first != second]
        titles = titles[:wrong_titles] + subjects[wrong_titles:]
        pages = {f"{number}.html": html(*pair) for number, pair in enumerate(zip(titles, subjects, strict=True))}
        doubtful = html("Quince picking season", body="<p>Medlars will be ready to pick from late October on.")
        return audit_site(pages | {"doubtful.html": doubtful})["doubtful.html"]

    assert [doubtful_among(count).verdict for count in (0, 90)] == ["cantTell", "failed"]


def test_a_menu_does_not_vouch_for_a_copied_title():
    body = f"<nav><a href=b.html>{BICYCLE}</a></nav><h1>{SOURDOUGH}</h1><p>{SUBJECTS[SOURDOUGH]}"
    [finding] = audit(html(BICYCLE, body=body)).findings
    assert finding.rule == "unrelated-title"
    assert "which the page's main text never mentions" in finding.message


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("<h1>Où nous trouver</h1><p>Téléphone : 01 00 00 00 00. Courriel : mairie@example.org", "passed"),
        (None, "failed"),
    ],
)
def test_a_customary_name_fits_only_that_kind_of_page(body, verdict):
    assert audit(html("Nous contacter", body=body, lang="fr")).verdict == verdict
