"""Audits the titles of any input.

1. Workers read each page, find where its title was written, and keep a digest of it.
2. This process learns each site's template and shared titles, while workers resolve its links.
3. Workers put each digest in its context, score its title, apply the rules and look for better titles.
4. This process gives each better title to one page only.
"""

import pickle
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aboutness import tallies
from aboutness.errors import AboutnessError
from aboutness.language.words import fold
from aboutness.page import Page
from aboutness.parallel import Workers, batched
from aboutness.sources import InputsLike, Progress, as_inputs, map_pages
from aboutness.sources.pages import warn
from aboutness.spool import Spool
from aboutness.titles.chosen.titles import ChosenTitles, TitlesLike
from aboutness.titles.method import Method
from aboutness.titles.origins.tracing import Tracer
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.reading.digest import digest
from aboutness.titles.reading.word_counts import PageWords, read_words
from aboutness.titles.results import Origin, TitleResult, Verdict
from aboutness.titles.rules import RULES
from aboutness.titles.rules.judgement import judge
from aboutness.titles.rules.rule import Rating
from aboutness.titles.scorer.stages import FAILING_SCORE, PASSING_SCORE, scores
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.links import link_targets
from aboutness.titles.site.sites import SiteEntry, Sites
from aboutness.titles.suggestions import suggest

if TYPE_CHECKING:
    from aboutness.titles.profiles.profile import Profile
    from aboutness.titles.ranking.concept_table import ConceptTable

PAGES_PER_BATCH = 100


def analyse(
    inputs: InputsLike,
    *,
    threshold: float | None = None,
    ignore: Collection[str] = (),
    draft: str | None = None,
    titles: TitlesLike | None = None,
    method: Method | None = None,
    profiles: Profiles | None = None,
    concepts: str | PathLike[str] | None = None,
    count_links: bool = False,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """Judge every page's title, in the order of the input.

    A title fails if it scores below `threshold`. `ignore` names rules to turn off. `draft` is judged in place of the
    title of the input's one page, and `titles` in place of those of the pages that they name. `method` scores in place
    of the learned model, and `concepts` names a table of what belongs to what. `count_links` fills `inbound_links`.
    All pages are read before the first result, since each is judged beside the rest of its site.
    """
    if threshold is not None and not 0 <= threshold <= 100:
        raise AboutnessError(f"the threshold is a score from 0 to 100, not {threshold}")
    if unknown := sorted(set(ignore) - set(RULES)):
        raise AboutnessError(f"there is no rule '{unknown[0]}'; the rules are {', '.join(RULES)}")
    if draft is not None and titles is not None:
        raise AboutnessError("give one draft title or a table of titles, not both")
    workers, profiles = workers or Workers(), profiles or Profiles.stored()
    inputs = as_inputs(inputs)
    chosen = None if titles is None else ChosenTitles(titles, inputs)
    read = Digester(Tracer(), draft, chosen, _concept_table(concepts), method is not None, count_links)
    pages = map_pages(read, inputs, workers=workers, progress=progress)
    if chosen:
        pages = _checked(pages, chosen)
    elif draft is not None:
        pages = _only_one(pages)
    yield from judge_pages(pages, profiles, workers, threshold=threshold, ignore=ignore, method=method)


def judge_pages(
    pages: Iterable["DigestedPage"],
    profiles: Profiles,
    workers: Workers,
    *,
    threshold: float | None,
    ignore: Collection[str],
    method: Method | None = None,
) -> Iterator[TitleResult]:
    """Steps 2 to 4, which `fix` repeats without reading the pages again."""
    with Spool[bytes]() as digests:
        job = _Judge(Sites(_entries(pages, digests, profiles), workers), method, threshold, frozenset(ignore))
        yield from _with_suggestions(
            chain.from_iterable(workers.map(job, batched(enumerate(digests), PAGES_PER_BATCH)))
        )


def _concept_table(path: str | PathLike[str] | None) -> "ConceptTable | None":
    if path is None:
        return None
    from aboutness.titles.ranking.concept_table import ConceptTable

    return ConceptTable.read(Path(path))


class DigestedPage(NamedTuple):
    entry: SiteEntry
    packed: bytes
    """The digest is pickled in the worker, so that it passes through the coordinating process unopened."""
    source: str
    choices: list[int]


@dataclass(frozen=True, slots=True)
class Digester:
    tracer: Tracer
    draft: str | None = None
    chosen: ChosenTitles | None = None
    concepts: "ConceptTable | None" = None
    with_words: bool = False
    count_links: bool = False

    def __call__(self, page: Page) -> DigestedPage:
        origin, draft, choices = self.tracer.origin(page), self.draft, []
        if self.chosen and (choices := self.chosen.numbers_for(page)):
            draft = self.chosen.choices[choices[0]].new_title
        elif draft is not None:
            draft = " ".join(draft.split())
        if draft is not None:
            page = replace(page, title=draft, title_count=max(page.title_count, 1) if choices else 1)
        if self.concepts:
            page = self.concepts.enrich(page)
        found = digest(page)
        counted = read_words(page) if self.with_words and found.evidence else None
        packed = pickle.dumps((found, counted, origin), pickle.HIGHEST_PROTOCOL)
        return DigestedPage(
            SiteEntry.of(found, link_targets(page) if self.count_links else None), packed, page.source, choices
        )


def _only_one(pages: Iterator[DigestedPage]) -> Iterator[DigestedPage]:
    yield from islice(pages, 1)
    if others := sum(1 for _ in pages):
        raise AboutnessError(f"a draft title is judged against one page, and the input has {others + 1}")


def _checked(pages: Iterable[DigestedPage], chosen: ChosenTitles) -> Iterator[DigestedPage]:
    """Says, once all have passed, which of the chosen titles found no page."""
    named = []
    for page in pages:
        named += [(page.source, page.choices)] * bool(page.choices)
        yield page
    if unused := chosen.unused(named):
        first = f"the first is {unused[0].address or unused[0].path} ({unused[0].where})"
        if not named:
            raise AboutnessError(f"none of the titles is for a page of the input; {first}")
        warn(f"Not tried: {tallies.counted(len(unused), 'title')} for no page of the input; {first}")


def _entries(
    pages: Iterable[DigestedPage], digests: Spool[bytes], profiles: Profiles
) -> Iterator[tuple[SiteEntry, "Profile | None"]]:
    """Stores each page's digest, and yields its entry with its profile."""
    for entry, packed, *_ in pages:
        digests.append(packed)
        yield entry, profiles.pick(entry.contribution, entry.links())


class _Unpacked(NamedTuple):
    context: PageContext
    counted: PageWords | None
    profile: "Profile | None"
    origin: Origin | None


@dataclass(frozen=True, slots=True)
class _Judge:
    sites: "Sites[Profile]"
    method: Method | None
    threshold: float | None
    ignore: frozenset[str]

    def __call__(self, batch: list[tuple[int, bytes]]) -> list[tuple[TitleResult, list[str]]]:
        """Each result comes with several suggestions, since other pages may take some."""
        pages = [self._unpack(*numbered) for numbered in batch]
        ratings = [self._ranked(page, self.method) for page in pages] if self.method else self._learned(pages)
        judged = []
        for (context, _, profile, origin), rating in zip(pages, ratings, strict=True):
            result = judge(context, rating, self.ignore, profile.name if profile else None)
            judged.append((replace(result, origin=origin) if origin else result, suggest(context, result)))
        return judged

    def _unpack(self, number: int, packed: bytes) -> _Unpacked:
        page, counted, origin = pickle.loads(packed)
        return _Unpacked(self.sites.context(number, page), counted, self.sites.known.get(number), origin)

    def _learned(self, pages: Sequence[_Unpacked]) -> Iterator[Rating]:
        contexts = [page.context for page in pages]
        failing = FAILING_SCORE if self.threshold is None else self.threshold
        for context, score in zip(contexts, scores(contexts), strict=True):
            if score is None:
                yield Rating()
            else:
                yield Rating(score, _verdict(score, failing, PASSING_SCORE), context.key_words)

    def _ranked(self, page: _Unpacked, method: Method) -> Rating:
        from aboutness.titles.ranking.scoring import assess

        context, counted, profile, _ = page
        if counted is None:
            return Rating()
        subject = context.template.subject
        if not (found := assess(counted, method, own_title=subject, link_texts=context.inbound, profile=profile)):
            return Rating(None, Verdict.CANT_TELL, context.key_words)
        verdict = found.verdict if self.threshold is None else _verdict(found.score, self.threshold, 0)
        return Rating(found.score, Verdict.PASSED if context.is_named_by_role else verdict, found.key_terms)


def _verdict(score: float, failing: float, passing: float) -> Verdict:
    return Verdict.FAILED if score < failing else Verdict.CANT_TELL if score < passing else Verdict.PASSED


def _with_suggestions(judged: Iterable[tuple[TitleResult, list[str]]]) -> Iterator[TitleResult]:
    """No two pages of a site are offered the same title."""
    offered: set[tuple[str, str]] = set()
    for result, options in judged:
        choice = next((title for title in options if (result.site, fold(title)) not in offered), None)
        if choice:
            offered.add((result.site, fold(choice)))
        yield replace(result, suggestion=choice) if choice else result
