"""Whether a passage has a nugget, and whether it states the nugget's fact."""

import pytest
from hypothesis import given, strategies as st

from aboutness import CorpusSettings, Nugget, Query, Topic
from aboutness.corpus.passages import passages
from aboutness.corpus.support.evidence import Fact, PageText
from aboutness.corpus.support.nugget_patterns import NuggetPattern

LEAST = CorpusSettings().least_evidence


def mention(nugget, text, language="en", *, by_variant=False):
    pattern = NuggetPattern(nugget, language)
    for passage in passages(text, language):
        if found := pattern.find_variant(passage) if by_variant else pattern.find(passage):
            return found.match, passage.text[found.start : found.end]
    return None


def evidence(summary, nugget, text, title="Tarn storm"):
    start = summary.index(nugget)
    fact = Fact(Nugget(nugget, start, start + len(nugget), 1), Topic("t", title, summary, "en"))
    return fact.evidence(PageText(passages(text, "en"), 1))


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
        ("20 years", "He got twenty years.", "inflected", "twenty years"),
        ("1,300 species", "There are 1300 species.", "inflected", "1300 species"),
        ("16 September 1987", "It opened on Sept. 16th, 1987.", "inflected", "Sept. 16th, 1987"),
        ("2–4", "They lost 2-4 at home.", "inflected", "2-4"),
        ("Walther Alexander Dobbertin", "It is by Walther Dobbertin.", "partial", "Walther Dobbertin"),
    ],
)
def test_inflection_word_order_and_the_form_of_a_number_are_free(nugget, text, match, matched):
    assert mention(nugget, text) == (match, matched)


@pytest.mark.parametrize(
    ("nugget", "text"),
    [
        ("motorcycle", "He rode a motorbike."),
        ("Green Bay", "The green hills that ring the bay."),
        ("solar wind", "It is solar. The wind blows."),
        ("no jurisdiction", "The court had jurisdiction."),
        ("May 2008", "It closed in 2008."),
        ("16 May 2008", "It closed on 17 May 2008."),
        ("2–4", "The games ended 3-2, 4-2."),
        ("300 species", "There are 1,300 species."),
        ("at least 50 people", "Winds reached at least 50 knots."),
        ("Africa", "It was Scipio Africanus who won."),
        ("Universal Studios", "He taught at the University Studios."),
        ("National Hockey League", "He played in the Quebec Junior Hockey League."),
        ("second seed", "They were the second No. 6 seed to win."),
        ("---", "Any text --- at all."),
    ],
)
def test_synonyms_scattered_words_and_other_figures_are_no_match(nugget, text):
    assert mention(nugget, text) is mention(nugget, text, by_variant=True) is None


@pytest.mark.parametrize(
    ("nugget", "text", "matched"),
    [
        ("United States", "It lies in the U.S. and Canada.", "U.S."),
        ("U.S. authorities", "Then United States authorities came.", "United States authorities"),
        ("United States Army", "He joined the U.S. Army then.", "U.S. Army"),
        ("National Hockey League", "He played in the NHL then.", "NHL"),
        ("Senator Bricker", "Then Sen. Bricker spoke.", "Sen. Bricker"),
        ("Brulé band", "Of the Brule band.", "Brule band"),
    ],
)
def test_name_variants_match_only_as_such(nugget, text, matched):
    assert mention(nugget, text) is None
    assert mention(nugget, text, by_variant=True) == ("variant", matched)


def test_a_verbatim_match_is_preferred_to_an_earlier_loose_one():
    assert mention("plant cells", "A cell of a plant is small, and it eats plant cells.") == ("verbatim", "plant cells")


@pytest.mark.parametrize(
    ("nugget", "text", "language"),
    [("北京大学", "他在北京大学读书。后来走了。", "zh"), ("alte Brücken", "Eine alte Brücke steht dort.", "de")],
)
def test_other_languages(nugget, text, language):
    assert mention(nugget, text, language)


@given(st.text(max_size=20), st.text(), st.booleans())
def test_a_match_is_never_empty(nugget, text, by_variant):
    found = mention(nugget, f"{text} {nugget}", by_variant=by_variant)
    assert found is None or found[1]


STORM = "The Tarn storm injured at least 50 people in Kendal."


def test_the_evidence_is_the_passage_that_states_the_fact():
    states = "In Kendal, at least 50 people were injured by the Tarn storm."
    mentions = "Tickets for the spring concert went to at least 50 people who had queued all night."
    found = evidence(STORM, "at least 50 people", f"{mentions} {states} {mentions}")
    assert found.passage.text == states
    assert found.score >= LEAST > evidence(STORM, "at least 50 people", mentions).score


@pytest.mark.parametrize(
    "text",
    [
        "Tarn Storm Injured At Least 50 People In Kendal",
        "Tarn storm injured at least 50 people",
        "Kendal | the Tarn storm | at least 50 people injured | 1907.",
        "Did the Tarn storm injure at least 50 people in Kendal?",
        "The Tarn storm injured at least 50 people in Kendal and ...",
        "^ The Tarn storm injured at least 50 people in Kendal.",
    ],
)
def test_only_running_text_is_evidence(text):
    assert evidence(STORM, "at least 50 people", text) is None


@pytest.mark.parametrize(
    ("summary", "nugget", "text"),
    [
        ("The storm flooded Kendal at night.", "Kendal", "The storm never flooded Kendal, whatever the papers said."),
        ("The storm did not reach Kendal.", "Kendal", "The storm reached Kendal in the night."),
        ("The storm flooded Kendal in 1907.", "Kendal", "The storm flooded Kendal in 1921."),
        ("The storm flooded Kendal in March.", "Kendal", "The storm flooded Kendal in October."),
        ("The storm wrecked 40 houses in Kendal.", "Kendal", "The storm wrecked 12 houses in Kendal."),
        ("In the storm Kendal rescued Penrith.", "Kendal", "In the storm Penrith rescued Kendal."),
    ],
)
def test_negation_dates_numbers_and_names_must_agree(summary, nugget, text):
    assert evidence(summary, nugget, summary).score >= LEAST
    assert evidence(summary, nugget, text) is None


def test_a_nugget_is_sought_with_the_rarest_words_of_its_clause():
    query = Query(Topic("t", "Tarn storm", STORM, "en"), 10, "at least 50 people", clause=STORM)
    assert query.text == "Tarn storm at least 50 people Kendal injured"
