"""What a corpus holds. docs/corpus-format.md describes each field as it is stored."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal, get_args

from msgspec import Meta

from aboutness.corpus.hosts import host_names
from aboutness.corpus.nuggets.records import Nugget, NuggetMethod
from aboutness.corpus.topics import Article, Topic
from aboutness.errors import AboutnessError

Assignment = Literal["support", "optimal", "greedy"]
ASSIGNMENTS: tuple[Assignment, ...] = get_args(Assignment)
Timestamp = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")]
MOST_SOURCES = 40
MOST_HITS = 200


class MatchKind(StrEnum):
    """How closely a page words its nugget, closest first."""

    VERBATIM = "verbatim"
    REORDERED = "reordered"
    INFLECTED = "inflected"
    PARTIAL = "partial"
    VARIANT = "variant"


class Drop(StrEnum):
    """Why a readable page was not used as a source. An unreadable one has an `ObstacleKind` as its reason."""

    NOT_INDEXED = "not-indexed"
    JUNK = "junk"
    TOO_SHORT = "too-short"
    TOO_LONG = "too-long"
    OTHER_LANGUAGE = "other-language"
    COPY_OF_SUMMARY = "copy-of-summary"
    COPY_OF_ARTICLE = "copy-of-article"
    WIKIPEDIA = "wikipedia"
    EXCLUDED_HOST = "excluded-host"
    TOO_LATE = "too-late"
    UNDATED = "undated"
    OFF_TOPIC = "off-topic"
    OTHER_TOPIC = "other-topic"
    NEAR_DUPLICATE = "near-duplicate"
    NO_NUGGET = "no-nugget"
    NOT_NEEDED = "not-needed"


@dataclass(frozen=True, slots=True)
class CorpusSettings:
    """The choices that shape a corpus. A build resumes only with the same ones."""

    sources: int = 20
    """The most sources for a topic."""
    hits: int = 10
    """How many hits to ask each back end for, for each nugget."""
    method: NuggetMethod = "ranked"
    assignment: Assignment = "support"
    _: KW_ONLY
    least_evidence: float = 0.6
    """From 0 to 1: how likely it must be that a source states its nugget's fact."""
    include_hosts: tuple[str, ...] = ()
    """If there are any, sources come only from these hosts and those under them."""
    exclude_hosts: tuple[str, ...] = ()
    before: date | None = None
    """Sources must have been captured or published before this day."""
    keep_undated: bool = False
    """With `before`, keep a later capture that states no date."""
    keep_wikipedia: bool = False
    """For summaries that are not Wikipedia's: let it and its mirrors be sources."""

    def __post_init__(self) -> None:
        for name in ("include_hosts", "exclude_hosts"):
            object.__setattr__(self, name, host_names(getattr(self, name)))
        if self.before is not None and type(self.before) is not date:
            raise AboutnessError(f"the cut-off must be a datetime.date, not {self.before!r}")
        if self.keep_undated and not self.before:
            raise AboutnessError("keeping undated pages needs a date to cut off at (--before)")
        for name, value, most in (("sources", self.sources, MOST_SOURCES), ("hits", self.hits, MOST_HITS)):
            if not 1 <= value <= most:
                raise AboutnessError(f"the number of {name} must be from 1 to {most}, not {value}")
        if not 0 <= self.least_evidence <= 1:
            raise AboutnessError(f"the least evidence must be from 0 to 1, not {self.least_evidence}")
        if self.assignment not in ASSIGNMENTS:
            raise AboutnessError(f"the assignment must be one of {', '.join(ASSIGNMENTS)}, not {self.assignment!r}")


@dataclass(frozen=True, slots=True)
class Source:
    url: str
    title: str | None
    nugget: str
    genre: str
    relevance: float
    match: MatchKind
    matched: str
    """The nugget as the page words it."""
    evidence: str
    """The passage that states the nugget's fact."""
    evidence_start: int
    text: str
    evidence_score: float | None = None
    """The chance that `evidence` states the fact. Format 1 has none."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A passage of the entry's `sources[source].text`."""

    source: int
    start: int
    text: str


@dataclass(frozen=True, slots=True)
class SentenceSupport:
    """A sentence of the summary, with the passage that supports it best and up to two that add to it."""

    text: str
    score: float
    """From 0 to 1."""
    supported: bool
    """Whether the sources state all that the sentence says."""
    passages: tuple[Quote, ...]


def supported_share(sentences: Sequence[SentenceSupport]) -> float:
    return sum(sentence.supported for sentence in sentences) / (len(sentences) or 1)


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of corpus.jsonl."""

    id: str
    title: str
    language: str
    summary: str
    article: Article | None
    nuggets: tuple[Nugget, ...]
    """All that were looked for, best first."""
    sentences: tuple[SentenceSupport, ...]
    sources: tuple[Source, ...]
    dropped: dict[str, int]
    """How many pages were dropped for each reason. The topic's `Listing` has their addresses."""


@dataclass(frozen=True, slots=True)
class ListedSource:
    """A source in the manifest: enough to fetch it again and to tell whether it has changed."""

    url: str
    nugget: str
    genre: str
    relevance: float
    date: Timestamp
    sha256: str
    text_sha256: str
    title: str | None = None
    archive_url: str | None = None
    """Set where the page came from the Wayback Machine."""
    record_length: int = 0
    """The size of its record in the WARC file, which holds the sources in the manifest's order."""
    rebuilt: Literal["identical", "changed"] | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """A topic in the manifest: everything but the pages' text."""

    topic: Topic
    nuggets: tuple[Nugget, ...]
    sentences: tuple[str, ...]
    sources: tuple[ListedSource, ...]
    dropped: dict[str, int]
    dropped_pages: dict[str, list[str]] = field(default_factory=dict)
    """The addresses for each reason: a `Drop` or an `ObstacleKind`."""
