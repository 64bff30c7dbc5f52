import random

import numpy as np
import pytest
from genre_pages import WORDS, records, write
from scipy import sparse
from sklearn.feature_selection import mutual_info_classif
from spacy_pipelines import english, pipelines  # noqa: F401

from aboutness import AboutnessError, Workers
from aboutness.genre import GenreGrid, evaluate_genres
from aboutness.genre.evaluation.records import CLASSIFIERS, Separability, TrialSetting
from aboutness.genre.evaluation.trials import information_gain


def evaluate(tmp_path, rows, **grid):
    return evaluate_genres(write(tmp_path / "pages.jsonl", rows), GenreGrid(**grid), workers=Workers(1))


def test_every_classifier_learns_labels_that_the_words_give_away(tmp_path):
    found = evaluate(tmp_path, records(15), texts=("main",), vocabularies=(30,), selections=("gain",), folds=3)
    assert [setting.classifier for setting in found.trials] == list(CLASSIFIERS)
    # A comparison misleads if any classifier in it gets under nine in ten of so easy a task.
    assert min(score.accuracy for score in found.trials.values()) >= 0.9
    assert found.confusion == {label: {label: 15} for label in WORDS}
    assert [(pair.accuracy, pair.majority, pair.improvement) for pair in found.pairs] == [(1, 0.5, 1)] * 3


def test_no_site_is_on_both_sides_of_a_split(tmp_path):
    """Each site's label is arbitrary, so only a classifier that has seen the site can know it."""
    dice = random.Random(0)
    rows = [
        {"url": f"https://{part}.site{site}.co.uk/", "text": f"welcome to brand{site}", "genre": label}
        for site, label in enumerate(dice.choices("ab", k=40))
        for part in ("www", "shop", "blog")
    ]
    found = evaluate(tmp_path, rows, classifiers=("linear-svm",), texts=("main", "html"))
    assert found.sites == 40
    # Chance gives a half, and a site on both sides would promise the user a perfect score.
    assert max(score.accuracy for score in (found.score, *found.trials.values(), *found.pairs)) < 0.75
    assert found.notes == ("These pages have no 'html' form to compare.",)


def test_forms_and_selections_see_different_words(tmp_path):
    marks = {"a": ("<nav>apple</nav>", "red"), "b": ("<nav>pear</nav>", "red"), "c": ("<nav>pear</nav>", "blue")}
    rows = [
        {"html": f"<body class={style}>{menu}<p>alpha beta gamma", "genre": label}
        for label, (menu, style) in marks.items()
        for _ in range(10)
    ]
    trials = evaluate(tmp_path, rows, classifiers=("logistic",), vocabularies=(3, 100)).trials

    def accuracy(text, size=100, selection="frequency"):
        return trials[TrialSetting(text, size, selection, "logistic")].accuracy

    assert [accuracy(text) for text in ("main", "visible", "html")] == pytest.approx([1 / 3, 2 / 3, 1])
    assert (accuracy("html", 3), accuracy("html", 3, "gain")) == pytest.approx((1 / 3, 1))


def test_information_gain_is_mutual_information():
    dice = np.random.default_rng(0)
    counts, gold = dice.poisson(0.7, (50, 8)), dice.integers(0, 3, 50)
    expected = mutual_info_classif(counts > 0, gold, discrete_features=True)
    assert information_gain(sparse.csr_matrix(counts), gold) == pytest.approx(expected)


def test_improvement_is_the_thesis_s():
    assert Separability("article", "dialogues", 0.9605, 0.9407).improvement == pytest.approx(0.3339, abs=1e-4)


@pytest.mark.parametrize(
    ("rows", "grid", "message"),
    [
        (records(1), {}, "from one site"),
        (records()[::3], {}, "at least two genres"),
        ([records()[0], records()[4]], {}, "too few sites"),
        (records(), {"folds": 1}, "at least 2 folds"),
        (records(), {"vocabularies": (0,)}, "at least one word"),
        (records(), {"texts": ("raw",)}, "'raw' is not one of html"),
    ],
)
def test_an_impossible_evaluation_says_why(tmp_path, rows, grid, message):
    with pytest.raises(AboutnessError, match=message):
        evaluate(tmp_path, rows, **grid)


def test_the_command_prints_its_tables(cli, tmp_path):
    pages = write(tmp_path / "pages.jsonl", records())
    run = cli("evaluate", "genres", pages, "--classifier", "tree", "--text", "main", "--workers", 1)
    rows = [line.split() for line in run.stdout.splitlines()]
    assert run.stdout.startswith("24 pages of 8 sites, in 5 folds")
    assert ["2", "obituary", "0", "8", "0"] in rows
    assert ["2", "obituary", "100%", "-", "100%"] in rows
    assert ["text", "words", "selection", "tree"] in rows


@pytest.mark.usefixtures("english")
def test_a_parser_adds_entities_to_the_features(cli, tmp_path):
    """The two labels have the same shape, and differ only in what the names are names of."""
    names = {"places": ("Berlin", "Madrid", "Moscow", "London"), "people": ("Robert", "George", "Joseph", "Edward")}
    sentence = "The weather was fine and they were glad, because they went to see {} after the long winter was over. "
    rows = [{"text": sentence.format(name) * 3, "genre": label} for label in names for name in names[label] * 2]
    options = ("--classifier", "logistic", "--text", "features", "--format", "json", "--folds", 4, "--workers", 1)
    command = ("evaluate", "genres", write(tmp_path / "pages.jsonl", rows), *options)
    assert cli(*command).rows[0]["trials"][0]["accuracy"] == 0.5
    # Parsing is slow, so it must lift a guess to four in five or better.
    assert cli(*command, "--parse", "en").rows[0]["trials"][0]["accuracy"] > 0.8


def test_a_label_from_one_site_is_named_as_the_cause_of_its_score(tmp_path):
    rows = [row | {"url": "https://deaths.example/"} if row["genre"] == "obituary" else row for row in records()]
    found = evaluate(tmp_path, rows, classifiers=("logistic",), texts=("main",))
    assert found.confusion["obituary"]["obituary"] == 0
    assert [note.rpartition(": ")[2] for note in found.notes] == ["obituary."]


def test_sites_on_one_hosting_service_are_told_apart(tmp_path):
    rows = [row | {"url": f"https://owner{n % 4}.github.io/{n}"} for n, row in enumerate(records())]
    grid = GenreGrid(classifiers=("naive-bayes",), texts=("main",))
    assert evaluate_genres(write(tmp_path / "pages.jsonl", rows), grid).sites == 4
