"""Which ranker suits a set of pages (section 3.1), and how low their titles score.

The thesis gives no threshold, and no fixed one would do: good titles average only 28%.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean, quantiles
from typing import NamedTuple, TypeVar

from aboutness.titles.method import Method, Metric, Ranker
from aboutness.titles.profiles.summary import Calibration
from aboutness.titles.ranking.metrics import Placing, average_precision, measure

Item = TypeVar("Item")

FEWEST_PAGES = 20
# A floor is the score that one in this many of a site's titles is at or below.
FLOOR_ONE_IN = 20


class Trial(NamedTuple):
    """Where each ranker places three titles on one page. A title that has no terms is not placed."""

    whole: dict[Ranker, Placing]
    subject: dict[Ranker, Placing]
    """The page's title without its site's template."""
    wrong: dict[Ranker, Placing]
    """Another page's title, also without the template."""


def calibrate(trials: Iterable[Trial]) -> Calibration | None:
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

    return Calibration(
        {ranker: margin(ranker) for ranker in Ranker},
        {ranker: {metric: floor(ranker, metric) for metric in Metric} for ranker in Ranker},
    )


def even_sample(items: Sequence[Item], most: int) -> list[Item]:
    """Up to `most` items, at equal steps, so that every run takes the same."""
    count = min(len(items), most)
    return [items[number * len(items) // count] for number in range(count)]
