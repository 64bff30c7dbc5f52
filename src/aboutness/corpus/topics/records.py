"""A topic, or the reason why one could not be had."""

from dataclasses import dataclass
from typing import NamedTuple


class EditorLink(NamedTuple):
    """`summary[start:end]` is the text that the summary's editors linked."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Article:
    """The Wikipedia article whose lead is a topic's summary. Its licence asks for this attribution."""

    url: str
    revision: int
    licence: str
    licence_url: str
    external_links: tuple[str, ...] = ()
    """The web addresses in the whole article, in its order."""


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    """Unique among the topics read together. It is the user's text, and not safe as a file name."""
    title: str
    summary: str
    language: str = "en"
    links: tuple[EditorLink, ...] = ()
    article: Article | None = None


@dataclass(frozen=True, slots=True)
class FailedTopic:
    """Stands in the place of a topic, so that one failure does not stop the rest."""

    id: str
    reason: str
