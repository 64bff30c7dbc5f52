from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

from aboutness.corpus.report.rouge import rouge
from aboutness.corpus.selection.assignment import Option, greedy, optimal
from aboutness.corpus.selection.copies import DuplicateDetector
from aboutness.corpus.selection.nugget_patterns import NuggetPattern
from aboutness.corpus.selection.relevance import PageTerms, Subject
from aboutness.corpus.selection.support import SUPPORTED, SupportFinder
from aboutness.corpus.terms import LONGEST_PASSAGE, passages, sentences, terms
from aboutness.corpus.topics import Topic
from aboutness.page import Document, read_page


@pytest.mark.parametrize(
    ("nugget", "text", "match", "matched"),
    [
        ("solar wind", "Nothing here. The Solar Wind blows.", "verbatim", "Solar Wind"),
        ("nine stacked platforms", "It has nine-stacked platforms.", "verbatim", "nine-stacked platforms"),
        (
            "painted by Rogier van der Weyden",
            "Rogier van der Weyden painted it.",
            "reordered",
            "Rogier van der Weyden painted",
        ),
        ("16 February 1987", "It opened on February 16, 1987.", "reordered", "February 16, 1987"),
        ("carried starters", "They were carrying a starter.", "inflected", "carrying a starter"),
        ("European Agency", "The European Space Agency flew it.", "reordered", "European Space Agency"),
    ],
)
def test_inflection_and_word_order_are_free(nugget, text, match, matched):
    found = NuggetPattern(nugget, "en").find(passages(text, "en"))
    assert (found.match, found.matched) == (match, matched)
    assert matched in found.passage.text


@pytest.mark.parametrize(
    ("nugget", "text"),
    [
        ("motorcycle", "He rode a motorbike."),
        ("Green Bay", "The green hills that ring the bay."),
        ("solar wind", "It is solar. The wind blows."),
        ("no jurisdiction", "The court had jurisdiction."),
        ("May 2008", "It closed in 2008."),
        ("New York New", "New York is large."),
        ("---", "Any text --- at all."),
    ],
)
def test_synonyms_and_scattered_words_are_no_match(nugget, text):
    pattern, cut = NuggetPattern(nugget, "en"), passages(text, "en")
    assert not pattern.find(cut)
    assert not pattern.find_variant(cut)


@pytest.mark.parametrize(
    ("nugget", "text", "matched"),
    [
        ("United States", "It lies in the U.S. and Canada.", "U.S."),
        ("U.S. authorities", "Then United States authorities came.", "United States authorities"),
        ("United States Army", "He joined the U.S. Army then.", "U.S. Army"),
        ("National Hockey League", "He played in the NHL then.", "NHL"),
        ("Senator John W. Bricker", "Then Sen. John W. Bricker spoke.", "Sen. John W. Bricker"),
        ("14th century", "A 14-th century hall.", "14-th century"),
        ("Brulé band", "Of the Brule band.", "Brule band"),
    ],
)
def test_name_variants_match_only_as_such(nugget, text, matched):
    pattern, cut = NuggetPattern(nugget, "en"), passages(text, "en")
    assert not pattern.find(cut)
    found = pattern.find_variant(cut)
    assert (found.match, found.matched) == ("variant", matched)


def test_a_verbatim_match_is_preferred_to_an_earlier_loose_one():
    found = NuggetPattern("plant cells", "en").find(passages("A cell of a plant. It eats plant cells.", "en"))
    assert found.passage.text == "It eats plant cells."


@pytest.mark.parametrize(
    ("nugget", "text", "language"),
    [("北京大学", "他在北京大学读书。后来走了。", "zh"), ("alte Brücken", "Eine alte Brücke steht dort.", "de")],
)
def test_other_languages(nugget, text, language):
    assert NuggetPattern(nugget, language).find(passages(text, language))


@given(st.text(), st.sampled_from([1, 1, 700]))
def test_passages_are_in_place_and_lose_nothing(piece, repeats):
    text = piece * repeats
    cut = passages(text, "en")
    assert all(text[each.start :].startswith(each.text) and len(each.text) <= LONGEST_PASSAGE for each in cut)
    assert "".join("".join(each.text for each in cut).split()) == "".join(text.split())


@given(st.text(max_size=20), st.text())
def test_evidence_always_holds_what_was_matched(nugget, text):
    pattern, cut = NuggetPattern(nugget, "en"), passages(f"{text} {nugget}", "en")
    for found in filter(None, (pattern.find(cut), pattern.find_variant(cut))):
        assert found.matched
        assert found.matched in found.passage.text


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


def test_support_joins_passages_of_several_sources():
    texts = ["The mill is old. The mill ground barley for the abbey.", "In 1907 a flood wrecked the mill."]
    finder = SupportFinder([passages(text, "en") for text in texts], "en")
    whole = finder.support("The mill ground barley for the abbey until a flood in 1907.")
    assert [(quote.source, quote.start) for quote in whole.passages] == [(0, 17), (1, 0)]
    assert whole.score >= SUPPORTED > finder.support("The old mill exported saffron to Lisbon.").score > 0
    assert finder.support("It was so.").score == finder.support("A flood hit Lisbon.").score == 0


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
