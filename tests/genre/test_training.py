import json
import random
from pathlib import Path

import numpy as np
import pytest
from genre_pages import WORDS, html, records, text, write
from hypothesis import given, strategies as st

from aboutness import AboutnessError
from aboutness.genre import GenreModel, classify_genres, train_genres
from aboutness.page import Document, read_page
from aboutness.sources import Inputs

STORED = Path(__file__).with_name("model-v1.npz")


def answers(model, form="html"):
    """For an unseen page of each label."""
    make = {"html": html, "text": text}[form]
    return [model.classify(read_page(Document("new", **{form: make(label, 99)}))).genre for label in WORDS]


def test_the_command_trains_a_model_and_uses_it(cli, tmp_path):
    wall = {"url": "https://x.example/", "text": "Access denied", "genre": "recipe"}
    run = cli("genre", write(tmp_path / "pages.jsonl", [*records(), wall]), "--train", "--output", "my.model")
    assert run.status == 0
    assert "learnt from 24 pages" in run.stderr
    assert "Skipped: 1 bot-wall" in run.stderr
    (tmp_path / "new.html").write_text(html("obituary", 99))
    assert cli("genre", "new.html", "--model", "my.model", "--format", "jsonl").rows[0]["genre"] == "obituary"


def test_training_needs_somewhere_to_write(cli, tmp_path):
    run = cli("genre", write(tmp_path / "pages.jsonl", records()), "--train")
    assert run.status == 2
    assert "--output" in run.stderr


@pytest.mark.parametrize(("suffix", "form", "make"), [("html", "html", html), ("txt", "text", text)])
@pytest.mark.parametrize("count", [2, 6])
def test_a_folder_for_each_genre(tmp_path, suffix, form, make, count):
    for label in WORDS:
        folder = tmp_path / label.replace("-", " ").title() / "2024"
        folder.mkdir(parents=True)
        for seed in range(1, count + 1):
            (folder / f"{seed}.{suffix}").write_text(make(label, seed))
    training = train_genres(tmp_path)
    assert training.pages == dict.fromkeys(WORDS, count)
    assert answers(training.model, form) == list(WORDS)
    assert train_genres(Inputs((tmp_path,), exclude=("Recipe/*",))).model.genres == ("match-report", "obituary")


@pytest.mark.parametrize("whole", [True, False])
def test_an_hmds_folder_with_its_pages_or_only_their_addresses(tmp_path, whole):
    topic = tmp_path / "english" / "D01T01"
    for part in ("reference", "metadata", "input"):
        (topic / part).mkdir(parents=True)
    (topic / "reference" / "summary.txt").write_text("A summary.")
    (topic / "metadata" / "nuggets.txt").write_text("1:summary")
    for number in range(1, 13):
        label, genre = (("recipe", "9:education"), ("obituary", "1:article"))[number % 2]
        lines = [f"{number}:https://s{number}.example/{label}/", "summary", genre, "unknown", "unknown"]
        (topic / "metadata" / f"{number}.txt").write_text("\n".join(lines))
        if whole:
            (topic / "input" / f"{number}.html").write_text(html(label, number))
    model = train_genres(tmp_path).model
    assert model.classify(read_page(Document("hit", "https://new.example/recipe/"))).genre == "education"
    assert answers(model)[::2] == (["education", "article"] if whole else [None, None])


def test_spellings_of_a_label_are_one_label(tmp_path):
    spellings = ("Fait divers é", "fait_divers_e\u0301", " ｆａｉｔ-divers-É. ")
    rows = [row | {"genre": spellings[n // 3 % 3]} if n % 3 else row for n, row in enumerate(records(3))]
    assert train_genres(write(tmp_path / "pages.jsonl", rows)).pages == {"recipe": 3, "fait-divers-é": 6}


def test_pages_labelled_junk_teach_what_has_no_genre(tmp_path):
    rows = [row | {"genre": "Junk"} if row["genre"] == "obituary" else row for row in records()]
    model = train_genres(write(tmp_path / "pages.jsonl", rows)).model
    assert model.genres == ("match-report", "recipe")
    assert answers(model) == ["recipe", "match-report", None]


@pytest.mark.parametrize("noise", [0, 0.3])
def test_confidence_follows_the_noise_in_the_labels(tmp_path, noise):
    dice, labels = random.Random(1), ["recipe", "obituary"]
    rows = [{"text": text(labels[n % 2], n), "label": labels[(n + (dice.random() < noise)) % 2]} for n in range(400)]
    model = train_genres(write(tmp_path / "pages.jsonl", rows)).model
    unseen = [Document(str(n), text=text(labels[n % 2], n)) for n in range(400, 500)]
    confidence = np.mean([result.confidence for result in classify_genres(unseen, model=model)])
    right = np.mean([row["label"] == labels[n % 2] for n, row in enumerate(rows)])
    # Users filter by confidence, so it must be the share that is right, to within five points.
    assert confidence == pytest.approx(right, abs=0.05)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a b", "genre": "x"}\n{"text": "a b"}', r"pages.jsonl, line 2: its 'genre' must be one name"),
        ('{"text": "a b", "genre": ["x", "y"]}', "line 1: its 'genre' must be one name"),
        ('{"genre": "x"}', "line 1: it has no 'url', 'html' or 'text'"),
        ("{oops", "line 1: not valid JSON"),
        ("", "no labelled pages in"),
        ('{"text": "a b", "genre": "x"}', "at least two genres"),
        ('{"text": "Access denied", "genre": "x"}', "none of the 1 labelled pages can be used: bot-wall"),
        ("\n".join(json.dumps({"text": "a", "genre": n}) for n in range(201)), "limit of 200 different labels"),
    ],
    ids=range(8),
)
def test_bad_labelled_pages_are_named(tmp_path, content, message):
    (tmp_path / "pages.jsonl").write_text(content)
    with pytest.raises(AboutnessError, match=message):
        train_genres(tmp_path / "pages.jsonl")


def test_a_page_outside_the_genre_folders_is_named(tmp_path):
    (tmp_path / "loose.html").write_text(html("recipe", 1))
    with pytest.raises(AboutnessError, match=r"loose\.html has no label"):
        train_genres(tmp_path)


def test_a_saved_model_answers_as_it_did(tmp_path):
    model = train_genres(write(tmp_path / "pages.jsonl", records())).model
    model.save(tmp_path / "model")
    page = read_page(Document("new", "https://new.example/", html=html("recipe", 50, text("obituary", 50))))
    loaded = GenreModel.load(tmp_path / "model")
    assert loaded.classify(page).probabilities == pytest.approx(model.classify(page).probabilities, abs=0.005)


def test_a_model_of_format_1_still_opens():
    assert answers(GenreModel.load(STORED)) == list(WORDS)


@pytest.mark.parametrize(
    ("url", "whole", "genre", "confidence"),
    [
        ("https://site1.example/recipe/1", False, "recipe", 0.88564),
        ("https://site1.gc.ca/obituary/2019/03/a-b", False, "obituary", 0.92782),
        ("https://site1.gc.ca/obituary/2019/03/a-b", True, "obituary", 0.50614),
        ("https://www.site2.co.uk/match-report?id=3", True, "recipe", 0.65034),
    ],
)
def test_a_model_of_format_1_answers_as_in_release_0_1(url, whole, genre, confidence):
    content = html("recipe", 50, text("obituary", 50)) if whole else None
    result = GenreModel.load(STORED).classify(read_page(Document("new", url, html=content)))
    assert (result.genre, result.confidence) == (genre, pytest.approx(confidence, abs=1e-5))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format version 2.*upgrade aboutness"),
        ({"format": "another"}, "damaged"),
        ({"sway": float("nan")}, "damaged"),
        ({"genres": ["recipe"]}, "damaged"),
        ({"views": []}, "damaged"),
    ],
)
def test_a_newer_or_altered_model_is_refused(tmp_path, change, message):
    with np.load(STORED) as stored:
        arrays = dict(stored)
    header = json.dumps(json.loads(arrays["header"].tobytes()) | change)
    np.savez(tmp_path / "model.npz", **arrays | {"header": np.frombuffer(header.encode(), np.uint8)})
    with pytest.raises(AboutnessError, match=message):
        GenreModel.load(tmp_path / "model.npz")


@given(place=st.integers(0, STORED.stat().st_size - 1), cut=st.booleans())
def test_a_damaged_model_is_refused_or_unharmed(tmp_path_factory, place, cut):
    data = STORED.read_bytes()
    path = tmp_path_factory.getbasetemp() / "damaged.npz"
    path.write_bytes(data[:place] + (b"" if cut else bytes([data[place] ^ 0xFF]) + data[place + 1 :]))
    try:
        assert answers(GenreModel.load(path)) == list(WORDS)
    except AboutnessError as error:
        assert str(path) in str(error)


def test_a_missing_model_is_named(cli):
    run = cli("genre", "page.html", "--model", "absent.npz")
    assert (run.status, run.stderr.count("\n")) == (2, 1)
    assert "cannot read the genre model absent.npz" in run.stderr
