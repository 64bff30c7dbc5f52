"""Makes a whole genre model from examples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from aboutness.errors import AboutnessError
from aboutness.genre.evidence import VIEWS, view_of
from aboutness.genre.examples import Example
from aboutness.genre.family import Table, relatives, swayed
from aboutness.genre.model import GenreModel
from aboutness.genre.records import JUNK
from aboutness.genre.svm import fit_linear, likeliest

# What a search hit teaches about whole pages, and a whole page about search hits, where there are both.
BORROWED = 0.5


def fit_model(examples: Sequence[Example]) -> GenreModel:
    genres = tuple(sorted({example.label for example in examples} - {JUNK}))
    if len(genres) < 2:
        raise AboutnessError(
            f"a model needs pages of at least two genres, and these have {', '.join(genres) or 'none'}"
        )
    views, sway = {}, 0.0
    for name, chosen in _lessons(examples).items():
        if len({example.label for example in chosen} - {JUNK}) < 2:
            continue
        linear, unseen = fit_linear(chosen, VIEWS[name])
        if linear.vocabularies:
            # The last view is the richest, and the one whose pages have links.
            views[name], sway = linear, _sway(chosen, linear.labels, unseen)
    if not views:
        raise AboutnessError("these pages have no word or address in common to learn from; give more of each genre")
    return GenreModel(genres, views, sway)


def _lessons(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """The examples that each view learns from."""
    hits = [example for example in examples if view_of(example.evidence) == "hit"]
    pages = [example for example in examples if view_of(example.evidence) != "hit"]
    # An address does not show whether its page will turn out to be a wall.
    outlines = [page for page in pages if not page.evidence.keys().isdisjoint(VIEWS["hit"])]
    return {
        "hit": [example for example in _joined(hits, outlines) if example.label != JUNK],
        "text": pages,
        "page": _joined(pages, hits) if any(view_of(page.evidence) == "page" for page in pages) else [],
    }


def _joined(own: list[Example], others: list[Example]) -> list[Example]:
    share = BORROWED if own else 1
    return [*own, *(replace(example, weight=example.weight * share) for example in others)]


def _sway(examples: Sequence[Example], labels: tuple[str, ...], probabilities: Table) -> float:
    """One weight for all relations: few collections have enough linked pages to tell three apart."""
    own = [example.weight == 1 and example.label != JUNK for example in examples]
    genres = [label for label in labels if label != JUNK]
    alone = probabilities[own][:, [labels.index(genre) for genre in genres]]
    alone /= alone.sum(axis=1, keepdims=True)
    means = relatives([example.ties for example in compress(examples, own)], alone)
    gold = np.array([genres.index(example.label) for example in compress(examples, own)], np.intp)
    return likeliest(lambda found: swayed(alone, means, found[0]), gold, [0])[0]
