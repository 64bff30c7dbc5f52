"""What the builder asks of a search back end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from aboutness.corpus.support.wording import wording
from aboutness.corpus.topics import Topic

# How many words of the nugget's clause go into a query. The whole clause would find only copies of the summary.
CONTEXT_WORDS = 2
# Words that pages of a genre use of themselves. English ones are understood widely enough to be the default.
_CUES = {
    "article": {"en": "news", "de": "Nachrichten", "es": "noticias", "fr": "actualité", "zh": "新闻"},
    "forum-post": {"en": "forum", "es": "foro", "zh": "论坛"},
    "microblog": {"en": "twitter", "zh": "微博"},
    "organization": {"en": "official", "de": "offiziell", "es": "oficial", "fr": "officiel", "zh": "官方"},
    "encyclopedic-short": {"en": "facts", "de": "Steckbrief", "es": "ficha", "fr": "fiche", "zh": "简介"},
    "encyclopedic-long": {
        "en": "encyclopedia",
        "de": "Lexikon",
        "es": "enciclopedia",
        "fr": "encyclopédie",
        "zh": "百科",
    },
    "social-media": {"en": "facebook"},
    "scientific": {"en": "journal doi", "de": "Studie", "es": "estudio", "fr": "étude", "zh": "论文"},
    "education": {"en": "lesson", "de": "Unterricht", "es": "lección", "fr": "cours", "zh": "教程"},
    "dialogues": {"en": "interview", "es": "entrevista", "fr": "entretien", "zh": "访谈"},
}
# Engines read these as phrases, filters and groups.
_OPERATORS = re.compile(r"""["“”:()|]""")
# These demand or exclude a word and, in SearXNG, choose an engine. Later in a word they are part of it, as in C++.
_PREFIXES = re.compile(r"(?<!\S)[-!?<>*~+^]+")
_BOOLEANS = re.compile(r"\b(AND|OR|NOT)\b")
# More would not fit in a query.
MOST_NAMED_SITES = 8


@dataclass(frozen=True, slots=True)
class Query:
    """Asks for pages about a topic. A `nugget` or a `genre` narrows it to pages with that nugget or of that genre."""

    topic: Topic
    limit: int
    nugget: str | None = None
    genre: str | None = None
    hosts: tuple[str, ...] = ()
    """If there are any, hits are of use only on these hosts and those under them."""
    clause: str = ""
    """The clause of the summary that holds the nugget."""

    @property
    def context(self) -> list[str]:
        """The rarest words of the clause that are in neither the nugget nor the title."""
        language = self.topic.language
        known = {word.key for word in wording(f"{self.topic.title} {self.nugget}", language)}
        others = {word.key: word for word in wording(self.clause, language) if word.weight and word.key not in known}
        rarest = sorted(others.values(), key=lambda word: (word.is_aside, -word.weight))[:CONTEXT_WORDS]
        return [self.clause[word.start : word.end] for word in rarest]

    @property
    def cue(self) -> str:
        """Words to add to a query to find the genre, such as "forum"."""
        cues = _CUES.get(self.genre or "", {})
        return cues.get(self.topic.language) or cues.get("en") or self.genre or ""

    @property
    def text(self) -> str:
        """The query as plain words for a search engine."""
        wanted = " ".join([self.topic.title, self.nugget or "", *self.context, self.cue])
        plain = _PREFIXES.sub("", _OPERATORS.sub(" ", wanted))
        sites = " OR ".join(f"site:{host}" for host in self.hosts) if len(self.hosts) <= MOST_NAMED_SITES else ""
        return " ".join(f"{_BOOLEANS.sub(lambda word: word[0].lower(), plain)} {sites}".split())


class Search(Protocol):
    @property
    def name(self) -> str:
        """Goes into the manifest, so it must hold no secret."""

    def search(self, query: Query) -> Sequence[str]:
        """Addresses, best first. Return none only if there are no hits; on an outage, raise `SearchUnavailable`."""
