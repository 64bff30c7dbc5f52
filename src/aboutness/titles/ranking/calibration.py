"""Which ranker suits a set of pages (section 3.1), and how low their titles score.

The thesis leaves the threshold to future work. Scores mean little by themselves: a sound site averages 28%.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, quantiles
from typing import Any, Self, TypeVar

from aboutness.titles.ranking.method import Method, Metric, Ranker
from aboutness.titles.ranking.metrics import Placing, measure

Item = TypeVar("Item")

FEWEST_PAGES = 20
# The floor is the score that one title in this many falls to.
FLOOR_ONE_IN = 20


@dataclass(frozen=True, slots=True)
class Calibration:
    average_precision: Mapping[Ranker, float]
    """The mean, over titles without their template."""
    floors: Mapping[Ranker, Mapping[Metric, float]]

    @property
    def best(self) -> Ranker:
        return max(Ranker, key=self.average_precision.__getitem__)

    @classmethod
    def of(cls, trials: Iterable[Mapping[Ranker, Placing]]) -> Self | None:
        """None where there are too few pages to tell."""
        pages = list(filter(None, trials))
        if len(pages) < FEWEST_PAGES:
            return None

        def scores(ranker: Ranker, metric: Metric) -> list[float]:
            return [measure(page[ranker], metric, Method().beta) for page in pages]

        def floor(ranker: Ranker, metric: Metric) -> float:
            return round(quantiles(scores(ranker, metric), n=FLOOR_ONE_IN, method="inclusive")[0], 6)

        return cls(
            {ranker: round(fmean(scores(ranker, Metric.AVERAGE_PRECISION)), 6) for ranker in Ranker},
            {ranker: {metric: floor(ranker, metric) for metric in Metric} for ranker in Ranker},
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            {ranker: float(stored["average_precision"][ranker]) for ranker in Ranker},
            {ranker: {metric: float(stored["floors"][ranker][metric]) for metric in Metric} for ranker in Ranker},
        )


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """An even sample, the same in every run."""
    count = min(len(items), most)
    return [items[number * len(items) // count] for number in range(count)]
