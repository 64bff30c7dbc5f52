"""Scores and judges batches of pages, now that their sites are known."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from aboutness.language.words import fold
from aboutness.titles import suggestions
from aboutness.titles.case import Case
from aboutness.titles.digest import Digest
from aboutness.titles.features import features
from aboutness.titles.judgement import judge
from aboutness.titles.model import default_scorer
from aboutness.titles.results import TitleResult, Verdict
from aboutness.titles.rules import form, uniqueness
from aboutness.titles.survey import Survey, unseal

if TYPE_CHECKING:
    from aboutness.titles.ranking.method import Method
    from aboutness.titles.ranking.passages import Passage

# Between the threshold and this, a person has to look.
PASSING_SCORE = 80.0
SUGGESTIONS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Bench:
    known: Survey
    method: Method | None
    threshold: float | None
    ignore: frozenset[str]

    def score(self, batch: list[tuple[int, bytes]]) -> list[tuple[int, str, float]]:
        """The number, the site and the learned model's score, for each page that has a title and text."""
        pages = ((number, unseal(sealed)[0]) for number, sealed in batch)
        comparable = [(number, page, page.evidence) for number, page in pages if page.evidence]
        found = default_scorer().scores([features(self._case(number, page), own) for number, page, own in comparable])
        return [(number, page.site, value) for (number, page, _), value in zip(comparable, found, strict=True)]

    def judge(
        self, scores: Mapping[int, tuple[float, float]], batch: list[tuple[int, bytes]]
    ) -> list[tuple[TitleResult, list[str]]]:
        """`scores` has each page's score and threshold. A result comes with several suggestions, as some get taken."""
        judged = []
        for number, sealed in batch:
            page, passage = unseal(sealed)
            case = self._case(number, page)
            if self.method and passage:
                self._rank(case, passage, self.method)
            elif number in scores:
                score, usual = scores[number]
                case.rate(score, _verdict(score, usual if self.threshold is None else self.threshold, PASSING_SCORE))
            result = judge(case, self.ignore)
            judged.append((result, _suggestions(case, result)))
        return judged

    def _case(self, number: int, page: Digest) -> Case:
        case = Case(page, self.known.statistics(number, page), self.known.link_texts(number, page))
        case.duplicate = self.known.duplicates.found.get(number)
        case.series = self.known.duplicates.series.get(number, 0)
        case.profile = self.known.profiles.get(number)
        return case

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
