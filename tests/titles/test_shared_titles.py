"""A title that several pages have belongs to the one that it fits."""

import pytest
from pages import BICYCLE, GUITAR, SOURDOUGH, SUBJECTS, audit_site, html, rules, site

BREAD = f"{SOURDOUGH} | Craft Notes"


def verdicts(pages):
    return {path: result.verdict for path, result in audit_site(pages).items()}


def test_the_copies_fail_and_the_finding_names_the_owner():
    results = audit_site(site() | {"1.html": html(BREAD, BICYCLE), "2.html": html(BREAD, GUITAR)})
    assert [result.verdict for result in results.values()] == ["passed", "failed", "failed", "passed", "passed"]
    assert (rules(results["0.html"]), results["0.html"].duplicate_group) == ([], results["1.html"].duplicate_group)
    assert results["1.html"].findings[0].rule == "copied-title"
    assert results["1.html"].findings[0].message.startswith("the title belongs to 0.html")


@pytest.mark.parametrize("head", ["", "<link rel=canonical href=bread.html>", "<link rel=prev href=bread.html>"])
def test_a_copied_head_or_heading_is_no_excuse(head):
    copy = html(BREAD, head=head, body=f"<h1>{SOURDOUGH}</h1><p>{SUBJECTS[BICYCLE]}")
    found = verdicts({"sourdough.html": html(BREAD), "bread.html": html(BREAD), "bicycle-puncture.html": copy})
    assert found["sourdough.html"] == "passed" != found["bicycle-puncture.html"]


@pytest.mark.parametrize("home", [True, False])
def test_one_title_on_a_whole_site_fails_on_all_but_the_home_page(home):
    pages = {f"{number}.html": html("The Saturday Workshop", subject) for number, subject in enumerate(SUBJECTS)}
    pages |= {"": html("The Saturday Workshop", body="<p>We meet weekly to make and mend things.")} if home else {}
    assert verdicts(pages) == {path: "failed" if path else "passed" for path in pages}


def test_pages_that_a_title_fits_alike_are_warned():
    results = audit_site({"a": html(SOURDOUGH), "b": html(SOURDOUGH.upper()), "c": html(BICYCLE, BICYCLE)})
    assert [result.duplicate_group for result in results.values()] == [1, 1, None]
    assert [(finding.severity, finding.message) for finding in results["a"].findings] == [
        ("warning", "b has the same title")
    ]


def test_versions_and_lists_of_one_kind_may_share_a_title():
    older = html(BREAD, body=f"<h1>{SOURDOUGH}</h1><p>Give the starter rye flour weekly, and keep it cold.")
    pages = {"v2/starter.html": html(BREAD), "v1/starter.html": older}
    for number, subject in enumerate(SUBJECTS, 1):
        pages[f"archives/2024/0{number}/"] = html("Archives | Craft Notes", body=f"<h2><a href=/a>{subject}</a></h2>")
    assert set(verdicts(pages).values()) == {"passed"}


def test_two_sections_may_each_have_a_page_that_the_title_fits():
    def pages(title):
        texts = {
            "loom/options.html": "These options set the loom's width and tension.",
            "kiln/7.html": "The kiln has three options for firing: slow, medium and fast.",
        }
        return site() | {path: html(title, body=f"<h1>Options</h1><p>{text}") for path, text in texts.items()}

    for title in "Options", "Options | Craft Notes":
        assert set(verdicts(pages(title)).values()) == {"passed"}


ALTERNATES = "<link rel=alternate hreflang=en-gb href=/a><link rel=alternate hreflang=en-us href=/b>"


@pytest.mark.parametrize(
    ("head", "other"),
    [
        ("", html(SOURDOUGH, head="<link rel=canonical href=a>")),
        ("", html(SOURDOUGH, head="<meta name=robots content='noindex, follow'>")),
        ("", html(SOURDOUGH, head="<meta http-equiv=refresh content='0; url=a'>")),
        (
            "<link rel=canonical href='https://example.org/a'>",
            html(SOURDOUGH, head="<link rel=canonical href='https://elsewhere.example/b'>"),
        ),
        ("", html(SOURDOUGH, lang="fr", body="<p>Nourrissez le levain chaque jour.</p>")),
        (ALTERNATES, html(SOURDOUGH, head=ALTERNATES)),
    ],
    ids=["canonical", "noindex", "redirect", "other site", "translation", "hreflang"],
)
def test_a_declared_copy_is_no_duplicate(head, other):
    results = audit_site({"a": html(SOURDOUGH, head=head), "b": other})
    assert [result.duplicate_group for result in results.values()] == [None, None]


@pytest.mark.parametrize(
    "paths",
    [
        ("list", "list?page=2", "list?page=3"),
        ("list/", "list/page/2/", "list/page/3/"),
        ("list.html", "list-2.html", "list-3.html"),
    ],
)
def test_a_series_is_advised_once(paths):
    results = audit_site(dict.fromkeys(paths, html(SOURDOUGH)))
    assert list(map(rules, results.values())) == [[], ["unnumbered-series"], []]


def test_rel_next_alone_makes_no_series():
    pages = {name: html(SOURDOUGH, head=f"<link rel=next href={after}>") for name, after in ("ab", "bc", "cd")}
    assert list(map(rules, audit_site(pages).values())) == [["duplicate-title"]] * 3


@pytest.mark.parametrize(
    ("stem", "entry"), [("posts/index", "<h2>{}</h2>"), ("crafts", "<h2><a href=/{0}>{0}</a></h2>")]
)
def test_the_numbered_pages_of_a_list_share_its_title(stem, entry):
    def page(start):
        names = [f"{name} {start}" for name in list(SUBJECTS)[start : start + 3]]
        entries = (f"{entry.format(name)}<p>{SUBJECTS[name[:-2]][start * 9 :]}" for name in names)
        return html("Posts | Craft Notes", body=f"<h1>Posts</h1>{''.join(entries)}")

    lists = {f"{stem}.html": page(0), f"{stem}-2.html": page(1), f"{stem}-3.html": page(2)}
    results = audit_site(site() | lists)
    assert not [path for path in lists if results[path].verdict == "failed"]
    assert "unnumbered-series" in rules(results[f"{stem}-2.html"])


def test_the_letters_of_an_index_share_its_title():
    def page(letter, name):
        return html("All recipes | Craft Notes", body=f"<h3>- {letter} -</h3><p>{SUBJECTS[name]}")

    names = ("recipes.html", "recipes_b.html", "recipes_c.html")
    index = {path: page(letter, name) for path, letter, name in zip(names, "abc", SUBJECTS, strict=False)}
    results = audit_site(site() | index)
    assert not [path for path in index if "copied-title" in rules(results[path])]


def test_a_title_from_the_home_page_is_not_said_to_belong_to_a_page_that_happens_to_fit_it():
    title = "The Saturday Workshop | Sourdough, socks and more"
    pages = {f"{number}.html": html(title, subject) for number, subject in enumerate(SUBJECTS)}
    pages |= {"": html(title, body="<p>We meet weekly to make and mend things."), "sourdough.html": pages.pop("0.html")}
    results = audit_site(pages)
    assert results.pop("").verdict == "passed"
    assert not [path for path, result in results.items() if "sourdough.html" in result.findings[0].message]


@pytest.mark.parametrize(("folders", "groups"), [(("", ""), 1), (("fr/", "fr/"), 1), (("fr/", "en/"), 0)])
def test_only_a_folder_or_a_declaration_parts_duplicates_by_language(folders, groups):
    texts = ("Nourrissez le levain chaque jour avec de la farine et de l'eau.", SUBJECTS[BICYCLE])
    pages = {
        f"{folder}{number}.html": html("Long description", body=f"<p>{text}", lang="")
        for number, (folder, text) in enumerate(zip(folders, texts, strict=True))
    }
    results = audit_site(pages).values()
    assert [result.language for result in results] == ["fr", "en"]
    assert len({result.duplicate_group for result in results} - {None}) == groups


@pytest.mark.parametrize(("path", "lang"), [("b.html", ""), ("it/b.html", "en")])
def test_a_missing_declaration_or_a_folder_like_a_language_hides_no_duplicate(path, lang):
    results = audit_site({"a.html": html("Notes", SOURDOUGH), path: html("Notes", BICYCLE, lang=lang)})
    assert [result.duplicate_group for result in results.values()] == [1, 1]
