"""The second pass of an audit: score and judge a batch of pages, now that their sites are known."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from aboutness.language.words import fold
from aboutness.titles import suggestions
from aboutness.titles.case import Case
from aboutness.titles.features import features
from aboutness.titles.judgement import judge
from aboutness.titles.model import FAILING_SCORE, PASSING_SCORE, default_scorer
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import form, uniqueness
from aboutness.titles.survey import Survey, unseal

if TYPE_CHECKING:
    from aboutness.titles.ranking.method import Method
    from aboutness.titles.ranking.passages import Passage

SUGGESTIONS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Bench:
    known: Survey
    method: Method | None
    threshold: float | None
    ignore: frozenset[str]

    def __call__(self, batch: list[tuple[int, bytes]]) -> list[tuple[TitleResult, list[str]]]:
        """Each result comes with suggestions, since another page may have taken the best."""
        cases = []
        for number, sealed in batch:
            page, passage = unseal(sealed)
            case = Case(page, self.known.statistics(number, page), self.known.link_texts(number, page))
            case.duplicate = self.known.duplicates.found.get(number)
            case.series = self.known.duplicates.series.get(number, 0)
            case.profile = self.known.profiles.get(number)
            if self.method and passage:
                self._rank(case, passage, self.method)
            cases.append(case)
        if not self.method:
            self._score(cases)
        results = [judge(case, self.ignore) for case in cases]
        return [(result, _suggestions(case, result)) for case, result in zip(cases, results, strict=True)]

    def _score(self, cases: list[Case]) -> None:
        comparable = [(case, case.page.evidence) for case in cases if case.page.evidence]
        scores = default_scorer().scores([features(case, evidence) for case, evidence in comparable])
        threshold = FAILING_SCORE if self.threshold is None else self.threshold
        for (case, _), score in zip(comparable, scores, strict=True):
            case.rate(score, _verdict(score, threshold, PASSING_SCORE))

    def _rank(self, case: Case, passage: Passage, method: Method) -> None:
        from aboutness.titles.ranking.scoring import assess

        subject = case.template.subject or None
        if found := assess(passage, method, own_title=subject, link_texts=case.inbound, profile=case.profile):
            case.key_words = found.key_terms
            own = found.verdict if self.threshold is None else _verdict(found.score, self.threshold, 0)
            case.rate(found.score, own)
        else:
            case.rate(None, Verdict.CANT_TELL)


def _verdict(score: float, failing: float, passing: float) -> Verdict:
    return Verdict.FAILED if score < failing else Verdict.CANT_TELL if score < passing else Verdict.PASSED


def _suggestions(case: Case, result: TitleResult) -> list[str]:
    if case.page.obstacle or not result.findings:
        return []
    broken = {finding.rule for finding in result.findings}
    if form.garbled_title.name in broken:
        titles = suggestions.repairs(case)
    elif result.verdict is Verdict.FAILED:
        titles = suggestions.replacements(case)
    elif uniqueness.duplicate_title.name in broken:
        titles = suggestions.distinctions(case)
    elif form.long_title.name in broken:
        titles = suggestions.shortenings(case)
    else:
        return []
    free = (title for title in titles if title not in case.site.titles and fold(title) != fold(case.title))
    return list(islice(filter(form.is_legible, free), SUGGESTIONS_TRIED))
