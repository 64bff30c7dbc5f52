"""The part of a profile that is read first: which site it is for, and what it found for each language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from aboutness.titles.method import Metric, Ranker
from aboutness.titles.profiles.scope import ProfileScope


@dataclass(frozen=True, slots=True)
class Calibration:
    margins: Mapping[Ranker, float]
    """How much more Average Precision a page's own title gets than another page's, on average.

    Precision alone would favour a ranker that proposes the same words for every page.
    """
    floors: Mapping[Ranker, Mapping[Metric, float]]
    """The score that the lowest 5% of the site's titles are at or below."""

    @property
    def best(self) -> Ranker:
        return max(Ranker, key=self.margins.__getitem__)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            {ranker: float(stored["margins"][ranker]) for ranker in Ranker},
            {ranker: {metric: float(stored["floors"][ranker][metric]) for metric in Metric} for ranker in Ranker},
        )


class LanguageSummary(NamedTuple):
    pages: int
    calibration: Calibration | None
    """None where there were too few pages."""


@dataclass(frozen=True, slots=True)
class ProfileSummary:
    scope: ProfileScope
    languages: Mapping[str, LanguageSummary]
    """By code, the commonest first, with "" for pages whose language is unknown."""

    @property
    def pages(self) -> int:
        return sum(language.pages for language in self.languages.values())

    def calibration(self, language: str | None) -> Calibration | None:
        known = self.languages.get(language or "")
        return known.calibration if known else None
