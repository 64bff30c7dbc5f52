from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

from aboutness.corpus.passages import LONGEST_PASSAGE, passages, sentences
from aboutness.corpus.report.rouge import rouge
from aboutness.corpus.selection.assignment import Option, by_support, greedy, optimal
from aboutness.corpus.selection.copies import DuplicateDetector
from aboutness.corpus.selection.relevance import PageTerms, Subject
from aboutness.corpus.terms import terms
from aboutness.corpus.topics import Topic
from aboutness.page import Document, read_page


@given(st.text(), st.sampled_from([1, 1, 700]))
def test_passages_are_in_place_and_lose_nothing(piece, repeats):
    text = piece * repeats
    cut = passages(text, "en")
    assert all(text[each.start :].startswith(each.text) and len(each.text) <= LONGEST_PASSAGE for each in cut)
    assert "".join("".join(each.text for each in cut).split()) == "".join(text.split())


def test_sentences_run_through_abbreviations():
    text = "Dr. Hill joined the U.S. Senate. It met 😀 often.\nA heading"
    assert [each for _, each in sentences(text)] == [
        "Dr. Hill joined the U.S. Senate.",
        "It met 😀 often.",
        "A heading",
    ]


def test_a_page_inside_another_is_a_duplicate(topics):
    first, second, third = (terms(topic.summary, "en") for topic in topics)
    duplicates = DuplicateDetector()
    admitted = [duplicates.admit(page) for page in (first, second, first[10:], second + third, first[:20] + third)]
    assert admitted == [True, True, False, False, True]


@st.composite
def options(draw):
    genres = draw(st.lists(st.sampled_from("abc"), min_size=1, max_size=5))
    pairs = draw(st.sets(st.tuples(st.integers(0, 3), st.integers(0, len(genres) - 1))))
    return [Option(nugget, page, genres[page], draw(st.integers(0, 8)) / 8) for nugget, page in sorted(pairs)]


def value(chosen):
    return len(chosen), len({each.genre for each in chosen}), sum(each.merit for each in chosen)


def is_valid(chosen, limit):
    return len({each.nugget for each in chosen}) == len({each.page for each in chosen}) == len(chosen) <= limit


@settings(max_examples=300)
@given(options(), st.integers(1, 4))
def test_the_optimum_is_the_best_of_all_and_never_worse_than_greedy(choices, limit):
    best, quick = optimal(choices, limit), greedy(choices, limit)
    assert is_valid(best, limit) and is_valid(quick, limit) and {*best, *quick} <= set(choices)
    ways = product(*([None, *(each for each in choices if each.nugget == nugget)] for nugget in range(4)))
    every = ([each for each in way if each] for way in ways)
    assert value(best) == max(value(chosen) for chosen in every if is_valid(chosen, limit)) >= value(quick)


def test_greedy_loses_a_rare_genre_that_the_optimum_keeps():
    choices = [Option(0, 0, "rare", 1), Option(0, 1, "scarce", 1), Option(1, 0, "rare", 1)]
    assert [each.genre for each in greedy(choices, 9)] == ["rare"]
    assert [each.genre for each in optimal(choices, 9)] == ["scarce", "rare"]


@given(options(), st.integers(1, 4))
def test_choosing_by_support_gives_each_page_a_nugget_of_its_own(choices, limit):
    chosen = by_support(choices, [set()] * 5, limit)
    assert is_valid(chosen, limit) and set(chosen) <= set(choices)
    assert chosen == by_support(choices[::-1], [set()] * 5, limit) and bool(chosen) == bool(choices)


@pytest.mark.parametrize(
    ("genre", "wording", "more", "is_taken"),
    [
        ("article", {"old mill"}, [], False),
        ("forum-post", {"old mill"}, [], True),
        ("article", {"ground barley"}, [], True),
        ("article", {"old mill"}, [Option(2, 1, "article", 0.7)], True),
    ],
)
def test_a_page_is_taken_only_for_a_fact_a_phrase_or_a_genre_that_it_adds(genre, wording, more, is_taken):
    choices = [Option(0, 0, "article", 1), Option(1, 0, "article", 1), Option(1, 1, genre, 0.1), *more]
    chosen = by_support(choices, [{"old mill", "flood"}, wording], 9)
    assert {each.page for each in chosen} == ({0, 1} if is_taken else {0})


def test_rouge_clips_repeats_and_keeps_pairs_within_sentences():
    assert rouge([["a", "b", "b"], ["c"]], ["a", "b", "c", "d"]) == pytest.approx((2 * 3 / 8, 2 * 1 / 5))


def relevance(title, summary, page_title, text):
    page = read_page(Document("page", title=page_title, text=text * 4))
    return Subject(Topic("t", title, summary, "en")).relevance(PageTerms(page, "en"))


def test_the_same_event_of_another_year_is_less_relevant():
    summary = "The 1987 Tarn regatta was a race on the lake, which was stopped by a storm. Nine boats sank."
    report = "The Tarn regatta of {0} drew nine boats. Crews who came in {0} say that {0} was the best year for them. "
    own, other = (
        relevance("1987 Tarn regatta", summary, f"Sport in {year}", report.format(year)) for year in (1987, 2004)
    )
    assert own > 0.9 and other < own - 0.2


def test_a_titles_qualifier_is_not_its_name():
    summary = "Lumen is an episode of Harbour Patrol, in which the crew is trapped in a lighthouse."
    review = "Harbour Patrol is back, and {0} is an episode that the crew will remember. Watch {0} tonight. "
    own, other = (
        relevance("Lumen (Harbour Patrol)", summary, f"Review of {name}", review.format(name))
        for name in ("Lumen", "Undertow")
    )
    assert other < 0.5 < own


@pytest.mark.parametrize("title", ["Banshee (collection)", "Banshee"])
def test_a_namesake_is_off_topic_though_the_summary_speaks_of_it(title):
    summary = (
        "Banshee is the fourth collection by the British fashion designer Ada Quill. She named Banshee after a female "
        "spirit of Irish folklore, whose wailing foretells a death in the family."
    )
    tale = "The banshee is a female spirit of Irish folklore. The wailing of a banshee foretells a death in a family. "
    show = "Ada Quill showed Banshee in London, and the collection made her name as a British fashion designer. "
    assert relevance(title, summary, "The Banshee", tale) == 0
    assert relevance(title, summary, "Banshee, by Ada Quill", show) > 0.9
