"""A page's verdict does not hang on how it was read, or on other pages' faults."""

import json
from datetime import UTC, datetime
from urllib.parse import quote

import pytest
from hypothesis import given, settings, strategies as st
from loopback import serve
from pages import BICYCLE, GUITAR, SOURDOUGH, SUBJECTS, audit_site, html, rules, site, write

from aboutness import Document, Inputs, Settings, analyse, analyse_project
from aboutness.sources.formats.warc_writer import warc_record

ROUTINE = html("Midweek routine | Craft Notes", body=f"<p>{SUBJECTS[SOURDOUGH]}</p>" * 8)
ACCENTED = "guides/été.html"


def linked_site(prefix):
    """Only the links to it speak for one page's title."""
    pages = site() | {
        ACCENTED: ROUTINE,
        "guides/index.html": html("Craft Notes"),
        "3.html": html(f"{GUITAR} | Craft Notes"),
    }
    labels = dict.fromkeys(pages, "Read on") | {ACCENTED: "Midweek routine"}
    links = "".join(f"<li><a href='{prefix}{quote(path)}'>{label}</a>" for path, label in labels.items())
    return pages | {"index.html": html("Craft Notes", body=f"<h1>Craft Notes</h1><ul>{links}</ul>")}


def outcomes(inputs):
    found = analyse(inputs)
    return {(one.path.strip("/").removesuffix("index.html").strip("/")): (one.verdict, one.score) for one in found}


def test_a_folder_a_list_a_crawl_and_an_archive_agree(tmp_path):
    pages = linked_site("/")
    expected = outcomes(write(tmp_path / "site", pages))
    assert {verdict for verdict, _ in expected.values()} == {"passed", "failed"}
    with serve({f"/{quote(path)}": markup for path, markup in pages.items()} | {"/": pages["index.html"]}) as server:
        urls = {f"{server.url}/{quote(path)}": markup for path, markup in reversed(pages.items())}
        (tmp_path / "list.txt").write_text("\n".join(urls))
        assert outcomes(tmp_path / "list.txt") == expected
        assert outcomes(Inputs((f"{server.url}/",), crawl=True)) == expected
    urls = {url.replace(server.url, "https://craftnotes.example"): markup for url, markup in urls.items()}
    records = (warc_record(Document(url, url, html=page.encode()), datetime.now(UTC)) for url, page in urls.items())
    (tmp_path / "site.warc.gz").write_bytes(b"".join(records))
    assert outcomes(tmp_path / "site.warc.gz") == expected
    (tmp_path / "site.jsonl").write_text(
        "\n".join(json.dumps({"url": url, "html": page}) for url, page in urls.items())
    )
    assert outcomes(tmp_path / "site.jsonl") == expected


@pytest.mark.parametrize("prefix", ["/", "/project/", "https://craftnotes.example/", "https://ada.example/project/"])
def test_links_count_in_a_folder_however_they_are_written(tmp_path, prefix):
    relative = outcomes(write(tmp_path / "relative", linked_site("")))[ACCENTED]
    unlinked = outcomes(write(tmp_path / "unlinked", linked_site("missing-")))[ACCENTED]
    assert outcomes(write(tmp_path / "other", linked_site(prefix)))[ACCENTED] == relative
    assert relative[1] > unlinked[1]


def test_two_folders_are_two_sites_unless_something_makes_them_one(tmp_path):
    def shared(head="", **options):
        folders = [
            write(
                tmp_path / name, {"bread.html": html(SOURDOUGH, head=head.format(name)), "b.html": html(name, BICYCLE)}
            )
            for name in ("one", "two")
        ]
        results = analyse_project(folders, Settings(**options))
        return ["duplicate-title" in rules(result) for result in results if result.title == SOURDOUGH]

    assert shared() == [False, False]
    assert shared(root=tmp_path) == [True, True]
    assert shared("<link rel=canonical href='https://example.org/{}/bread.html'>") == [True, True]


WRONG_TITLES = st.sampled_from(["Council tax bands", "Untitled", "Craft Notes", *SUBJECTS])


@settings(max_examples=25)
@given(st.lists(st.tuples(WRONG_TITLES, st.sampled_from(list(SUBJECTS))), max_size=30), st.randoms())
def test_other_pages_faults_and_their_order_fail_no_fair_page(faults, random):
    fair = site()
    wrong = {
        f"new/{number}x.html": html(f"{title} | Craft Notes", subject)
        for number, (title, subject) in enumerate(faults)
        if title != subject
    }
    pages = list((fair | wrong).items())
    results, shuffled = audit_site(dict(pages)), audit_site(dict(random.sample(pages, len(pages))))
    assert [results[path].verdict for path in fair] == ["passed"] * len(fair)
    assert all(
        (one.score, one.findings) == (shuffled[path].score, shuffled[path].findings) for path, one in results.items()
    )
