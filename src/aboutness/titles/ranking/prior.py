"""The chance that a title holds a term, judged only by how its page uses it. Counts are smoothed towards this."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aboutness.language.lexicon import lexicon
from aboutness.language.words import is_unspaced
from aboutness.titles.ranking.counts import Numbers
from aboutness.titles.ranking.terms import Term, zipfs

WEIGHTS = Path(__file__).parent / "data" / "prior.json"
# The first terms count as equally early, since a menu or a date often stands before the headline.
OPENING_TERMS = 40
# On the Zipf scale. Commoner words are less likely in a title, but rarer ones are not more likely.
COMMON_ZIPF = 4.5
LONG_WORD = 5

_LOG_USES = 2


def title_prior(rows: Numbers, language: str | None, most_uses: float | None = None) -> Numbers:
    """A logistic regression on `features`.

    A language without word frequencies has its own weights, which rely on word length.
    """
    if most_uses:
        rows = rows.copy()
        rows[:, _LOG_USES] = np.minimum(rows[:, _LOG_USES], np.log(most_uses))
    weights = _weights()["with_frequencies" if lexicon(language).rows else "without_frequencies"]
    chances: Numbers = 1 / (1 + np.exp(-rows @ weights))
    return chances


def features(terms: Sequence[Term], language: str | None) -> Numbers:
    """A row for each of a page's terms."""
    uses = np.array([term.uses for term in terms], float)
    places = np.array([len(terms) if term.place is None else term.place for term in terms])
    return np.column_stack(
        (
            np.ones(len(terms)),
            np.full(len(terms), np.log(uses.sum())),
            np.log(uses),
            np.log(np.maximum(places, OPENING_TERMS)),
            np.maximum(_commonness(terms, language) - COMMON_ZIPF, 0) ** 2,
            [0 if is_unspaced(term.word) else max(LONG_WORD - len(term.word), 0) for term in terms],
            [is_label(term.word) for term in terms],
        )
    )


def is_label(word: str) -> bool:
    """Whether it is a number or a lone letter, which means nothing alone, like the 2 of "Part 2"."""
    return word.isdigit() or (len(word) == 1 and word.isascii())


def _commonness(terms: Sequence[Term], language: str | None) -> Numbers:
    """Each term's frequency in this language or in English, whichever is higher. Or a quoted "the" would seem rare."""
    if not lexicon(language).rows:
        return np.zeros(len(terms))
    own = zipfs(terms, language)
    return own if language == "en" else np.maximum(own, zipfs(terms, "en"))


@cache
def _weights() -> dict[str, Numbers]:
    return {name: np.array(row) for name, row in json.loads(WEIGHTS.read_bytes()).items()}
