"""Guards the audit as a whole, at the level that a site's owner needs."""

from html import escape
from pathlib import Path

import pytest

from aboutness import analyse


def sites():
    for block in (Path(__file__).parent / "data" / "sites.txt").read_text(encoding="utf-8").split("\n= ")[1:]:
        (language, name), *pages = ([cell.strip() for cell in line.split(";")] for line in block.strip().splitlines())
        yield language, name, pages


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    found = {"fair": [], "wrong": []}
    for language, name, pages in sites():
        folder = tmp_path_factory.mktemp("site")
        for _, path, title, heading, text in pages:
            marks, _, words = heading.partition(" ")
            top = f"<h{len(marks)}>{escape(words)}</h{len(marks)}>" if heading else ""
            body = f"<header><a href='/'>{name}</a></header><main>{top}<p>{escape(text)}</main>"
            (folder / path).parent.mkdir(exist_ok=True)
            markup = f"<!doctype html><html lang={language}><meta charset=utf-8><title>{escape(title)}</title>{body}"
            (folder / path).write_text(markup, encoding="utf-8")
        results = {result.path: result for result in analyse(folder)}
        for label, path, *_ in pages:
            found[label].append((results[path].verdict, results[path].title))
    return found


def test_no_fair_title_fails_and_few_need_review(verdicts):
    assert [title for verdict, title in verdicts["fair"] if verdict == "failed"] == []
    assert sum(verdict == "passed" for verdict, _ in verdicts["fair"]) >= 0.85 * len(verdicts["fair"])


def test_no_wrong_title_passes_and_most_fail(verdicts):
    assert [title for verdict, title in verdicts["wrong"] if verdict == "passed"] == []
    assert sum(verdict == "failed" for verdict, _ in verdicts["wrong"]) >= 0.8 * len(verdicts["wrong"])
