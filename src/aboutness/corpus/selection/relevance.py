"""Whether a page is about a topic, and not about a neighbouring one."""

import math
import re
from collections import Counter
from functools import cache, cached_property
from itertools import compress, repeat
from operator import mul
from urllib.parse import unquote

from aboutness.corpus.passages import sentences
from aboutness.corpus.support.logistic import chance, shipped
from aboutness.corpus.terms import terms, weigher
from aboutness.corpus.topics.records import Topic, bare_title
from aboutness.page import Page, clean_text

# Under `LEAST_RELEVANCE` a page is off topic. Under `SURE_RELEVANCE` it is as likely to be about a neighbouring topic,
# such as the next episode or the same teams' other game.
LEAST_RELEVANCE, SURE_RELEVANCE = 0.2, 0.8
# A page is about a namesake if its cosine with the summary, leaving out the title's words, is under `LEAST_CONTEXT`. If
# the name is ambiguous, it also needs `LEAST_DEFINITION` of the summary's first sentence.
LEAST_CONTEXT, LEAST_DEFINITION = 0.02, 0.08
KEY_TERMS = 40
# In characters.
SHORT_TEXT = 1000

Vector = dict[str, float]
_ASIDE = re.compile(r"\([^()]*\)")
_YEAR = re.compile(r"(1\d|20)\d\d")


def _vector(counts: Counter[str], language: str) -> Vector:
    # This runs on every word of every page, so the loops are left to C.
    raw = list(map(mul, map(weigher(language), counts), map(_damped, counts.values())))
    scaled = map(mul, raw, repeat(1 / (math.hypot(*raw) or 1)))
    return dict(compress(zip(counts, scaled, strict=True), raw))


@cache
def _damped(count: int) -> float:
    return 1 + math.log(count)


def likeness(small: Vector, large: Vector) -> float:
    return sum(value * large[term] for term, value in small.items() if term in large)


class PageTerms:
    """A page's words, read in a topic's language."""

    def __init__(self, page: Page, language: str) -> None:
        # `page.text` may hold only one post of a thread. `clean_text` keeps them all, but is slow.
        is_scrap = len(page.text) < min(SHORT_TEXT, len(page.visible_text) / 2)
        self.text = max(page.text, clean_text(page), key=len) if is_scrap else page.text
        self.sequence = terms(self.text, language)
        self.counts = Counter(self.sequence)
        self.vector = _vector(self.counts, language)
        heading = page.title or page.text.partition("\n")[0][:200]
        self.head = Counter(terms(f"{heading} {unquote(page.url or '')}", language))

    def presence(self, term: str, halfway: float) -> float:
        return self.counts[term] / (self.counts[term] + halfway)

    def share_of(self, vector: Vector) -> float:
        """How much of the vector the page has, from 0 to 1. A longer page must repeat a term more often to have it."""
        halfway = 0.5 + len(self.sequence) / 1000
        return sum(value**2 * self.presence(term, halfway) for term, value in vector.items() if term in self.counts)


class Subject:
    """What a topic is about, as weighted terms."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.summary = terms(topic.summary, topic.language)
        self._title = terms(topic.title, topic.language)
        self.vector = _vector(Counter(self.summary + self._title), topic.language)

    @cached_property
    def key_terms(self) -> list[str]:
        return sorted(self.vector, key=self.vector.__getitem__, reverse=True)[:KEY_TERMS]

    @cached_property
    def name(self) -> Vector:
        """The title's terms, with weights that sum to 1.

        If the summary has none of them, as with "doc17", its own three key terms are used.

        The qualifier of "Lux (Doctor Who)" is left out, since it is what the topic shares with its neighbours.
        """
        weight = weigher(self.topic.language)
        bare = terms(bare_title(self.topic.title), self.topic.language)
        title = bare if any(map(weight, bare)) else self._title
        chosen = title if set(title).intersection(self.summary) else self.key_terms[:3]
        weights = {term: weight(term) + 0.1 for term in chosen}
        total = sum(weights.values())
        return {term: value / total for term, value in weights.items()}

    def features(self, page: PageTerms) -> dict[str, float]:
        weight, length, counts = weigher(self.topic.language), len(page.sequence), page.counts

        return {
            "name_in_text": sum(value * page.presence(term, 1 + length / 500) for term, value in self.name.items()),
            "name_in_head": sum(value for term, value in self.name.items() if term in page.head),
            "head_in_summary": sum(weight(term) for term in page.head if term in self.vector)
            / (3 + sum(map(weight, page.head))),
            "summary_in_text": page.share_of(self.vector),
            "other_years_in_text": self._other_years(counts),
            "other_years_in_head": self._other_years(page.head),
            "length": math.log(max(length, 1)) / 10,
        }

    def _other_years(self, counts: Counter[str]) -> float:
        """From 0 to 1: how far the commonest year outnumbers the title's.

        It tells a page on the 2019 season from one on 2018.
        """
        if not (own := list(filter(_YEAR.fullmatch, self._title))):
            return 0
        most = max(map(counts.__getitem__, filter(_YEAR.fullmatch, counts)), default=0)
        return 1 - max(map(counts.__getitem__, own)) / most if most else 0

    def relevance(self, page: PageTerms) -> float:
        """From 0 to 1: the chance that someone who gathered sources for the topic would take the page."""
        return 0.0 if self._is_namesake(page) else chance(shipped("relevance"), self.features(page))

    def _is_namesake(self, page: PageTerms) -> bool:
        context = {term: value for term, value in self.vector.items() if term not in self.name}
        if context and likeness(context, page.vector) < LEAST_CONTEXT:
            return True
        # The first sentence is the test, since the rest may also describe what the topic is named after.
        name = bare_title(self.topic.title)
        is_ambiguous = name != self.topic.title or (self._is_proper_name and name.lower() in page.text)
        return is_ambiguous and bool(self._definition) and page.share_of(self._definition) < LEAST_DEFINITION

    @cached_property
    def _is_proper_name(self) -> bool:
        """Whether the title is a name, as "The Long Night" is and "Night shift" is not."""
        name = self.topic.title
        is_cited = re.search(rf"""([a-z,] |["“]){re.escape(name)}""", self.topic.summary)
        return name != name.capitalize() or bool(is_cited)

    @cached_property
    def _definition(self) -> Vector:
        opening = next((sentence for _, sentence in sentences(self.topic.summary)), "")
        said = {*self._title, *terms(_ASIDE.sub("", opening), self.topic.language)} - self.name.keys()
        return _vector(Counter(sorted(said)), self.topic.language)
