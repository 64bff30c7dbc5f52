"""Estimates how close each candidate is to the title that the page's author would write."""

from collections.abc import Sequence
from functools import cache
from math import log1p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words
from aboutness.titles.site.context import PageContext
from aboutness.titles.suggestions.candidates import Candidate, Origin

WEIGHTS = Path(__file__).parent.parent / "data" / "suggester.npz"
_ORIGINS = tuple(Origin)


def ranked(context: PageContext, found: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
    """Best first, each with its expected word F1."""
    if not found:
        return []
    model = _model()
    hidden = (describe(context, found) @ model["hidden.weight"] + model["hidden.bias"]).clip(0)
    merits = (hidden @ model["merit.weight"] + model["merit.bias"])[:, 0].tolist()
    return sorted(zip(merits, found, strict=True), key=lambda pair: -pair[0])


def describe(context: PageContext, found: Sequence[Candidate]) -> NDArray[np.float32]:
    page, site = context.page, context.site
    stem, ignored = stemmer(page.language), stop_words(page.language)

    def stems(text: str) -> set[str]:
        return {stem(word) for word in words(text) if word not in ignored}

    keys = [stem(word) for word in context.key_words]
    current, opening = stems(context.template.subject), stems(page.opening)
    absent = {word.stem for word in context.subject_words if not word.supported}
    bags = [stems(candidate.text) for candidate in found]
    tops = sum(heading.level == 1 for heading in page.headings)
    rows = []
    for candidate, bag in zip(found, bags, strict=True):
        text, size = candidate.text, len(bag) or 1
        agreement = dict.fromkeys(_ORIGINS, 0.0)
        for other, other_bag in zip(found, bags, strict=True):
            if other is not candidate:
                agreement[other.origin] = max(agreement[other.origin], _dice(bag, other_bag))
        repeats = max(site.headings[text] - 1, 0)
        rows.append(
            (
                *[candidate.origin is origin for origin in _ORIGINS],
                *agreement.values(),
                1 / (1 + candidate.place),
                min(tops, 3) / 3,
                log1p(len(bag)) / 2,
                log1p(len(text)) / 5,
                text.endswith((".", "。", ":")),
                text[0].islower(),
                sum(map(str.isdigit, text)) / len(text),
                sum(1 / (rank + 2) for rank, key in enumerate(keys) if key in bag),
                len(bag.intersection(keys)) / size,
                len(bag & opening) / size,
                _dice(bag, current),
                len(bag & current) / (len(current) or 1),
                len(absent) / (len(current) or 1),
                min(len(absent), 4) / 4,
                log1p(repeats) / 3,
                repeats / max(site.pages, 1),
                site.pages > 1,
            )
        )
    return np.array(rows, np.float32)


def _dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


@cache
def _model() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
