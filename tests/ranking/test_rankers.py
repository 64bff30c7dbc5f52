from collections import Counter
from math import log
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, strategies as st
from ranking_pages import BARE, counted

from aboutness.titles.method import Method, Ranker
from aboutness.titles.ranking import rankers
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.collection import PAGES_PER_TERM, Collection
from aboutness.titles.ranking.counts import PRIOR_PAGES

SITE = [counted("cat", "cat milk"), counted("cat food", "cat milk fish"), counted("dog", "dog milk")]
PRIOR = 0.25
LEARNED = (Ranker.NAIVE_BAYES, Ranker.WITBROCK_MITTAL)
PAGE = counted("", "cat cat milk owl")


def weights(page, ranker, pages=SITE, method=BARE):
    ranking = Analysis(page, method, Collection(pages) if pages else None).ranking(ranker)
    return {one.term.word: one.weight for one in ranking}


def with_even_prior(page, ranker, pages=SITE):
    with patch.object(rankers, "title_prior", lambda terms, *_: np.full(len(terms), PRIOR)):
        return weights(page, ranker, pages)


def top(text, ranker, language="en", count=5):
    """With no profile."""
    return list(weights(counted("", text, language), ranker, None, Method()))[:count]


def test_tf_idf_by_hand():
    found = weights(PAGE, Ranker.TF_IDF)
    assert found == pytest.approx({"owl": 1 / 4 * log(4 / 1), "cat": 2 / 4 * log(4 / 3), "milk": 0})
    assert list(found) == ["owl", "cat", "milk"]


def test_naive_bayes_by_hand():
    expected = {"cat": (2 + 16 * PRIOR) / (2 + 16), "owl": PRIOR, "milk": 16 * PRIOR / (3 + 16)}
    assert with_even_prior(PAGE, Ranker.NAIVE_BAYES) == pytest.approx(expected)


def test_witbrock_mittal_by_hand():
    assert with_even_prior(PAGE, Ranker.WITBROCK_MITTAL) == pytest.approx(
        {
            "cat": 2 * (2 + 16 * PRIOR) / 18 + 1 * 2 / 19,
            "food": 2 * 1 / 18 + 1 * 1 / 19,
            "owl": PRIOR,
            "milk": 16 * PRIOR / 19,
            "dog": 1 / 19,
        }
    )


texts = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8).map(" ".join)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=6, unique_by=lambda pair: pair[1]))
def test_witbrock_mittal_equals_the_table_of_pairs_that_it_never_makes(pairs):
    page, *_ = pages = [counted(title, text) for title, text in pairs]
    others = [
        (set(one.title.split()), set(one.bag())) for one in pages if list(one.bag().items()) != list(page.bag().items())
    ]
    expected = Counter()
    for term, uses in page.bag().items():
        titles = [title for title, text in others if term in text]
        for word, together in (
            Counter(w for title in titles for w in title) + Counter({term: PRIOR_PAGES * PRIOR})
        ).items():
            expected[word] += uses * together / (len(titles) + PRIOR_PAGES)
    assert with_even_prior(page, Ranker.WITBROCK_MITTAL, pages) == pytest.approx(dict(expected))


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
    assert with_even_prior(counted("", "dog"), Ranker.NAIVE_BAYES)["dog"] < PRIOR + 0.1


@pytest.mark.parametrize("ranker", Ranker)
@pytest.mark.parametrize("language", ["en", "fi", "xx", None])
def test_terms_that_tie_or_were_never_seen_are_all_kept(ranker, language):
    assert list(weights(counted("", "qzx qzy qzw", language), ranker, None)) == ["qzx", "qzy", "qzw"]


def test_shipped_frequencies_know_a_rare_word():
    assert top("people said espresso people said espresso however", Ranker.TF_IDF, count=1) == ["espresso"]


# Each page mentions, in passing, numbers and words that other sites put in their titles.
PASSING_MENTIONS = {
    "en": (
        "The lighthouse at Skerry Point has a new lantern. The keeper lit the lantern on Friday, and boats in the "
        "harbour saw the lighthouse for the first time since the storm. The storm of 2024 broke the old lantern and "
        "flooded the harbour. The keeper said that 2025 was the best year to mend the lighthouse, and a guide will "
        "show the top 10 rooms in 2025. A review of the harbour wall follows, the keeper said, before the next storm.",
        {"lighthouse", "lantern", "keeper", "harbour", "storm", "skerry"},
    ),
    "fr": (
        "Pour réussir un levain, mélangez de la farine et de l'eau dans un bocal. Le levain gonfle quand la farine "
        "fermente, et le bocal doit rester tiède. Au bout de 9 jours, pétrissez la pâte avec 2 cuillères de levain et "
        "de la farine. La pâte repose 10 heures près du bocal, puis le pain cuit. Le chapitre 9 donne le mode de "
        "cuisson du pain, et le chapitre 2 la forme de la pâte et du pain.",
        {"levain", "farine", "bocal", "pâte", "pain", "réussir", "mélangez"},
    ),
}


@pytest.mark.parametrize("ranker", LEARNED)
@pytest.mark.parametrize("language", PASSING_MENTIONS)
def test_with_no_profile_the_subject_leads_and_not_the_favourite_words_of_titles(ranker, language):
    text, subject = PASSING_MENTIONS[language]
    found = top(text, ranker, language)
    # A reader still sees the subject in five keywords if at most one is a stray.
    assert len(subject.intersection(found)) >= 4
    assert not any(map(str.isdigit, found))


@pytest.mark.parametrize("ranker", LEARNED)
@pytest.mark.parametrize(
    ("language", "text", "subject"),
    [
        # Swedish has word frequencies and no stop list. Estonian has neither.
        ("sv", "Det är en fyr och det är en hamn, och fyren är i hamnen och det är en lykta i fyren.", "fyr"),
        ("et", "See on tuletorn ja see on sadam ja tuletorn on vana ja sadam on uus ja tuletorn on kõrge.", "tuletorn"),
        ("fr", "Le phare est haut. The lamp of the phare is the pride of the town and the coast.", "phare"),
    ],
)
def test_function_words_that_no_list_names_do_not_lead(ranker, language, text, subject):
    assert top(text, ranker, language)[0].startswith(subject)


def test_a_word_in_the_opening_outranks_one_used_as_often_at_the_end():
    filler = " ".join(f"filler{n}" for n in range(200))
    found = weights(counted("", f"qzxa qzxa {filler} qzxb qzxb"), Ranker.NAIVE_BAYES, None)
    assert found["qzxa"] > 5 * found["qzxb"]


def test_shipped_counts_know_words_that_titles_avoid():
    found = weights(counted("", "however guide"), Ranker.NAIVE_BAYES, None)
    assert found["guide"] > 3 * found["however"]


def test_an_absent_word_is_proposed_only_on_strong_evidence():
    assert "coffee" in top("Brew the roasted beans, and brew them slowly.", Ranker.WITBROCK_MITTAL)
    ranking = Analysis(counted("", PASSING_MENTIONS["en"][0]), Method()).ranking(Ranker.WITBROCK_MITTAL)
    assert all(one.term.uses for one in ranking)
