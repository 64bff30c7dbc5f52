"""Audits the titles of any input."""

import pickle
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.errors import AboutnessError
from aboutness.language.words import fold
from aboutness.page import Page
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.spool import Spool
from aboutness.titles.method import Method
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.reading.digest import digest
from aboutness.titles.reading.word_counts import read_words
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import RULES
from aboutness.titles.rules.judgement import judge
from aboutness.titles.scorer.features import features
from aboutness.titles.scorer.model import default_scorer
from aboutness.titles.scorer.threshold import thresholds
from aboutness.titles.site.sites import SiteEntry, Sites
from aboutness.titles.suggestions import suggest

if TYPE_CHECKING:
    from aboutness.titles.profiles.profile import Profile
    from aboutness.titles.ranking.concept_table import ConceptTable

PAGES_PER_BATCH = 100
# Between the threshold and this, a person has to look.
PASSING_SCORE = 80.0


def analyse(
    inputs: InputsLike,
    *,
    threshold: float | None = None,
    ignore: Collection[str] = (),
    draft: str | None = None,
    method: Method | None = None,
    profiles: Profiles | None = None,
    concepts: str | PathLike[str] | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """Judge every page's title, in the order of the input.

    A title fails if it scores below `threshold`, which by default follows the site. `ignore` names rules to turn
    off. `draft` is judged in place of the title of the input's one page. `method` scores in place of the learned
    model, and `concepts` names a table of what belongs to what. All pages are read before the first result, since
    each is judged beside the rest of its site.
    """
    if threshold is not None and not 0 <= threshold <= 100:
        raise AboutnessError(f"the threshold is a score from 0 to 100, not {threshold}")
    if unknown := sorted(set(ignore) - set(RULES)):
        raise AboutnessError(f"there is no rule '{unknown[0]}'; the rules are {', '.join(RULES)}")
    table = None
    if concepts is not None:
        from aboutness.titles.ranking.concept_table import ConceptTable

        table = ConceptTable.read(Path(concepts))
    workers, profiles = workers or Workers(), profiles or Profiles.stored()
    read = partial(_read, draft=draft, concepts=table, with_words=method is not None)
    with Spool[bytes]() as digests:
        chosen: list[Profile | None] = []

        def entries() -> Iterator[tuple[SiteEntry, "Profile | None"]]:
            for entry, packed in map_pages(read, inputs, workers=workers, progress=progress):
                digests.append(packed)
                chosen.append(profiles.pick(entry.contribution, entry.links))
                yield entry, chosen[-1]

        sites = Sites(entries())
        if draft is not None and len(digests) > 1:
            raise AboutnessError(f"a draft title is judged against one page, and the input has {len(digests)}")
        scores = {} if method else _scores(workers.map(partial(_score, sites), _batches(digests)))
        job = partial(_judge, sites, chosen, scores, method, threshold, frozenset(ignore))
        yield from _with_suggestions(workers.map(job, _batches(digests)))


def _read(
    page: Page, *, draft: str | None, concepts: "ConceptTable | None", with_words: bool
) -> tuple[SiteEntry, bytes]:
    if draft is not None:
        page = replace(page, title=" ".join(draft.split()), title_count=1)
    if concepts:
        page = concepts.enrich(page)
    found = digest(page)
    counted = read_words(page) if with_words and found.evidence else None
    return SiteEntry.of(found), pickle.dumps((found._replace(links=()), counted), pickle.HIGHEST_PROTOCOL)


def _score(sites: Sites, batch: list[tuple[int, bytes]]) -> list[tuple[int, str, float]]:
    pages = [(number, page) for number, packed in batch if (page := pickle.loads(packed)[0]).evidence]
    found = default_scorer().scores([features(sites.context(number, page), page.evidence) for number, page in pages])
    return [(number, page.site, value) for (number, page), value in zip(pages, found, strict=True)]


def _judge(
    sites: Sites,
    profiles: "list[Profile | None]",
    scores: dict[int, tuple[float, float]],
    method: Method | None,
    threshold: float | None,
    ignore: frozenset[str],
    batch: list[tuple[int, bytes]],
) -> list[tuple[TitleResult, list[str]]]:
    judged = []
    for number, packed in batch:
        page, counted = pickle.loads(packed)
        context, profile = sites.context(number, page), profiles[number]
        if method and counted:
            from aboutness.titles.ranking.scoring import assess

            subject = context.template.subject or None
            if found := assess(counted, method, own_title=subject, link_texts=context.inbound, profile=profile):
                own = found.verdict if threshold is None else _verdict(found.score, threshold, 0)
                context = replace(context, ranked_words=found.key_terms).rated(found.score, own)
            else:
                context = context.rated(None, Verdict.CANT_TELL)
        elif number in scores:
            score, usual = scores[number]
            context = context.rated(score, _verdict(score, usual if threshold is None else threshold, PASSING_SCORE))
        result = judge(context, ignore, profile.name if profile else None)
        judged.append((result, suggest(context, result)))
    return judged


def _verdict(score: float, failing: float, passing: float) -> Verdict:
    return Verdict.FAILED if score < failing else Verdict.CANT_TELL if score < passing else Verdict.PASSED


def _batches(digests: Spool[bytes]) -> Iterator[list[tuple[int, bytes]]]:
    numbered = enumerate(digests)
    return iter(lambda: list(islice(numbered, PAGES_PER_BATCH)), [])


def _scores(scored: Iterable[list[tuple[int, str, float]]]) -> dict[int, tuple[float, float]]:
    if not (rows := list(chain.from_iterable(scored))):
        return {}
    numbers, sites, scores = zip(*rows, strict=True)
    return dict(zip(numbers, zip(scores, thresholds(scores, sites), strict=True), strict=True))


def _with_suggestions(judged: Iterable[list[tuple[TitleResult, list[str]]]]) -> Iterator[TitleResult]:
    """No two pages of a site are offered the same title."""
    offered: set[tuple[str, str]] = set()
    for result, options in chain.from_iterable(judged):
        choice = next((title for title in options if (result.site, fold(title)) not in offered), None)
        if choice:
            offered.add((result.site, fold(choice)))
        yield replace(result, suggestion=choice) if choice else result
