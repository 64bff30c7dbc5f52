"""The ten genres, and what is said of a page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

GENRES = (
    "article",
    "forum-post",
    "microblog",
    "organization",
    "encyclopedic-short",
    "encyclopedic-long",
    "social-media",
    "scientific",
    "education",
    "dialogues",
)
JUNK = "junk"
"""The label that teaches a model what walls, error pages and empty shells look like. It is never a page's genre."""

# A runner-up that is this likely fits too.
SECOND_PROBABILITY = 0.2


@dataclass(frozen=True, slots=True)
class PageGenre:
    source: str
    probabilities: dict[str, float] = field(default_factory=dict)
    """For each of the model's genres, the likeliest first. Empty when the page has no genre."""
    reason: str | None = None
    """Why the page has no genre."""

    @property
    def genre(self) -> str | None:
        return next(iter(self.probabilities), None)

    @property
    def confidence(self) -> float | None:
        """How often a genre given with this confidence is the right one."""
        return next(iter(self.probabilities.values()), None)

    @property
    def second(self) -> str | None:
        """Another genre that fits, if there is one."""
        runners_up = list(self.probabilities.items())[1:2]
        return next((genre for genre, probability in runners_up if probability >= SECOND_PROBABILITY), None)


def ranked(source: str, genres: Iterable[str], probabilities: Iterable[float]) -> PageGenre:
    return PageGenre(source, dict(sorted(zip(genres, probabilities, strict=True), key=itemgetter(1), reverse=True)))
