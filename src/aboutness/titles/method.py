"""The choices that make up a method. The command line imports this, so it imports nothing heavy."""

import math
from dataclasses import dataclass
from enum import StrEnum

from aboutness.errors import AboutnessError


class Ranker(StrEnum):
    TF_IDF = "tf-idf"
    NAIVE_BAYES = "naive-bayes"
    WITBROCK_MITTAL = "witbrock-mittal"


class Metric(StrEnum):
    AVERAGE_PRECISION = "average-precision"
    F1 = "f1"
    F_BETA = "f-beta"
    NDCG = "ndcg"
    SPEARMAN = "spearman"


class StopWords(StrEnum):
    LIST = "list"
    FREQUENCY = "frequency"
    NONE = "none"


class Reduction(StrEnum):
    """How the forms of a word become one term."""

    HYBRID = "hybrid"
    DICTIONARY = "dictionary"
    SNOWBALL = "snowball"
    PORTER = "porter"
    NONE = "none"


class Step(StrEnum):
    """A semantic step that is either on or off."""

    COMPOUNDS = "compounds"
    """German compounds and separable verbs."""
    SYNONYMS = "synonyms"
    HYPERNYMS = "hypernyms"
    PLACES = "places"
    MEMBERS = "members"
    CONTEXT = "context"
    """Senses are weighed by the rest of the page, besides their frequency."""
    LINKS = "links"
    """The text of the links that point at a page counts as its text."""


@dataclass(frozen=True, slots=True)
class Method:
    """Every semantic step is on unless it is turned off."""

    ranker: Ranker | None = None
    """By default, the one that the site's profile found best for the page's language, or else TF-IDF.

    `keywords` makes its own choice.
    """
    metric: Metric = Metric.AVERAGE_PRECISION
    beta: float = 2.0
    """For `Metric.F_BETA`. Above 1, it favours recall."""
    stop_words: StopWords = StopWords.LIST
    reduction: Reduction = Reduction.HYBRID
    steps: frozenset[Step] = frozenset(Step)
    expanded_terms: int = 300
    """How many of a page's commonest terms are looked up for synonyms and broader concepts."""

    def __post_init__(self) -> None:
        if not (self.beta > 0 and math.isfinite(self.beta * self.beta)):
            raise AboutnessError(f"beta must be a number above 0, not {self.beta}")


PAPER = Method(Ranker.NAIVE_BAYES)
"""The thesis's own setting (section 7.1.2)."""

KEYWORDS = Method(reduction=Reduction.SNOWBALL, expanded_terms=60)
"""Both choices are for speed, and change about one keyword in twenty."""
