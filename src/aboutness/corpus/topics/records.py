"""A topic, or the reason why one could not be had."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import Struct

from aboutness.corpus.topics.languages import detect, language_code
from aboutness.errors import AboutnessError
from aboutness.urls import text_without_secrets

# In characters. A long Wikipedia lead has 5,000.
MAX_SUMMARY = 30_000
MAX_TITLE = 1_000
# spaCy's tokenizer takes quadratic time over a run without spaces. Scripts that use no spaces are exempt.
MAX_RUN = 500
_RUN = re.compile(r"[^\s\u0e00-\u0eff\u3000-\u9fff]+")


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
    """The web addresses that the article cites, the lead's first. From a live wiki its other links follow."""
    redirected_from: str | None = None
    """The title that was asked for, if it led to this article."""


class Citation(Struct, frozen=True):
    """An address in one of an article's footnotes. There are hundreds, and a dataclass is slow to pickle."""

    url: str
    sentence: str
    """The sentence that it backs. Empty in a box, a table or a list, and for a sentence that cannot be rendered."""
    in_lead: bool = False


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    """Unique among the topics read together. It is the user's text, and not safe as a file name."""
    title: str
    summary: str
    language: str = ""
    """An ISO 639-1 code. Left empty, it is detected."""
    links: tuple[EditorLink, ...] = ()
    article: Article | None = None
    article_body: str = field(default="", repr=False)
    """The prose that follows the summary in its article. Pages that copy it are dropped, and it is never stored."""
    citations: tuple[Citation, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for part, text, limit in (("title", self.title, MAX_TITLE), ("summary", self.summary, MAX_SUMMARY)):
            if len(text) > limit:
                raise AboutnessError(f"the {part} has {len(text):,} characters, over the limit of {limit:,}")
        if any(len(run) > MAX_RUN for run in _RUN.findall(self.summary)):
            raise AboutnessError(f"the summary has a run without spaces that is over the limit of {MAX_RUN} characters")
        object.__setattr__(self, "language", language_code(self.language) if self.language else detect(self.summary))

    def bare(self) -> "Topic":
        """The topic as a manifest stores it: without its links, citations and article body."""
        article = self.article and replace(self.article, external_links=())
        return replace(self, links=(), article=article, article_body="", citations=())


@dataclass(frozen=True, slots=True)
class FailedTopic:
    """Stands in the place of a topic, so that one failure does not stop the rest."""

    id: str
    reason: str

    def __post_init__(self) -> None:
        # The reason may quote a search hit's address, and it goes into the manifest.
        object.__setattr__(self, "reason", text_without_secrets(self.reason))


def bare_title(title: str) -> str:
    """Without the qualifier of "Acra (fortress)"."""
    return re.sub(r"\s*[(（][^()（）]*[)）]$", "", title) or title
