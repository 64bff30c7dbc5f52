from collections import Counter
from math import log

import pytest
from hypothesis import given, strategies as st
from ranking_pages import BARE, counted

from aboutness.titles.method import Method, Ranker
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.collection import PAGES_PER_TERM, Collection
from aboutness.titles.ranking.rankers import PRIOR_PAGES

# Seven terms in the texts, of which three are in their title too: the prior is (3 + 1) / (7 + 2).
SITE = [counted("cat", "cat milk"), counted("cat food", "cat milk fish"), counted("dog", "dog milk")]
PRIOR = 4 / 9
PAGE = counted("", "cat cat milk owl")


def weights(page, ranker, pages=SITE, method=BARE):
    ranking = Analysis(page, method, Collection(pages) if pages else None).ranking(ranker)
    return {one.term.word: one.weight for one in ranking}


def test_tf_idf_by_hand():
    found = weights(PAGE, Ranker.TF_IDF)
    assert found == pytest.approx({"owl": 1 / 4 * log(4 / 1), "cat": 2 / 4 * log(4 / 3), "milk": 0})
    assert list(found) == ["owl", "cat", "milk"]


def test_naive_bayes_by_hand():
    expected = {"cat": (2 + 4 * PRIOR) / (2 + 4), "owl": PRIOR, "milk": 4 * PRIOR / (3 + 4)}
    assert weights(PAGE, Ranker.NAIVE_BAYES) == pytest.approx(expected)


def test_witbrock_mittal_by_hand():
    assert weights(PAGE, Ranker.WITBROCK_MITTAL) == pytest.approx(
        {
            "cat": 2 * (2 + 4 * PRIOR) / 6 + 1 * 2 / 7,
            "food": 2 * 1 / 6 + 1 * 1 / 7,
            "owl": PRIOR,
            "milk": 4 * PRIOR / 7,
            "dog": 1 / 7,
        }
    )


texts = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8).map(" ".join)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=6, unique_by=lambda pair: pair[1]))
def test_witbrock_mittal_equals_the_table_of_pairs_that_it_never_makes(pairs):
    page, *_ = pages = [counted(title, text) for title, text in pairs]
    others = [
        (set(one.title.split()), set(one.bag())) for one in pages if list(one.bag().items()) != list(page.bag().items())
    ]
    prior = (sum(len(title & text) for title, text in others) + 1) / (sum(len(text) for _, text in others) + 2)
    expected = Counter()
    for term, uses in page.bag().items():
        titles = [title for title, text in others if term in text]
        for word, together in (
            Counter(w for title in titles for w in title) + Counter({term: PRIOR_PAGES * prior})
        ).items():
            expected[word] += uses * together / (len(titles) + PRIOR_PAGES)
    assert weights(page, Ranker.WITBROCK_MITTAL, pages) == pytest.approx(dict(expected))


def test_pruning_keeps_the_estimate_for_a_term_on_many_pages():
    count = 4 * PAGES_PER_TERM
    pages = [counted("north" if n < count / 4 else "south", f"road w{n}") for n in range(count)]
    found = weights(counted("", "road"), Ranker.WITBROCK_MITTAL, pages)
    assert (found["north"], found["south"]) == pytest.approx((0.25, 0.75), abs=0.01)


@pytest.mark.parametrize("ranker", Ranker)
def test_a_page_learns_nothing_from_itself(ranker):
    moved, edited = PAGE._replace(title="owl", address="elsewhere"), counted("owl", "owl", address=PAGE.address)
    assert weights(PAGE, ranker, [*SITE, moved, edited]) == pytest.approx(weights(PAGE, ranker))


def test_one_sighting_does_not_make_a_word_certain():
    assert weights(counted("", "dog"), Ranker.NAIVE_BAYES)["dog"] < 0.6


@pytest.mark.parametrize("ranker", Ranker)
@pytest.mark.parametrize("language", ["en", "fi", "xx", None])
def test_terms_that_tie_or_were_never_seen_are_all_kept(ranker, language):
    assert list(weights(counted("", "qzx qzy qzw", language), ranker, None)) == ["qzx", "qzy", "qzw"]


def test_shipped_counts_know_rare_words_title_words_and_pairs():
    page = counted("", "people said espresso people said espresso however guide grinder brew")
    assert next(iter(weights(page, Ranker.TF_IDF, None, Method()))) == "espresso"
    chances = weights(page, Ranker.NAIVE_BAYES, None)
    assert chances["guide"] > 5 * chances["however"]
    assert "coffee" in weights(page, Ranker.WITBROCK_MITTAL, None)
