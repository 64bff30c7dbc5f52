"""Audits the titles of any input."""

import pickle
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from aboutness.errors import AboutnessError
from aboutness.language.words import fold
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.titles import suggestions
from aboutness.titles.case import Case
from aboutness.titles.digest import Digest
from aboutness.titles.features import features
from aboutness.titles.judgement import judge
from aboutness.titles.model import default_scorer
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import RULES
from aboutness.titles.site import SiteStatistics
from aboutness.titles.spool import Spool
from aboutness.titles.survey import Survey, sight, survey

FAILING_SCORE = 10.0
PASSING_SCORE = 50.0
PAGES_PER_BATCH = 200
SUGGESTIONS_TRIED = 3


def analyse(
    inputs: InputsLike,
    *,
    threshold: float | None = None,
    ignore: Collection[str] = (),
    draft: str | None = None,
    method=None,
    profiles=None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """Judge every page's title, in the order of the input.

    A title fails if it scores below `threshold`. `ignore` names rules to turn off. `draft` is judged in place
    of the title of the input's one page. All pages are read before the first result, since each is judged
    beside the rest of its site.
    """
    threshold = FAILING_SCORE if threshold is None else threshold
    if not 0 <= threshold <= 100:
        raise AboutnessError(f"the threshold is a score from 0 to 100, not {threshold}")
    if unknown := sorted(set(ignore) - set(RULES)):
        raise AboutnessError(f"there is no rule '{unknown[0]}'; the rules are {', '.join(RULES)}")
    workers = workers or Workers()
    with Spool[bytes]() as sealed:
        known = survey(map_pages(partial(sight, draft=draft), inputs, workers=workers, progress=progress), sealed)
        if draft is not None and len(sealed) > 1:
            raise AboutnessError(f"a draft title is judged against one page, and the input has {len(sealed)}")
        numbered = enumerate(sealed)
        batches = iter(lambda: list(islice(numbered, PAGES_PER_BATCH)), [])
        offered: set[tuple[str, str]] = set()
        for judged in workers.map(_Bench(known, threshold, frozenset(ignore)), batches):
            for result, options in judged:
                choice = next((title for title in options if (result.site, fold(title)) not in offered), None)
                if choice:
                    offered.add((result.site, fold(choice)))
                yield replace(result, suggestion=choice) if choice else result


@dataclass(frozen=True, slots=True)
class _Bench:
    """The second pass. Each result comes with suggestions, of which the first that is still free is used."""

    known: Survey
    threshold: float
    ignore: frozenset[str]

    def __call__(self, batch: list[tuple[int, bytes]]) -> list[tuple[TitleResult, list[str]]]:
        cases = [self._case(number, pickle.loads(sealed)) for number, sealed in batch]
        comparable = [(case, case.page.evidence) for case in cases if case.page.evidence]
        rows = [features(case, found) for case, found in comparable]
        for (case, _), score in zip(comparable, default_scorer().scores(rows), strict=True):
            case.score = score
        results = [judge(case, self.ignore, None) for case in cases]
        return [(result, _suggestions(case, result)) for case, result in zip(cases, results, strict=True)]

    def _case(self, number: int, page: Digest) -> Case:
        if (site := self.known.sites.get(page.site)) is None:
            site = SiteStatistics()
            site.add(page)
        case = Case(page, site, self.known.inbound[page.address])
        case.threshold, case.doubt = self.threshold, PASSING_SCORE
        case.duplicate = self.known.duplicates.found.get(number)
        case.series = self.known.duplicates.series.get(number, 0)
        return case


def _suggestions(case: Case, result: TitleResult) -> list[str]:
    broken = {finding.rule for finding in result.findings}
    if case.page.obstacle:
        return []
    if result.verdict is Verdict.FAILED:
        titles = suggestions.replacements(case)
    elif "duplicate-title" in broken:
        titles = suggestions.distinctions(case)
    elif "long-title" in broken:
        titles = suggestions.shortenings(case)
    else:
        return []
    free = (title for title in titles if title not in case.site.titles and fold(title) != fold(case.title))
    return list(islice(free, SUGGESTIONS_TRIED))
