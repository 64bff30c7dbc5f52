from dataclasses import replace

import numpy as np
import pytest
from genre_pages import html, records, write
from hypothesis import given, strategies as st

from aboutness.genre import classify_genres, train_genres
from aboutness.genre.family import RELATIONS, family_links, relatives
from aboutness.page import Document, read_page

VAGUE = "<!doctype html><title>The page</title><p>the a of and in to with was for at on by it then</p>"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return train_genres(write(tmp_path_factory.mktemp("family") / "pages.jsonl", records())).model


def page(url, markup):
    return Document(url, url, html=markup)


@pytest.mark.parametrize(
    ("relation", "vague", "relative"),
    [
        (
            "parents",
            VAGUE,
            page("https://b.example/x", html("recipe", 1, "<a href='http://www.a.example/f/1#top'>it</a>")),
        ),
        ("children", VAGUE + "<a href='../g/'>it</a>", page("https://a.example/g/index.html", html("recipe", 1))),
        ("parents", VAGUE, page("https://a.example/f/", html("recipe", 1))),
        ("siblings", VAGUE, page("https://a.example/f/2", html("recipe", 1))),
    ],
)
def test_each_relation_lends_its_genre(model, relation, vague, relative):
    pages = [page("https://a.example/f/1", vague), relative]
    alone = next(classify_genres(pages, model=model, family=False)).probabilities["recipe"]
    assert next(classify_genres(pages, model=replace(model, family_weight=1))).probabilities["recipe"] > alone + 0.05
    means = relatives([family_links(read_page(each)) for each in pages], np.array([[0.0], [1.0]]))
    assert means[:, 0, 0].tolist() == [name == relation for name in RELATIONS]


def test_a_model_learns_whether_relatives_share_a_genre(tmp_path):
    def family_weight(folder):
        rows = [
            {"url": f"https://s{site}.example/{folder(label)}/{len(label)}{n}", "genre": label}
            | {"html": html(label, site) if n else VAGUE}
            for site in range(10)
            for label in ("recipe", "obituary")
            for n in range(3)
        ]
        return train_genres(write(tmp_path / "pages.jsonl", rows)).model.family_weight

    assert family_weight(len) > 1
    assert family_weight(lambda label: 0) == 0


def test_files_are_related_by_their_links_and_not_by_their_folder(model, tmp_path):
    (tmp_path / "a.html").write_text(VAGUE)
    (tmp_path / "b.html").write_text(html("recipe", 1))
    trusting = replace(model, family_weight=1)
    alone = next(classify_genres(tmp_path, model=model, family=False)).probabilities
    assert next(classify_genres(tmp_path, model=trusting)).probabilities == pytest.approx(alone)
    (tmp_path / "b.html").write_text(html("recipe", 1, "<a href=a.html>it</a>"))
    assert next(classify_genres(tmp_path, model=trusting)).probabilities["recipe"] > alone["recipe"] + 0.05


@given(st.lists(st.sets(st.integers(0, 7)), max_size=7))
def test_the_means_are_those_of_a_plain_walk_of_the_links(graph):
    documents = [
        Document(f"{n}.html", html="<body>x" + "".join(f"<a href={to}.html>x</a>" for to in links))
        for n, links in enumerate(graph)
    ]
    table = np.random.default_rng(0).random((len(graph), 2))
    edges = [(n, to) for n, links in enumerate(graph) for to in links if to != n and to < len(graph)]

    def mean(rows):
        return np.mean(rows, axis=0) if len(rows) else np.zeros(2)

    found = relatives([family_links(read_page(document)) for document in documents], table)
    for n in range(len(graph)):
        parents = [parent for parent, child in edges if child == n]
        broods = [[child for parent, child in edges if parent == each and child != n] for each in parents]
        children = [child for parent, child in edges if parent == n]
        expected = [
            mean(table[parents]),
            mean(table[children]),
            mean([mean(table[brood]) for brood in broods if brood]),
        ]
        assert found[:, n] == pytest.approx(np.array(expected))
