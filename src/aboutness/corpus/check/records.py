"""What a check is given, and what it finds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aboutness.corpus.records import Drop, SentenceSupport, supported_share
from aboutness.page import Document


@dataclass(frozen=True, slots=True)
class SourcedSummary:
    id: str
    summary: str
    sources: Sequence[Document | str]
    """A string is a source's plain text."""
    title: str = ""
    language: str = ""
    """Left empty, it is detected."""

    def __post_init__(self) -> None:
        if isinstance(self.sources, str | Document):
            object.__setattr__(self, "sources", (self.sources,))


@dataclass(frozen=True, slots=True)
class CheckedSource:
    url: str | None
    genre: str | None = None
    leak: Drop | None = None
    """How it gives the summary away: `copy-of-summary` or `wikipedia`."""
    is_duplicate: bool = False
    """Whether it repeats, or nearly repeats, an earlier source."""
    sentences: int = 0
    """How many supported sentences quote it."""
    skipped: str | None = None
    """Why it could not be read."""


@dataclass(frozen=True, slots=True)
class CheckedSummary:
    id: str
    sentences: tuple[SentenceSupport, ...]
    sources: tuple[CheckedSource, ...]
    """In the order given."""

    @property
    def support(self) -> float:
        """The share of the sentences that are supported."""
        return supported_share(self.sentences)

    @property
    def leaks(self) -> int:
        return sum(source.leak is not None for source in self.sources)

    @property
    def redundancy(self) -> float:
        """The share of the sources that repeat an earlier one."""
        return sum(source.is_duplicate for source in self.sources) / (len(self.sources) or 1)

    @property
    def genres(self) -> Counter[str]:
        return Counter(source.genre for source in self.sources if source.genre)
