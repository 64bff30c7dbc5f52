"""Tries every ranker on pages whose titles are assumed to be good."""

from collections.abc import Iterator, Sequence

from aboutness.titles.method import Method, Ranker
from aboutness.titles.profiles.pages import TitledPage
from aboutness.titles.ranking.analysis import Analysis
from aboutness.titles.ranking.calibration import Trial
from aboutness.titles.ranking.collection import Collection


def trials(
    examples: Sequence[TitledPage], method: Method, site: Collection | None, *, wrong_titles: bool = True
) -> Iterator[Trial]:
    for number, (counted, subject, link_texts) in enumerate(examples):
        # Neighbours by address are often about the same thing, so the wrong title comes from far away.
        other = examples[number - len(examples) // 2]
        analysis, trial = Analysis(counted, method, site, link_texts), Trial({}, {}, {})
        tried = [(trial.whole, counted.title, None), (trial.subject, counted.title, subject)]
        if wrong_titles:
            tried.append((trial.wrong, other.counted.title, other.subject))
        for ranker in Ranker:
            ranking = analysis.ranking(ranker)
            for placings, title, part in tried:
                if match := analysis.match(ranking, title, part):
                    placings[ranker] = match.placing
        yield trial
