"""Judges a title by one of the ranking methods."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.titles.method import Method, Ranker
from aboutness.titles.profiles.profile import Profile
from aboutness.titles.profiles.summary import Calibration
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.background import FOLDER
from aboutness.titles.ranking.collection import Collection
from aboutness.titles.ranking.metrics import measure
from aboutness.titles.ranking.rankers import Ranked
from aboutness.titles.reading.word_counts import PageWords
from aboutness.titles.results import Verdict

SHIPPED_CALIBRATION = FOLDER / "calibration.json"
KEY_TERMS = 8
# Shares of a title's words that the page lacks. A low score alone says little: a good title's words often rank low.
FAILING_UNSUPPORTED, DOUBTFUL_UNSUPPORTED = 0.75, 0.5
# A title this close to its page by word vectors may be a rewording, and is not failed. One unrelated title in ten is.
POSSIBLE_PARAPHRASE = 0.38
# With fewer pages in a language, the shipped counts say more than the site's own.
FEWEST_PROFILE_PAGES = 3

_COLLECTIONS: WeakKeyDictionary[Profile, dict[str | None, Collection | None]] = WeakKeyDictionary()


class Assessment(NamedTuple):
    score: float
    """From 0 to 100."""
    verdict: Verdict
    unsupported: tuple[str, ...]
    """The folded words of the title that the page lacks, in any form or as a synonym."""
    key_terms: tuple[str, ...]


def assess(
    counted: PageWords,
    method: Method,
    *,
    own_title: str | None = None,
    link_texts: Iterable[str] = (),
    profile: Profile | None = None,
) -> Assessment | None:
    """A title's score and verdict, or None if it has no terms to compare.

    `own_title` is the title without its site's template, so it is empty for a title that only names the site.
    """
    subject = counted.title if own_title is None else own_title
    site, known_texts = known_of(counted, profile)
    analysis = Analysis(counted, method, site, dict.fromkeys((*link_texts, *known_texts)))
    own_calibration = profile and profile.summary.calibration(counted.language)
    ranker = method.ranker or (own_calibration.best if own_calibration else Ranker.TF_IDF)
    ranking = analysis.without_template(analysis.ranking(ranker), counted.title, subject)
    key_terms = tuple(one.term.word for one in ranking if one.term.uses)[:KEY_TERMS]
    if not subject:
        # The rules decide whether the site's name is title enough, as it is on a home page.
        return Assessment(0.0, Verdict.CANT_TELL, (), key_terms)
    if (match := analysis.match(ranking, subject)) is None:
        return None
    score = measure(match.placing, method.metric, method.beta)
    calibration = own_calibration or _shipped_calibration()
    # A word that is anywhere on the page is not absent, since we may have taken the wrong part for the main text.
    absent = tuple(word for word in match.unsupported if word not in counted.elsewhere)
    verdict = Verdict.CANT_TELL if len(match.unsupported) > DOUBTFUL_UNSUPPORTED * match.words else Verdict.PASSED
    if (
        score <= calibration.floors[ranker][method.metric]
        and len(absent) >= FAILING_UNSUPPORTED * match.words
        and _likeness(absent, analysis.ranking(Ranker.TF_IDF), counted.language) < POSSIBLE_PARAPHRASE
    ):
        verdict = Verdict.FAILED
    return Assessment(100 * score, verdict, absent, key_terms)


def known_of(counted: PageWords, profile: Profile | None) -> tuple[Collection | None, tuple[str, ...]]:
    """What a profile adds to a page: the counts of its site, if there are enough, and the texts of links to it."""
    return (_collection(profile, counted.language), profile.link_texts(counted.address)) if profile else (None, ())


def _collection(profile: Profile, language: str | None) -> Collection | None:
    """Counting a profile's words is slow, so the counts are kept for as long as the profile is."""
    made = _COLLECTIONS.setdefault(profile, {})
    if language not in made:
        pages = profile.page_words(language)
        made[language] = Collection(pages) if len(pages) >= FEWEST_PROFILE_PAGES else None
    return made[language]


def _likeness(words: Sequence[str], ranking: Sequence[Ranked], language: str | None) -> float:
    """The cosine between the vectors of some words and of a page's terms, or 0 where either has none."""
    table, stem = lexicon(language), stemmer(language)

    def vectors(forms: Iterable[str]) -> NDArray[np.float32]:
        return table.meanings_of(map(stem, forms))

    title = vectors(words).sum(axis=0)
    page = np.sqrt([one.weight for one in ranking]) @ vectors(one.term.word for one in ranking)
    return float(title @ page / (np.linalg.norm(title) * np.linalg.norm(page) or 1))


@cache
def _shipped_calibration() -> Calibration:
    return Calibration.from_json(json.loads(SHIPPED_CALIBRATION.read_bytes()))
