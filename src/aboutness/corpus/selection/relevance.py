"""Whether a page is about a topic, and not about a neighbouring one."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import compress, repeat
from operator import mul
from pathlib import Path
from urllib.parse import unquote

from aboutness.corpus.terms import terms, weigher
from aboutness.corpus.topics.records import Topic, bare_title
from aboutness.page import Page

WEIGHTS = Path(__file__).parent / "data" / "relevance.json"
LEAST_RELEVANCE = 0.2
# Below this likeness to the summary beyond its title, a page that has the title's words is about a namesake.
LEAST_CONTEXT = 0.02
# A page that suits another topic almost as well cannot be said to be about this one.
RIVAL_MARGIN = 1.15
MOST_RIVALS = 12
# Topics more alike than this are one topic listed twice, and may share their pages.
TWIN_LIKENESS = 0.8
KEY_TERMS = 40
# A term of more topics than this links none of them in particular, and following it would take quadratic time.
MOST_TOPICS_A_TERM = 100

Vector = dict[str, float]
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
        self.sequence = terms(page.text, language)
        self.counts = Counter(self.sequence)
        self.vector = _vector(self.counts, language)
        heading = page.title or page.text.partition("\n")[0][:200]
        self.head = Counter(terms(f"{heading} {unquote(page.url or '')}", language))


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
        """The title's terms, with weights that sum to 1. A title such as "doc17" gives way to the summary's words.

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

        def presence(term: str, halfway: float) -> float:
            return counts[term] / (counts[term] + halfway)

        return {
            "name_in_text": sum(value * presence(term, 1 + length / 500) for term, value in self.name.items()),
            "name_in_head": sum(value for term, value in self.name.items() if term in page.head),
            "head_in_summary": sum(weight(term) for term in page.head if term in self.vector)
            / (3 + sum(map(weight, page.head))),
            "summary_in_text": sum(
                value**2 * presence(term, 0.5 + length / 1000) for term, value in self.vector.items() if term in counts
            ),
            "other_years_in_text": self._other_years(counts),
            "other_years_in_head": self._other_years(page.head),
            "length": math.log(max(length, 1)) / 10,
        }

    def _other_years(self, counts: Counter[str]) -> float:
        """From 0 to 1, how far the commonest year outnumbers the title's, which tells one season from the next."""
        if not (own := list(filter(_YEAR.fullmatch, self._title))):
            return 0
        most = max(map(counts.__getitem__, filter(_YEAR.fullmatch, counts)), default=0)
        return 1 - max(map(counts.__getitem__, own)) / most if most else 0

    def relevance(self, page: PageTerms) -> float:
        """From 0 to 1: the chance that someone who gathered sources for the topic would take the page."""
        context = {term: value for term, value in self.vector.items() if term not in self.name}
        if context and likeness(context, page.vector) < LEAST_CONTEXT:
            return 0.0
        weights = _weights()
        odds = weights["bias"] + sum(weights[name] * value for name, value in self.features(page).items())
        return round(1 / (1 + math.exp(-odds)), 4)

    def owns(self, page: PageTerms, rivals: Sequence["Subject"]) -> bool:
        own = likeness(self.vector, page.vector)
        return all(own >= RIVAL_MARGIN * likeness(rival.vector, page.vector) for rival in rivals)


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def rivals(topics: Sequence[Topic]) -> Iterator[tuple[Topic, ...]]:
    """For each topic, the others that a page is most easily mistaken to be about: two games of one team, say."""
    distinct = list({topic.summary: topic for topic in topics}.values())
    holders = defaultdict(list)
    for place, topic in enumerate(distinct):
        subject = Subject(topic)
        for term in subject.key_terms:
            holders[topic.language, term].append((place, subject.vector[term]))
    for topic in topics:
        nearness: dict[int, float] = defaultdict(float)
        for term, value in Subject(topic).vector.items():
            if len(others := holders.get((topic.language, term), ())) <= MOST_TOPICS_A_TERM:
                for place, other in others:
                    nearness[place] += value * other
        nearest = (distinct[place] for place in sorted(nearness, key=nearness.__getitem__, reverse=True))
        yield tuple(other for other in nearest if other.title != topic.title)[:MOST_RIVALS]


def distinct_rivals(subject: Subject, others: Sequence[Topic]) -> list[Subject]:
    return [rival for rival in map(Subject, others) if likeness(subject.vector, rival.vector) < TWIN_LIKENESS]
