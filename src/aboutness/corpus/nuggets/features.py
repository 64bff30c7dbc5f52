"""Turns candidates into rows of numbers. No feature is a word, so one model serves every language."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from aboutness.corpus.nuggets.candidates import NuggetCandidate
from aboutness.corpus.nuggets.phrases import compound_runs, nominal_places, runs
from aboutness.corpus.nuggets.tokens import CONTENT_TAGS, Column, Tokens, column, describe_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

Matrix = NDArray[np.float32]
Features = dict[str, NDArray[Any]]
NEARBY_TOKENS = 12


class Extents:
    """The candidates' tokens, as indexes into a column."""

    def __init__(self, found: list[NuggetCandidate]) -> None:
        self.start = np.array([candidate.start for candidate in found])
        self.end = np.array([candidate.end for candidate in found])
        grid = self.start[:, None] + np.arange((self.end - self.start).max())
        self.inside = grid < self.end[:, None]
        # Short rows are padded with the zero that ends each column.
        self.grid = np.where(self.inside, grid, -1)

    def total(self, values: Column) -> Column:
        return np.asarray(values[self.grid].sum(axis=1))

    def edges(self, name: str, values: Column) -> Features:
        places = {"before": self.start - 1, "first": self.start, "last": self.end - 1, "after": self.end}
        return {f"{name} {side}": values[place] for side, place in places.items()}


def describe(doc: Doc, title: str, named: list[Span], found: list[NuggetCandidate]) -> Matrix:
    """A row for each candidate."""
    tokens, extents = describe_tokens(doc, title, named), Extents(found)
    depths = np.where(extents.inside, tokens.setting["depth"][extents.grid] + tokens.tags["ADP"][extents.grid], np.inf)
    root = extents.start + depths.argmin(axis=1)
    features = _wording(tokens, extents, root) | _boundaries(doc, named, tokens, extents, root)
    features |= {name: values[root] for name, values in tokens.setting.items()}
    features["mentions"] = np.array([candidate.mentions for candidate in found])
    return _matrix(features.values())


def describe_rivals(found: list[NuggetCandidate], chances: Column) -> Matrix:
    """A row for each candidate: how its chance of being a link compares with those of the candidates around it."""
    extents = Extents(found)
    length = int(extents.end.max())
    best, total = np.zeros((2, length + 1), np.float32)
    spread = np.where(extents.inside, chances[:, None], 0)
    np.maximum.at(best, extents.grid, spread)
    np.add.at(total, extents.grid, spread)
    before = np.cumsum(np.bincount(extents.start + 1, chances, length + 1))
    nearby = before[np.minimum(extents.end + NEARBY_TOKENS, length)] - before[(extents.start - NEARBY_TOKENS).clip(0)]
    return _matrix(
        (
            chances,
            np.log(chances + 1e-6),
            chances / (best[extents.grid].max(axis=1) + 1e-6),
            total[extents.grid].max(axis=1),
            extents.total(total),
            before[extents.start],
            np.full(len(found), before[-1]),
            nearby,
            (-chances).argsort().argsort(),
        )
    )


def _wording(tokens: Tokens, extents: Extents, root: NDArray[np.intp]) -> Features:
    length, size = extents.end - extents.start, extents.total(tokens.is_content).clip(1)
    features: Features = {"length": length, "size": size, "function words": length - size}
    for tag, values in tokens.tags.items():
        features |= {tag: extents.total(values)} | extents.edges(tag, values)
        if tag in CONTENT_TAGS:
            features |= {f"{tag} root": values[root], f"{tag} governor": values[tokens.governor[root]]}
    features |= {kind: extents.total(values) / length for kind, values in tokens.kinds.items()}
    for quality, values in tokens.qualities.items():
        features |= extents.edges(quality, values) | {
            f"{quality} total": extents.total(values),
            f"{quality} mean": extents.total(values * tokens.is_content) / size,
            f"{quality} most": values[extents.grid].max(axis=1),
            f"{quality} root": values[root],
        }
    return {f"wording: {name}": values for name, values in features.items()}


def _boundaries(doc: Doc, named: list[Span], tokens: Tokens, extents: Extents, root: NDArray[np.intp]) -> Features:
    """Whether the candidate is a whole phrase, by each way of finding phrases."""
    start, end, entity = extents.start, extents.end, tokens.entity
    continues = column((entity[:-1] > 0) & (entity[:-1] == np.roll(entity, 1)[:-1]))
    heads = tokens.head[extents.grid]
    is_top = (heads < start[:, None]) | (heads >= end[:, None]) | (heads == extents.grid)
    features: Features = {
        "subtrees": (is_top & extents.inside).sum(axis=1),
        "subtree before": start - column(token.left_edge.i for token in doc)[root],
        "subtree after": column(token.right_edge.i + 1 for token in doc)[root] - end,
        "cuts entity's start": continues[start],
        "cuts entity's end": continues[end],
        "entities": extents.total(column(entity[:-1] > 0) - continues),
        "quoted": tokens.is_quote[start - 1] * tokens.is_quote[end],
    }
    phrases: dict[str, Iterable[Span]] = {
        "entity": named,
        "compound": compound_runs(doc),
        "nominal": runs(doc, nominal_places(doc)),
        "names": runs(doc, np.flatnonzero(tokens.qualities["name"]).tolist()),
        "nouns": runs(doc, np.flatnonzero(tokens.tags["NOUN"] + tokens.tags["PROPN"]).tolist()),
    }
    for kind, spans in phrases.items():
        ends = np.zeros(len(doc), np.intp)
        for span in spans:
            ends[span.start] = span.end
        features |= {f"is {kind}": ends[start] == end, f"starts {kind}": ends[start] > 0}
        features[f"ends {kind}"] = np.isin(end, ends)
    return features


def _matrix(columns: Iterable[NDArray[Any]]) -> Matrix:
    """The columns on a signed log scale, so that a long summary's counts are not outliers."""
    values = np.column_stack(list(columns)).astype(np.float32)
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))
