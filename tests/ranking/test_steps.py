from dataclasses import replace

import pytest
from hypothesis import given, strategies as st
from ranking_pages import BARE, counted

from aboutness.language.concepts import Relation, supporters
from aboutness.language.german import compound_parts, separable_verbs
from aboutness.language.stopwords import stop_words
from aboutness.titles.method import PAPER, Method, Metric, Ranker, Reduction, Step, StopWords
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.collection import Collection
from aboutness.titles.ranking.scoring import assess
from aboutness.titles.results import Verdict

CAR = "Check the oil in your car. Regular maintenance keeps the car running, and maintenance is cheap."


def terms(text, method, language="en", site=None):
    return [one.term for one in Analysis(counted("", text, language), method, site).ranking(Ranker.TF_IDF)]


def without(*steps):
    return Method(steps=frozenset(Step).difference(steps))


@pytest.mark.parametrize(
    ("reduction", "expected"),
    [
        (Reduction.NONE, {"mice", "messages", "messaged", "generously", "zorblats"}),
        (Reduction.PORTER, {"mice", "messag", "gener", "zorblat"}),
        (Reduction.SNOWBALL, {"mice", "messag", "generous", "zorblat"}),
        (Reduction.DICTIONARY, {"mouse", "message", "generously", "zorblats"}),
    ],
)
def test_each_reduction(reduction, expected):
    found = terms("mice messages messaged generously zorblats", replace(BARE, reduction=reduction))
    assert {term.key for term in found} == expected


def test_hybrid_lemmas_reach_forms_that_the_dictionary_lacks():
    assert [term.key for term in terms("gunships", replace(BARE, reduction=Reduction.DICTIONARY))] == ["gunships"]
    assert [term.key for term in terms("gunships", replace(BARE, reduction=Reduction.HYBRID))] == ["gunship"]


def test_lemmas_survive_case_folding():
    assert [term.uses for term in terms("Straßen Straße", Method(), "de")] == [2]


@pytest.mark.parametrize(
    ("language", "function_word", "subject"),
    [
        ("en", "the", "help"),
        ("fr", "les", "état"),
        ("de", "außer", "zeit"),
        ("ru", "это", "время"),
        ("zh", "的", "时间"),
    ],
)
def test_stop_lists_hold_function_words_only(language, function_word, subject):
    assert function_word.casefold() in stop_words(language)
    assert subject not in stop_words(language)


def test_stop_words_by_frequency_are_the_sites_own():
    site = Collection([counted("", f"share this page w{n}") for n in range(20)])
    method = replace(BARE, stop_words=StopWords.FREQUENCY)
    assert {term.key for term in terms("share the quince", method, site=site)} == {"the", "quince"}
    assert {term.key for term in terms("share the quince", method)} == {"share", "quince"}


@pytest.mark.parametrize(
    ("step", "language", "title", "text"),
    [
        (Step.SYNONYMS, "en", "Automobile upkeep", CAR),
        (Step.SYNONYMS, "fr", "Automobiles", "La voiture passe au garage, et la voiture repart."),
        (Step.SYNONYMS, "zh", "汽车", "他的车停在门口。"),
        (Step.SYNONYMS, "ja", "自動車", "新しい乗用車を買いました。"),
        (Step.HYPERNYMS, "en", "Dogs", "A poodle met a corgi, and the poodle barked at a pug."),
        (Step.PLACES, "en", "Libya", "The convoy left Tripoli and reached Benghazi."),
        (Step.PLACES, "fr", "Libye", "Le convoi a quitté Tripoli pour Benghazi."),
        (Step.MEMBERS, "en", "The Beatles", "Lennon and McCartney wrote most of the songs."),
        (Step.COMPOUNDS, "de", "Kapitän", "Der Donaudampfschiffahrtsgesellschaftskapitän schläft."),
        (Step.COMPOUNDS, "de", "Autopflege", "Die Pflege des Autos kostet Zeit."),
        (Step.COMPOUNDS, "de", "Zumachen", "Mach die Tür zu."),
    ],
)
def test_each_step_supports_a_title_until_it_is_turned_off(step, language, title, text):
    page = counted(title, text, language)
    on, off = assess(page, PAPER), assess(page, without(step))
    assert (on.verdict, on.unsupported) == (Verdict.PASSED, ())
    assert on.score > 0
    assert off.verdict is not Verdict.PASSED
    assert off.score == 0


def test_link_texts_count_as_the_pages_own_words():
    page = counted("Quarterly results", "Revenue rose and costs fell.")
    assert assess(page, Method(), link_texts=["Quarterly results"]).verdict is Verdict.PASSED
    assert assess(page, without(Step.LINKS), link_texts=["Quarterly results"]).score == 0


def test_synonyms_pool_their_counts():
    (pooled,) = terms("car car automobile", Method(steps=frozenset({Step.SYNONYMS})))
    assert (pooled.word, pooled.uses, pooled.aliases) == ("car", 3, ("automobile",))


def test_a_synonym_in_the_title_scores_as_the_word_itself():
    assert (
        assess(counted("Automobile upkeep", CAR), PAPER).score == assess(counted("Car maintenance", CAR), PAPER).score
    )


def test_the_title_is_not_expanded():
    assert assess(counted("Poodles", "The dog barked at another dog."), PAPER).unsupported == ("poodles",)


def test_the_rest_of_the_page_chooses_between_senses():
    def counts(text, method):
        return {term.key: term.uses for term in terms(text, method)}

    # Tripoli is also a city of Lebanon, and a kind of stone.
    libyan, lebanese = "Tripoli " * 4 + "Benghazi", "Tripoli " * 4 + "Beirut"
    assert counts(libyan, Method())["libya"] > counts(libyan, without(Step.CONTEXT))["libya"]
    assert counts(lebanese, Method())["lebanon"] > 2 * counts(lebanese, Method()).get("libya", 0)
    assert counts(lebanese, without(Step.CONTEXT))["lebanon"] < counts(lebanese, without(Step.CONTEXT))["libya"]


def test_the_template_neither_counts_nor_takes_a_rank():
    page = counted("Quince | Fenwick", "Fenwick Fenwick Fenwick quince quince day")
    assert assess(page, BARE, own_title="Quince").score == 100
    assert assess(page._replace(title="Medlar | Fenwick"), BARE, own_title="Medlar").score == 0


@pytest.mark.parametrize("metric", Metric)
def test_a_title_whose_words_rank_low_does_not_fail(metric):
    page = counted("Good day", " ".join(f"w{n} w{n}" for n in range(200)) + " good day")
    assert assess(page, Method(metric=metric)).verdict is Verdict.PASSED


def test_words_outside_the_main_text_keep_a_title_from_failing():
    page = counted("Storm damage", CAR)._replace(elsewhere=("damage", "storm"))
    assert assess(page, PAPER).verdict is Verdict.CANT_TELL


def test_an_unrelated_title_fails_and_a_possible_paraphrase_is_left_for_review():
    text = "The striker scored twice, and the goalkeeper saved a penalty as the league champions won the match."
    assert assess(counted("Baking sourdough bread", text), PAPER).verdict is Verdict.FAILED
    assert assess(counted("Soccer tournament", text), PAPER)[:2] == (0, Verdict.CANT_TELL)


def test_a_title_of_stop_words_is_not_scored():
    assert assess(counted("And so on", CAR), PAPER) is None


@given(
    st.text(max_size=30),
    st.text(max_size=100),
    st.sampled_from(["en", "de", "zh", None]),
    st.builds(Method, st.sampled_from(Ranker), st.sampled_from(Metric), stop_words=st.sampled_from(StopWords)),
)
def test_any_text_gets_a_score_in_range(title, text, language, method):
    found = assess(counted(f"{title} quince", text, language), method)
    assert 0 <= found.score <= 100


@pytest.mark.parametrize(
    ("word", "language", "supporter", "relation"),
    [
        ("automobiles", "en", "car", Relation.SYNONYM),
        ("mice", "en", "mouse", Relation.SYNONYM),
        ("harvest", "en", "harvester", Relation.DERIVED),
        ("libya", "en", "libyan", Relation.DERIVED),
        ("libya", "en", "sirte", Relation.PLACE),
        ("dogs", "en", "poodle", Relation.NARROWER),
        ("chevaux", "fr", "jument", Relation.NARROWER),
        ("coches", "es", "automóvil", Relation.SYNONYM),
    ],
)
def test_supporters(word, language, supporter, relation):
    found, weight = supporters(word, language)[supporter]
    assert found is relation
    assert 0 < weight <= 1


def test_a_rare_sense_supports_less_than_a_common_one():
    found = supporters("automobile", "en")
    assert found["car"][1] > 2 * found.get("machine", (None, 0))[1]


@pytest.mark.parametrize(("word", "language"), [("car", None), ("auto", "fi"), ("zorblat", "en"), ("", "en")])
def test_no_supporters_without_an_entry(word, language):
    assert not supporters(word, language)


@pytest.mark.parametrize("word", ["gesellschaft", "verantwortung", "information", "hamburger", "a" * 5000])
def test_words_that_only_look_like_compounds_stay_whole(word):
    assert compound_parts(word) == ()


def test_separable_verbs_are_found_clause_by_clause():
    text = "Die Firma stellt ein Auto vor, und der Zug kommt um acht an. Ab und zu regnet es."
    assert list(separable_verbs(text)) == ["vorstellen", "ankommen"]
