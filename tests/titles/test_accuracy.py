"""Guards the audit as a whole, at the level that a site's owner needs."""

from html import escape
from pathlib import Path
from statistics import fmean

import pytest

from aboutness import analyse
from benchmarks.reworded import LANGUAGES, audited


def sites():
    for block in (Path(__file__).parent / "data" / "sites.txt").read_text(encoding="utf-8").split("\n= ")[1:]:
        (language, name), *pages = ([cell.strip() for cell in line.split(";")] for line in block.strip().splitlines())
        yield language, name, pages


@pytest.fixture(scope="module")
def results(tmp_path_factory):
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
        by_path = {result.path: result for result in analyse(folder)}
        for label, path, *_ in pages:
            found[label].append(by_path[path])
    return found


def share(results, *verdicts):
    return fmean(result.verdict in verdicts for result in results)


def test_no_fair_title_fails_and_few_need_review(results):
    assert [result.title for result in results["fair"] if result.verdict == "failed"] == []
    # Nobody reads a list for review that holds more than a tenth of a sound site.
    assert share(results["fair"], "passed") >= 0.9


def test_no_wrong_title_passes_and_most_fail(results):
    assert [result.title for result in results["wrong"] if result.verdict == "passed"] == []
    # Only a failure stops a build, and a check that lets more than one fault in five through is not worth running.
    assert share(results["wrong"], "failed") >= 0.8


@pytest.fixture(scope="module")
def reworded():
    """Fair titles that share no content word with their pages, and their wrong twins."""
    return {language: {kind: audited(language, kind) for kind in ("fair", "wrong")} for language in LANGUAGES}


# An author must be free to use synonyms: nine times in ten, and in no language less than four times in five.
@pytest.mark.parametrize(("languages", "level"), [(LANGUAGES, 0.9), (["en"], 0.8), (["fr"], 0.8)])
def test_a_fair_title_in_other_words_beats_its_twin_and_does_not_fail(reworded, languages, level):
    fair, wrong = ([one for language in languages for one in reworded[language][kind]] for kind in ("fair", "wrong"))
    assert fmean(ours.score > theirs.score for ours, theirs in zip(fair, wrong, strict=True)) >= level
    assert share(fair, "passed", "cantTell") >= level


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_wrong_twin_comes_to_someones_notice(reworded, language):
    # Nobody looks at a title that passed, so at most one wrong title in twenty may.
    assert share(reworded[language]["wrong"], "passed") <= 0.05


def test_in_english_most_such_titles_are_settled(reworded):
    # Sending every title to review would meet the levels above, and save the user no reading.
    assert share(reworded["en"]["fair"], "passed") >= 0.5
    assert share(reworded["en"]["wrong"], "failed") >= 0.5
