"""Learns which of a page's texts comes closest to the subject of its real title."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aboutness.language.words import words
from aboutness.titles.reading.parts import split
from aboutness.titles.scorer import model
from aboutness.titles.scorer.model import Features
from aboutness.titles.site.context import PageContext
from aboutness.titles.suggestions.candidates import candidates
from aboutness.titles.suggestions.ranker import describe
from aboutness.titles.suggestions.templates import template_for
from training.titles import trees
from training.titles.examples import contexts

MOST_PAGES = 60
# A page whose title was wrong is more like those that need a suggestion.
MENDED_WEIGHT = 4
SHARE_ALONE = 0.15
TREES = 250
SETTINGS = {"objective": "cross_entropy", "feature_fraction": 0.6, "lambda_l2": 20}


class Choice(NamedTuple):
    rows: list[Features]
    merits: list[float]
    owner: str
    fold: int
    weight: float


def word_f1(first: str, second: str) -> float:
    ours, theirs = Counter(words(first)), Counter(words(second))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


def choices(fair: list[PageContext], mended: set[str], owner: str, fold: int) -> Iterator[Choice]:
    """`fair` are the pages of one site whose titles are right. `mended` has the paths of those that once were not."""
    rng = random.Random(owner)
    named = [context for context in fair if context.template.subject and not context.page.obstacle]
    for context in sorted(named, key=lambda one: (one.page.path not in mended, rng.random()))[:MOST_PAGES]:
        prefix, _, suffix = template_for(context)
        subject = min(context.template.subject, context.title.removeprefix(prefix).removesuffix(suffix), key=len)
        # A section's name may stand beside the subject, where too few pages have it to make it template.
        targets = [subject, *(subject[part.start : part.end] for part in split(subject))]
        targets = [text for text in targets if text == subject or 3 * len(text) >= len(subject)]
        for seen in [context, *contexts([context.page] * (rng.random() < SHARE_ALONE))]:
            if found := candidates(seen):
                merits = [max(word_f1(one.text, target) for target in targets) for one in found]
                weight = MENDED_WEIGHT if context.page.path in mended else 1
                yield Choice(describe(seen, found), merits, owner, fold, weight)


def fit(known: list[Choice]) -> dict[str, np.ndarray]:
    """The pages of one owner are much alike, so an owner weighs as the square root of their number."""
    sizes, rows = Counter(one.owner for one in known), [row for one in known for row in one.rows]
    weights = np.array([one.weight / sizes[one.owner] ** 0.5 for one in known for _ in one.rows])
    names, merits = sorted({name for row in rows for name in row}), np.concatenate([one.merits for one in known])
    return trees.fit(model.table(rows, names), merits, weights / weights.mean(), names, TREES, SETTINGS)
