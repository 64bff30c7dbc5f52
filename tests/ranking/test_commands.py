import argparse
from dataclasses import replace

import pytest
from ranking_pages import CROPS, counted, html, orchard_page, write_orchard

from aboutness.cli.method_options import add_method, method_from
from aboutness.errors import AboutnessError
from aboutness.titles.method import PAPER, Method, Metric, Ranker, Reduction, Step
from aboutness.titles.ranking.scoring import assess


def method(*arguments):
    parser = argparse.ArgumentParser()
    add_method(parser)
    return method_from(parser.parse_args(arguments))


def test_options_make_a_method():
    assert method() is None
    assert method("--method", "paper") == Method(Ranker.NAIVE_BAYES, Metric.AVERAGE_PRECISION)
    assert method("--method", "paper", "--reduction", "porter") == replace(PAPER, reduction=Reduction.PORTER)
    assert method("--beta", "0.5") == Method(metric=Metric.F_BETA, beta=0.5)
    assert method("--without", "links,places", "--without", "context").steps == {
        *(Step.COMPOUNDS, Step.SYNONYMS, Step.HYPERNYMS, Step.MEMBERS)
    }


@pytest.mark.parametrize("arguments", ["--method learned --ranker tf-idf", "--metric ndcg --beta 2"])
def test_options_that_would_be_ignored_are_refused(arguments):
    with pytest.raises(AboutnessError):
        method(*arguments.split())


def test_the_life_of_a_profile(cli, tmp_path):
    write_orchard(tmp_path / "site")
    assert cli("train", "site").stdout.startswith("site: 24 pages of ")
    assert "en 24, best ranked by " in cli("profiles").stdout
    shown = cli("keywords", "../site/quince-pruning.html", "--top", "2", "--ranker", "tf-idf", cwd=tmp_path / "site")
    assert [line.split()[-1] for line in shown.stdout.splitlines()] == ["site", "quince", "pruning"]
    assert cli("profiles", "remove", "site", "other").status == 2
    assert cli("profiles", "remove", "site").status == 0
    assert cli("profiles", "list").stdout == ""


@pytest.mark.parametrize("options", [(), ("--method", "paper")])
def test_training_then_analysing_one_page(cli, tmp_path, options):
    write_orchard(tmp_path / "site")
    (tmp_path / "fair.html").write_text(orchard_page("fig", "pruning"), encoding="utf-8")
    (tmp_path / "wrong.html").write_text(orchard_page("fig", "pruning", title="Mortgage rates"), encoding="utf-8")
    cli("train", "site")
    (fair,), (wrong,) = (
        cli("analyse", f"{name}.html", "--format", "jsonl", *options).rows for name in ("fair", "wrong")
    )
    assert (fair["verdict"], fair["profile"]) == ("passed", "site")
    assert wrong["verdict"] == "failed"


NAMED_OFTEN = "Fenwick Orchard presses cider. Fenwick Orchard ferments the cider in oak. Visit Fenwick Orchard."


@pytest.mark.parametrize("name", ["paper", "ranked"])
@pytest.mark.parametrize(
    "naming",
    [{"head": '<meta property="og:site_name" content="Fenwick Orchard">'}, {"menu": '<a href="/">Fenwick Orchard</a>'}],
)
def test_the_sites_name_neither_supports_a_title_nor_is_a_key_term(cli, tmp_path, name, naming):
    for file, subject in (("fair", "Cider"), ("wrong", "Mortgage rates")):
        page = html(f"{subject} | Fenwick Orchard", NAMED_OFTEN, **naming)
        (tmp_path / f"{file}.html").write_text(page, encoding="utf-8")
    fair, wrong = cli("analyse", "fair.html", "wrong.html", "--method", name, "--format", "jsonl").rows
    assert (fair["score"], wrong["score"], wrong["verdict"]) == (100, 0, "failed")
    assert {"fenwick", "orchard"}.isdisjoint(fair["key_terms"] + wrong["key_terms"])


def test_a_profile_sets_the_sites_name_aside_where_the_title_lacks_it(cli, tmp_path):
    write_orchard(tmp_path / "site")
    (tmp_path / "cider.html").write_text(html("Cider", NAMED_OFTEN), encoding="utf-8")
    cli("train", "site")
    (row,) = cli("analyse", "cider.html", "--method", "paper", "--profile", "site", "--format", "jsonl").rows
    assert row["score"] == 100
    assert {"fenwick", "orchard"}.isdisjoint(row["key_terms"])


def test_a_title_that_only_names_the_site_scores_nothing():
    found = assess(counted("Fenwick Orchard", NAMED_OFTEN), PAPER, own_title="")
    assert (found.score, found.key_terms[0]) == (0, "cider")


def test_a_synonym_in_the_sites_name_still_supports_the_subject():
    page = counted("Automobiles | Car Corner", "The car is a fast car, and a cheap automobile.")
    assert assess(page, PAPER, own_title="Automobiles").score == 100


def test_keywords_give_every_page_a_line(cli, tmp_path):
    (tmp_path / "a.html").write_text(html("News", "Bill Gates spoke. Bill Gates left."), encoding="utf-8")
    (tmp_path / "b.html").write_text("", encoding="utf-8")
    (tmp_path / "firms.csv").write_text("Bill Gates,Microsoft\n", encoding="utf-8")
    first, second = cli("keywords", "a.html", "b.html", "--format", "jsonl", "--concepts", "firms.csv").rows
    assert {keyword["term"]: keyword["uses"] for keyword in first["keywords"]}["microsoft"] == 2
    assert (second["keywords"], bool(second["reason"])) == ([], True)
    assert cli("keywords", "b.html").status == 2


def test_the_experiment_shows_what_each_step_adds(cli, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    for n, crop in enumerate((*CROPS, "fig", "plum", "pear", "apple")):
        (site / f"{n}.html").write_text(html(f"{crop}s | Farm", f"We sell the {crop} here."), encoding="utf-8")
    rows = cli("evaluate", "titles", "site", "--format", "jsonl").rows
    found = {row["step"]: row for row in rows if row["ranker"] == "tf-idf"}
    assert len(rows) == 3 * len(found)
    assert found["+ stop list"]["average_precision"] == 0
    assert (found["or Porter stems"]["average_precision"], found["or Porter stems"]["subject_f1"]) == (0.5, 1)
    assert "or Porter stems" in cli("evaluate", "titles", "site", "--sample", "2").stdout
    assert "needs 10 usable pages" in cli("evaluate", "titles", "site/0.html").stderr
