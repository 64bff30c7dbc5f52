"""A page's ranked terms."""

import os
import re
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
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.asides import asides
from aboutness.titles.ranking.concept_table import ConceptTable
from aboutness.titles.ranking.prior import is_label
from aboutness.titles.ranking.scoring import known_of
from aboutness.titles.ranking.terms import Term
from aboutness.titles.reading.word_counts import LONGEST_TEXT, read_words

_ORDINAL = re.compile(r"\d+(st|nd|rd|th|e|er|è?re|[eè]me)")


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
    """The `top` terms of each page's text, without addresses, numbers and lone letters.

    Unless the `method` names a ranker, it is TF-IDF for a page whose site has a profile, and Naive Bayes for others.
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
    counted = read_words(table.enrich(page) if table else page)
    site, link_texts = known_of(counted, profile)
    # With a site's counts, Naive Bayes puts the site's name first. Without them, TF-IDF puts any rare name first.
    ranker = method.ranker or (Ranker.TF_IDF if site else Ranker.NAIVE_BAYES)
    ranking = Analysis(counted, method, site, link_texts, asides(page.text[:LONGEST_TEXT])).ranking(ranker)
    found = tuple(islice((Keyword(term.word, weight, term.uses) for term, weight in ranking if _tells(term)), top))
    reason = None if found else "it has only stop words, numbers and addresses"
    return PageKeywords(page.source, page.language, found, ranker, profile.name if profile else None, reason)


def _tells(term: Term) -> bool:
    """A broader concept that the page never names is seldom its subject: any few countries imply "NATO"."""
    is_only_implied = term.uses and term.place is None
    return not (is_only_implied or is_label(term.word) or _ORDINAL.fullmatch(term.word))
