"""How close a title's words are to a page's, by their vectors."""

import numpy as np
from numpy.typing import NDArray

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.evidence import Evidence

Rows = NDArray[np.float32]
WORD_COLUMNS = ("near_text", "near_key_term", "near_headline", "near_gist", "has_vector")
TERM_COLUMNS = ("near_word", "near_title")


class Similarity:
    """A text's gist is the weighted mean of its words' vectors."""

    def __init__(self, page: Digest, evidence: Evidence) -> None:
        table, words, terms = lexicon(page.language), evidence.words, evidence.terms
        said = [word.stem for word in words]
        # What the headings say and the title does not: the title may have another word for it.
        lines = (line for line in evidence.headlines if not line.is_link)
        unsaid = {stem: None for line in lines for stem in line.stems if stem not in said}
        first, second = len(said), len(said) + len(terms)
        vectors = table.meanings_of([*said, *terms, *unsaid])
        title, keys, text = vectors[:first], vectors[first:second], table.meanings(evidence.weighed_words.rows)
        weights = np.array([0 if page.parts[word.part].names_site else word.importance for word in words], np.float32)
        gist, title_gist = _unit(evidence.weighed_words.weights @ text), _unit(weights @ title)
        pairs = title @ keys.T
        columns = (
            (title @ text.T).max(axis=1, initial=0),
            pairs.max(axis=1),
            (title @ vectors[second:].T).max(axis=1, initial=0),
            title @ gist,
            title.any(axis=1),
        )
        self.of_words = np.array(columns, np.float32).T
        self.of_terms = np.array((pairs.max(axis=0), keys @ title_gist), np.float32).T
        self.gist = float(title_gist @ gist)
        """Of the title to the text."""
        # All languages share one vector space, so "contacts.html" speaks for "Контакты".
        named = lexicon("en").meanings_of(map(stemmer("en"), page.location.name.split()))
        self.name_gist = float((named @ title[weights > 0].T).max(axis=1, initial=0).mean()) if len(named) else 0.0
        """Of the title to the page's name in its address, which may be in English on any site."""


def _unit(vector: NDArray[np.floating]) -> Rows:
    return np.asarray(vector / (float(vector @ vector) ** 0.5 or 1), np.float32)
