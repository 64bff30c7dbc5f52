"""How close a title's words are to a page's, by their vectors."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from aboutness.language.lexicon import UNKNOWN
from aboutness.titles.reading.body import Body
from aboutness.titles.reading.headlines import Headline
from aboutness.titles.reading.mentions import PREFIX_LENGTH, TitleWord
from aboutness.titles.reading.parts import Part

Rows = NDArray[np.float32]


class Similarity:
    def __init__(
        self,
        body: Body,
        words: Sequence[TitleWord],
        parts: Sequence[Part],
        terms: Sequence[str],
        lines: Sequence[Headline],
    ) -> None:
        said = [word.stem for word in words]
        # What the headlines say and the title does not: the title may have another word for it.
        unsaid = list({stem: None for line in lines for stem in line.stems if stem not in said})
        lexicon, first, second = body.lexicon, len(said), len(said) + len(terms)
        vectors = lexicon.meanings(
            np.fromiter(map(lexicon.rows.get, [*said, *terms, *unsaid], repeat(UNKNOWN)), np.intp)
        )
        title, keys, text = vectors[:first], vectors[first:second], lexicon.meanings(body.rows)
        weights = np.array([0 if parts[word.part].names_site else word.importance for word in words], np.float32)
        gist, title_gist = _unit(body.weights @ text), _unit(weights @ title)
        pairs, to_gist, known = title @ keys.T, vectors @ gist, np.einsum("ij,ij->i", vectors, vectors) > 0
        beginnings = {stem[:PREFIX_LENGTH] for stem in unsaid}
        columns = (
            (title @ text.T).max(axis=1, initial=0),
            pairs.max(axis=1),
            (title @ vectors[second:].T).max(axis=1, initial=0),
            [stem[:PREFIX_LENGTH] in beginnings for stem in said],
            to_gist[:first],
            known[:first],
        )
        self.of_words = np.array(columns, np.float32).T
        self.of_terms = np.array((pairs.max(axis=0), keys @ title_gist, to_gist[first:second], known[first:second])).T
        self.likeness = float(title_gist @ gist)


def _unit(vector: NDArray[np.floating]) -> Rows:
    return np.asarray(vector / (float(vector @ vector) ** 0.5 or 1), np.float32)
