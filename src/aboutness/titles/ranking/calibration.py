"""Which ranker suits a set of pages (section 3.1), and how low their titles score.

The thesis leaves the threshold to future work. Scores mean little by themselves: a sound site averages 28%.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, quantiles
from typing import Any, NamedTuple, Self, TypeVar

from aboutness.titles.ranking.method import Method, Metric, Ranker
from aboutness.titles.ranking.metrics import Placing, average_precision, measure

Item = TypeVar("Item")

FEWEST_PAGES = 20
# The floor is the score that one title in this many falls to.
FLOOR_ONE_IN = 20


class Trial(NamedTuple):
    """Where each ranker places three titles on one page. A title that has no terms is not placed."""

    whole: dict[Ranker, Placing]
    subject: dict[Ranker, Placing]
    """The page's title without its site's template."""
    wrong: dict[Ranker, Placing]
    """The same, of another page's title."""


@dataclass(frozen=True, slots=True)
class Calibration:
    margins: Mapping[Ranker, float]
    """How much more Average Precision a page's own title gets than another page's, on average.

    Precision alone would favour a ranker that proposes the same words for every page.
    """
    floors: Mapping[Ranker, Mapping[Metric, float]]

    @property
    def best(self) -> Ranker:
        return max(Ranker, key=self.margins.__getitem__)

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> Self | None:
        """None where there are too few pages to tell."""
        pages = [trial for trial in trials if trial.subject]
        if len(pages) < FEWEST_PAGES:
            return None

        def margin(ranker: Ranker) -> float:
            wrong = [average_precision(page.wrong[ranker]) for page in pages if page.wrong]
            return round(fmean(average_precision(page.subject[ranker]) for page in pages) - fmean(wrong or [0]), 6)

        def floor(ranker: Ranker, metric: Metric) -> float:
            scores = [measure(page.subject[ranker], metric, Method().beta) for page in pages]
            return round(quantiles(scores, n=FLOOR_ONE_IN, method="inclusive")[0], 6)

        return cls(
            {ranker: margin(ranker) for ranker in Ranker},
            {ranker: {metric: floor(ranker, metric) for metric in Metric} for ranker in Ranker},
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            {ranker: float(stored["margins"][ranker]) for ranker in Ranker},
            {ranker: {metric: float(stored["floors"][ranker][metric]) for metric in Metric} for ranker in Ranker},
        )


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """An even sample, the same in every run."""
    count = min(len(items), most)
    return [items[number * len(items) // count] for number in range(count)]
