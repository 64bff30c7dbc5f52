"""A page's ranked terms."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from aboutness.errors import AboutnessError
from aboutness.page import Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.titles.method import KEYWORDS, Method, Ranker
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.ranking.concept_table import ConceptTable
from aboutness.titles.ranking.scoring import prepare
from aboutness.titles.reading.digest import digest
from aboutness.titles.reading.word_counts import read_words
from aboutness.titles.site.statistics import contribution


class Keyword(NamedTuple):
    term: str
    weight: float
    uses: float
    """With those of its synonyms and a share of its kinds'. 0 for a word that Witbrock-Mittal proposes."""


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
    """The `top` terms of each page's text. By default they are ranked by TF-IDF, with the site's stored profile."""
    if top < 1:
        raise AboutnessError(f"the number of keywords must be at least 1, not {top}")
    table = None if concepts is None else ConceptTable.read(concepts)
    job = partial(_keywords_of, method or KEYWORDS, top, profiles or Profiles.stored(), table)
    return map_pages(job, inputs, workers=workers, progress=progress)


def _keywords_of(method: Method, top: int, profiles: Profiles, table: ConceptTable | None, page: Page) -> PageKeywords:
    if page.obstacle:
        return PageKeywords(page.source, page.language, reason=page.obstacle.reason)
    summary = digest(page)
    profile = profiles.pick(contribution(summary), summary.links)
    analysis, ranker = prepare(read_words(table.enrich(page) if table else page), method, profile)
    found = tuple(Keyword(term.word, weight, term.count) for term, weight in analysis.ranking(ranker)[:top])
    reason = None if found else "it has only stop words"
    return PageKeywords(page.source, page.language, found, ranker, profile.name if profile else None, reason)
