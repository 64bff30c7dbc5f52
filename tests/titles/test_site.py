import pytest
from pages import BICYCLE, GUITAR, SOURDOUGH, SUBJECTS, audit, audit_site, html, rules, site, write

from aboutness import Document, Workers, analyse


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


def test_a_menu_does_not_vouch_for_a_copied_title():
    body = f"<nav><a href=b.html>{BICYCLE}</a></nav><h1>{SOURDOUGH}</h1><p>{SUBJECTS[SOURDOUGH]}"
    [finding] = audit(html(BICYCLE, body=body)).findings
    assert finding.rule == "unrelated-title"
    assert "which the page's main text never mentions" in finding.message


def test_workers_that_share_out_a_large_sites_links_find_the_same_ones():
    def page(number):
        body = f'<p>Notes on lot {number}.</p><a href="../{number // 2}/">Lot {number // 2}</a>'
        return Document(f"{number}", f"https://example.org/{number}/", html=html(f"Lot {number}", body=body))

    pages = list(map(page, range(2100)))
    alone, shared = (list(analyse(pages, count_links=True, workers=Workers(count))) for count in (1, 2))
    assert shared == alone
    assert [result.inbound_links for result in shared] == [1, *[2] * 1049, *[0] * 1050]
