"""A page's ranked terms."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.language.stems import stemmer
from aboutness.page import Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.titles.method import KEYWORDS, Method, Ranker, Reduction
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.ranking.concept_table import ConceptTable
from aboutness.titles.ranking.prior import is_label
from aboutness.titles.ranking.scoring import analysis_for
from aboutness.titles.reading.word_counts import read_words


class Keyword(NamedTuple):
    term: str
    weight: float
    uses: float
    """Synonyms count too, and narrower words in part, as "poodle" for "dog". 0 for a word that the page lacks."""


@dataclass(frozen=True, slots=True)
class PageKeywords:
    source: str
    language: str | None
    keywords: tuple[Keyword, ...] = ()
    ranker: Ranker | None = None
    profile: str | None = None
    reason: str | None = None
    """Why the page has no keywords."""


def keywords(
    inputs: InputsLike,
    *,
    method: Method | None = None,
    top: int = 10,
    profiles: Profiles | None = None,
    concepts: str | os.PathLike[str] | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[PageKeywords]:
    """The `top` terms of each page's text, without bare numbers and lone letters.

    By default they are ranked by TF-IDF, with the site's stored profile.
    """
    if top < 1:
        raise AboutnessError(f"the number of keywords must be at least 1, not {top}")
    table = None if concepts is None else ConceptTable.read(concepts)
    job = partial(_keywords_of, method or KEYWORDS, top, profiles or Profiles.stored(), table)
    return map_pages(job, inputs, workers=workers, progress=progress)


def _keywords_of(method: Method, top: int, profiles: Profiles, table: ConceptTable | None, page: Page) -> PageKeywords:
    if page.obstacle:
        return PageKeywords(page.source, page.language, reason=page.obstacle.reason)
    if method.reduction is Reduction.SNOWBALL and stemmer(page.language) is str:
        # Snowball lacks some languages that have a dictionary, such as Ukrainian.
        method = replace(method, reduction=Reduction.HYBRID)
    profile = profiles.for_page(page)
    analysis, ranker = analysis_for(read_words(table.enrich(page) if table else page), method, profile)
    ranked = (Keyword(term.word, weight, term.uses) for term, weight in analysis.ranking(ranker))
    found = tuple(islice((keyword for keyword in ranked if not is_label(keyword.term)), top))
    reason = None if found else "it has only stop words and numbers"
    return PageKeywords(page.source, page.language, found, ranker, profile.name if profile else None, reason)
