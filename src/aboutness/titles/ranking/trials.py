"""Tries every ranker on pages whose titles are assumed to be good."""

from collections.abc import Iterator, Sequence

from aboutness.titles.method import Method, Ranker
from aboutness.titles.profiles.pages import TitledPage
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.calibration import Trial
from aboutness.titles.ranking.collection import Collection


def trials(examples: Sequence[TitledPage], method: Method, site: Collection | None) -> Iterator[Trial]:
    for number, (counted, subject, link_texts) in enumerate(examples):
        # Neighbours by address are often about the same thing, so the wrong title comes from far away.
        other = examples[number - len(examples) // 2]
        titles = ((counted.title, None), (counted.title, subject), (other.counted.title, other.subject))
        analysis, trial = Analysis(counted, method, site, link_texts), Trial({}, {}, {})
        for ranker in Ranker:
            ranking = analysis.ranking(ranker)
            for placings, title in zip(trial, titles, strict=True):
                if match := analysis.match(ranking, *title):
                    placings[ranker] = match.placing
        yield trial
