"""Compares each method's nuggets with those that people chose."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, harmonic_mean
from typing import NamedTuple

from aboutness.corpus.nuggets.candidates import MOST_WORDS, content_words
from aboutness.corpus.nuggets.pipelines import parse, prepared
from aboutness.corpus.nuggets.records import ALIKE, FEWEST, METHODS, NuggetMethod
from aboutness.corpus.topics import FailedTopic
from aboutness.corpus.topics.local import hmds_topic
from aboutness.errors import AboutnessError
from aboutness.language.words import words
from aboutness.sources.formats.hmds import hmds_topics


class Agreement(NamedTuple):
    precision: float
    recall: float

    @property
    def f(self) -> float:
        return float(harmonic_mean(self))


@dataclass(frozen=True, slots=True)
class MethodScore:
    """Means over the topics. As in the thesis, F is taken of the means."""

    method: NuggetMethod
    nuggets: float
    strict: Agreement
    """One to one, between nuggets that have nearly the same content words."""
    lenient: Agreement
    """The thesis's measure: one nugget contains the other, and each may match many."""


@dataclass(frozen=True, slots=True)
class NuggetEvaluation:
    topics: int
    scores: tuple[MethodScore, ...]
    failures: tuple[FailedTopic, ...]


def evaluate_nuggets(
    folder: str | os.PathLike[str], *, language: str | None = None, threshold: int = FEWEST, pipeline: str | None = None
) -> NuggetEvaluation:
    """Score all five methods on a folder in the hMDS layout."""
    from aboutness.corpus.nuggets.methods import apply_method

    if not (labelled := hmds_topics(Path(folder))):
        raise AboutnessError(f"{os.fspath(folder)}: not an hMDS folder, where each topic has a reference/summary.txt")
    rows: dict[NuggetMethod, list[tuple[int, Agreement, Agreement]]] = {method: [] for method in METHODS}
    failures = []
    for stored in labelled:
        if isinstance(topic := prepared(hmds_topic(stored, language), pipeline), FailedTopic):
            failures.append(topic)
            continue
        try:
            if not (chosen := list(stored.nuggets().values())):
                raise AboutnessError(f"{stored.folder}: its list of nuggets is empty")
        except AboutnessError as error:
            failures.append(FailedTopic(stored.id, str(error)))
            continue
        doc = parse(topic, pipeline)
        for method in METHODS:
            found = [nugget.text for nugget in apply_method(method, topic, doc, threshold).nuggets]
            rows[method].append((len(found), *compare(found, chosen, topic.language)))
    if len(failures) == len(labelled):
        raise AboutnessError(f"no topic could be evaluated; the first error was: {failures[0].reason}")
    scores = tuple(_means(method, results) for method, results in rows.items())
    return NuggetEvaluation(len(labelled) - len(failures), scores, tuple(failures))


def compare(found: Sequence[str], chosen: Sequence[str], language: str) -> tuple[Agreement, Agreement]:
    """The strict and the lenient agreement of a method's nuggets with a person's."""
    from scipy.optimize import linear_sum_assignment

    if not found:
        return Agreement(0, 0), Agreement(0, 0)
    alike = [[overlap >= ALIKE for overlap in row] for row in overlaps(found, chosen, language)]
    pairs = sum(alike[row][column] for row, column in zip(*linear_sum_assignment(alike, maximize=True), strict=True))
    nested = containments(found, chosen)
    lenient = Agreement(fmean(map(any, nested)), fmean(map(any, zip(*nested, strict=True))))
    return Agreement(pairs / len(found), pairs / len(chosen)), lenient


def overlaps(found: Sequence[str], chosen: Sequence[str], language: str) -> list[list[float]]:
    """The Dice overlap of content words, with a row for each nugget found."""
    theirs = [content_words(text, language) for text in chosen]
    ours = (content_words(text, language) for text in found)
    return [[2 * len(one & other) / max(1, len(one) + len(other)) for other in theirs] for one in ours]


def containments(found: Sequence[str], chosen: Sequence[str]) -> list[list[bool]]:
    """For each pair, whether one nugget contains the other.

    Never for a found nugget of over `MOST_WORDS` words, which would contain some by chance.
    """
    theirs = [f" {' '.join(words(text))} " for text in chosen]
    rows = []
    for said in map(words, found):
        one = f" {' '.join(said)} "
        rows.append([len(said) <= MOST_WORDS and (one in other or other in one) for other in theirs])
    return rows


def _means(method: NuggetMethod, rows: list[tuple[int, Agreement, Agreement]]) -> MethodScore:
    counts, strict, lenient = zip(*rows, strict=True)
    means = (Agreement(*map(fmean, zip(*measure, strict=True))) for measure in (strict, lenient))
    return MethodScore(method, fmean(counts), *means)
