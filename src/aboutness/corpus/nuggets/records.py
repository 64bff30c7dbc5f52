"""The key facts of a summary."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from aboutness.corpus.topics import Topic

NuggetMethod = Literal["ranked", "entities", "cpos", "merged", "clauses"]
METHODS: tuple[NuggetMethod, ...] = get_args(NuggetMethod)
# The hMDS guidelines ask for this many.
FEWEST, MOST = 10, 20
MOST_RESERVES = 40
# Two nuggets say the same when the Dice overlap of their content words reaches this.
ALIKE = 0.6


@dataclass(frozen=True, slots=True)
class Nugget:
    text: str
    """Always `summary[start:end]`."""
    start: int
    end: int
    score: float
    """From 0 to 1. For `ranked`, what it adds to the expected agreement with people. The other methods give 1."""
    clause: str = ""
    """The words of the clause that it stands in, with their subject. Corpora of format 1 have none."""


class Sentence(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class TopicNuggets:
    topic: Topic
    nuggets: tuple[Nugget, ...]
    """Best first."""
    reserves: tuple[Nugget, ...]
    """The next best, for when a nugget finds no source. They repeat neither the nuggets nor each other."""
    sentences: tuple[Sentence, ...]
