"""What a model learns from, and how it is split for cross-validation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aboutness.genre.family import FamilyLinks, family_links
from aboutness.genre.features.evidence import GenreEvidence, evidence_of, obstacle_of
from aboutness.genre.records import JUNK
from aboutness.page import Obstacle, Page
from aboutness.urls import host_of, split_host

FOLDS = 5


@dataclass(frozen=True, slots=True)
class GenreExample:
    label: str
    evidence: GenreEvidence
    family: FamilyLinks
    group: str
    """Examples of one group are never on both sides of a split."""
    weight: float = 1
    """Under 1 for an example from another kind of collection, which is learnt from but not used for calibration."""


def example_of(page: Page, label: str) -> GenreExample:
    """Grouped by site. A page with no known address is a group of its own."""
    host = host_of(page.url)
    return GenreExample(label, evidence_of(page), family_links(page), split_host(host).name if host else page.source)


def unusable(page: Page, label: str) -> Obstacle | None:
    """Why a page cannot be learnt from, if it cannot. A wall can be, if it is labelled as junk and has text."""
    return None if label == JUNK and page.text else obstacle_of(page)


def assign_folds(examples: Sequence[GenreExample], count: int) -> NDArray[np.intp]:
    """Each example's fold. Whole groups are dealt, the largest first, to the fold with the least of their labels."""
    groups: dict[str, Counter[str]] = {}
    for example in examples:
        groups.setdefault(example.group, Counter())[example.label] += 1
    held: list[Counter[str]] = [Counter() for _ in range(count)]
    places = {}
    for group, labels in sorted(groups.items(), key=lambda item: (-item[1].total(), item[0])):
        crowding = [(sum(fold[label] * found for label, found in labels.items()), fold.total()) for fold in held]
        places[group] = place = crowding.index(min(crowding))
        held[place].update(labels)
    return np.array([places[example.group] for example in examples], np.intp)
