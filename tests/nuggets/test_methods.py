"""The five methods, on real pipelines. The summaries were written for these tests, about places that do not exist."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from aboutness import AboutnessError, Workers
from aboutness.corpus.nuggets import METHODS, extract_nuggets, find_nuggets
from aboutness.corpus.topics import EditorLink, FailedTopic, Topic, read_topics
from aboutness.language.words import words

SUMMARIES = Path(__file__).with_name("summaries.jsonl")
TOPICS = {topic.id: topic for topic in read_topics(SUMMARIES)}
LIGHTHOUSE = TOPICS["en"]

pytestmark = pytest.mark.usefixtures("english")


def texts(topic, method="ranked", **options):
    return [nugget.text for nugget in find_nuggets(topic, method=method, **options).nuggets]


def test_entities_are_names_and_dates_without_their_articles():
    found = texts(LIGHTHOUSE, "entities")
    assert found[:5] == ["Harwell Point Lighthouse", "Maine", "Portland", "Coast Survey Office", "14 March 1871"]
    assert "47 metres" not in found


def test_cpos_joins_nouns_numbers_and_adjectives_across_prepositions():
    found = texts(LIGHTHOUSE, "cpos")
    assert {"granite tower on the coast of Maine", "47 metres tall", "Fresnel lens from Paris"} <= set(found)


def test_merged_falls_back_on_cpos_below_its_threshold():
    entities = texts(LIGHTHOUSE, "entities")
    assert texts(LIGHTHOUSE, "merged", threshold=len(entities)) == entities
    assert texts(LIGHTHOUSE, "merged", threshold=len(entities) + 1) == texts(LIGHTHOUSE, "cpos") != entities


@pytest.mark.parametrize(
    ("sentence", "is_kept"),
    [
        ("It was sold to Portugal.", True),
        ("Its roof came from Portugal.", True),
        ("Portugal bought it.", True),
        ("Portugal lost its fleet.", False),
        ("The tower was sold to Portugal.", True),
        ("The original structure was sold to Portugal.", True),
        ("HPL was sold to Portugal.", True),
        ("The tower was closed and was sold to Portugal.", True),
        ("Portugal bought the lighthouse.", True),
        ("The harvest was sold to Portugal.", False),
        ("The harvest was poor. It was sold to Portugal.", False),
        ("The tower was closed when sailors left for Portugal.", False),
    ],
)
def test_clauses_keeps_what_is_said_of_the_topic(sentence, is_kept):
    topic = replace(LIGHTHOUSE, summary=f"Harwell Point Lighthouse is a granite tower in Maine. {sentence}")
    assert texts(topic, "clauses") == ["granite tower", "Maine", *["Portugal"] * is_kept]


def test_ranked_finds_names_dates_and_short_facts_all_over_the_summary():
    result = find_nuggets(LIGHTHOUSE)
    found = {nugget.text for nugget in result.nuggets}
    # Each source needs a nugget of its own, so a topic of ten to twenty sources needs as many.
    assert 10 <= len(found) <= 20
    assert {"Coast Survey Office", "14 March 1871", "granite tower", "National Register of Historic Places"} <= found
    assert found & {"47 metres", "47 metres tall"}
    covered = [any(start <= nugget.start < end for nugget in result.nuggets) for _, start, end in result.sentences]
    # No source is sought for a sentence without a nugget, so four in five must have one.
    assert sum(covered) >= 0.8 * len(covered)


def test_an_editors_link_raises_a_candidate():
    start = LIGHTHOUSE.summary.index("maritime museum")
    linked = replace(LIGHTHOUSE, links=(EditorLink(start, start + len("maritime museum")),))
    assert "maritime museum" not in texts(LIGHTHOUSE)
    assert "maritime museum" in texts(linked)


def test_a_name_that_recurs_is_one_nugget():
    summary = "Ada Quill founded the Mongol Society. Quill led the Mongol Societies. Ada Quill died in Oslo."
    found = texts(Topic("a", "History", summary))
    assert sum("Quill" in text for text in found) == sum("Mongol" in text for text in found) == 1


@pytest.mark.parametrize(
    ("language", "date", "fact", "aside"),
    [
        ("de", "14. März 1871", "steinerne Bogenbrücke", "Frankreich"),
        ("es", "14 de marzo de 1871", "Ministerio de Fomento", "Portugal"),
        ("fr", "14 mars 1871", "tour de granit", "Espagne"),
        ("zh", "1871年3月14日", "上海海关", "日本"),
    ],
)
def test_other_languages(pipelines, language, date, fact, aside):
    pipelines(language)
    topic = TOPICS[language]
    assert topic.language == language
    found = {method: texts(topic, method) for method in METHODS}
    assert all(date in nuggets for nuggets in found.values())
    assert fact in found["ranked"][:10]
    assert fact in found["clauses"]
    assert aside in found["entities"]
    assert aside not in found["clauses"]


PIECES = [
    *LIGHTHOUSE.summary.split()[:60],
    "(",
    ")",
    '"',
    "-",
    "–",
    "\n",
    "\n\n",
    "\t",
    "'s",
    "$5",
    "é",
    "长城",
    "🙂",
    "_",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", " "]))), st.sampled_from(METHODS))
def test_any_text_gives_distinct_nuggets_at_their_places(pieces, method):
    summary = "".join(map("".join, pieces))
    result = find_nuggets(Topic("a", "Harwell (tower)", summary, "en"), method=method)
    found = result.nuggets + result.reserves
    assert len(result.nuggets) <= 20
    assert all(part.text == summary[part.start : part.end] == part.text.strip() for part in found + result.sentences)
    assert "".join("".join(sentence.text for sentence in result.sentences).split()) == "".join(summary.split())
    assert [nugget.score for nugget in found] == sorted((nugget.score for nugget in found), reverse=True)
    assert all(0 <= nugget.score <= 1 for nugget in found)
    for one, other in combinations(found, 2):
        assert one.end <= other.start or other.end <= one.start
        assert words(one.text) != words(other.text)


@pytest.mark.parametrize(
    ("summary", "whole"),
    [
        ("The storm injured at least 50 people.", "at least 50 people"),
        ("The tower cost more than $2 million.", "more than $2 million"),
        ("It is a culture of lactic acid bacteria.", "lactic acid bacteria"),
        ('She sang "If This Was a Movie" in Ohio.', "If This Was a Movie"),
        ("A New Old Play is a film.", "A New Old Play"),
        ("He gathered his men in Yorkshire on 12 August.", "12 August"),
        ("It came with the release of version 5.0 of the game.", "version 5.0"),
        ("In it, the Doctor and his companion, Belinda Chandra (Varada Sethu), arrive.", "Belinda Chandra"),
        ("The period saw the introduction of pottery.", "introduction of pottery"),
    ],
)
def test_a_nugget_is_a_whole_phrase(summary, whole):
    assert any(whole in text for text in texts(Topic("a", "A New Old Play", summary, "en")))


@pytest.mark.parametrize(
    ("summary", "unwanted"),
    [
        ("Honey (Japanese: ハニー, Hepburn: Hanī) is a character in a game.", "Japanese ハニー Hepburn Hanī"),
        ("Tardigrades (/ˈtɑːrdɪɡreɪdz/; pronounced TAR-dih-grayds) live in moss.", "tɑːrdɪɡreɪdz pronounced grayds"),
        ("The line runs 35 miles (56 km) to Boston.", "56"),
    ],
)
def test_pronunciations_translations_and_conversions_are_no_nuggets(summary, unwanted):
    found = find_nuggets(Topic("a", "A", summary, "en"))
    said = " ".join(nugget.text for nugget in found.nuggets + found.reserves)
    assert said and not any(word in said for word in unwanted.split())


def test_a_vague_word_is_no_reserve():
    found = find_nuggets(Topic("a", "Harwell", "Harwell took part, and had a role and a victory in Maine.", "en"))
    assert {nugget.text for nugget in found.nuggets + found.reserves}.isdisjoint({"part", "role", "victory"})


def test_a_nugget_has_its_own_clause_with_the_subject():
    summary = "The tower was built in 1871 and was sold to Portugal."
    found = find_nuggets(Topic("a", "Harwell", summary, "en"), method="entities").nuggets
    assert [nugget.clause for nugget in found] == ["The tower was built in 1871", "The tower was sold to Portugal"]


def test_workers_give_the_same_results_in_order():
    topics = [Topic(str(year), "Mill", f"The mill in Oslo was built in {year}.") for year in range(1800, 1870)]
    topics[3] = Topic("fi", "Mylly", "Mylly on vanha.", "fi")
    alone = list(extract_nuggets(topics, workers=Workers(1)))
    assert list(extract_nuggets(topics, workers=Workers(2))) == alone
    assert isinstance(alone[3], FailedTopic)
    assert "no default pipeline for the language 'fi'" in alone[3].reason
    assert "1869" in alone[-1].nuggets[0].text + alone[-1].nuggets[1].text


def test_an_unknown_method_is_refused():
    with pytest.raises(AboutnessError, match="choose from ranked"):
        find_nuggets(LIGHTHOUSE, method="best")
