"""Tries every ranker on pages whose titles are taken to be sound."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from aboutness.titles.profiles.lessons import Example
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.method import Method, Ranker
from aboutness.titles.ranking.metrics import Placing

if TYPE_CHECKING:
    from aboutness.titles.ranking.collection import Collection


class Trial(NamedTuple):
    whole: dict[Ranker, Placing]
    subject: dict[Ranker, Placing]
    """Of the title without its site's template. Either is empty if it has no terms."""


def trials(examples: Iterable[Example], method: Method, site: "Collection | None") -> Iterator[Trial]:
    for passage, subject, link_texts in examples:
        analysis, trial = Analysis(passage, method, site, link_texts), Trial({}, {})
        for ranker in Ranker:
            ranking = analysis.ranking(ranker)
            for placings, title in ((trial.whole, None), (trial.subject, subject)):
                if match := analysis.match(ranking, title):
                    placings[ranker] = match.placing
        yield trial
