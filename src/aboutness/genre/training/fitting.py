"""Makes a whole genre model from examples."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from aboutness.errors import AboutnessError
from aboutness.genre.family import Matrix, relatives, with_relatives
from aboutness.genre.features.evidence import view_of
from aboutness.genre.model import GenreModel
from aboutness.genre.records import JUNK
from aboutness.genre.training.examples import GenreExample
from aboutness.genre.training.settings import DEFAULT_SETTINGS, ViewSettings
from aboutness.genre.training.svm import fit_linear, likeliest


def fit_model(examples: Sequence[GenreExample], settings: Mapping[str, ViewSettings] = DEFAULT_SETTINGS) -> GenreModel:
    genres = tuple(sorted({example.label for example in examples} - {JUNK}))
    if len(genres) < 2:
        raise AboutnessError(
            f"a model needs pages of at least two genres, and these have {', '.join(genres) or 'none'}"
        )
    views, family_weight = {}, 0.0
    for name, setting in settings.items():
        chosen = examples_for(name, examples, setting)
        if len({example.label for example in chosen} - {JUNK}) < 2:
            continue
        linear, unseen = fit_linear(chosen, setting)
        if linear.vocabularies:
            # The last view is the richest, and the one whose pages have links.
            views[name], family_weight = linear, _family_weight(chosen, linear.labels, unseen)
    if not views:
        raise AboutnessError("these pages have no word or address in common to learn from; give more of each genre")
    return GenreModel(genres, views, family_weight)


def examples_for(view: str, examples: Sequence[GenreExample], settings: ViewSettings) -> list[GenreExample]:
    """The examples that a view learns from."""
    hits = [example for example in examples if view_of(example.evidence) == "hit"]
    pages = [example for example in examples if view_of(example.evidence) != "hit"]
    if view == "hit":
        as_hits = [page for page in pages if not page.evidence.keys().isdisjoint(settings.emphasis)]
        # An address does not show whether its page will turn out to be a wall.
        return [example for example in _joined(hits, as_hits, settings.borrowed) if example.label != JUNK]
    if view == "text":
        return pages
    return _joined(pages, hits, settings.borrowed) if any(view_of(page.evidence) == "page" for page in pages) else []


def _joined(own: list[GenreExample], others: list[GenreExample], borrowed: float) -> list[GenreExample]:
    share = borrowed if own else 1
    return [*own, *(replace(example, weight=example.weight * share) for example in others)]


def _family_weight(examples: Sequence[GenreExample], labels: tuple[str, ...], probabilities: Matrix) -> float:
    """Fits one weight for parents, children and siblings alike: few collections have enough links to fit three."""
    own = [example.weight == 1 and example.label != JUNK for example in examples]
    genres = [label for label in labels if label != JUNK]
    alone = probabilities[own][:, [labels.index(genre) for genre in genres]]
    alone /= alone.sum(axis=1, keepdims=True)
    means = relatives([example.family for example in compress(examples, own)], alone)
    gold = np.array([genres.index(example.label) for example in compress(examples, own)], np.intp)
    return likeliest(lambda found: with_relatives(alone, means, found[0]), gold, [0])[0]
