"""The five ways to find nuggets in a parsed summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.candidates import candidates, content_words
from aboutness.corpus.nuggets.clauses import clause_text, split_clauses
from aboutness.corpus.nuggets.features import describe
from aboutness.corpus.nuggets.phrases import BARE_NUMBERS, compound_runs, entities
from aboutness.corpus.nuggets.picks import pick
from aboutness.corpus.nuggets.ranker import NuggetRanker, shipped_ranker
from aboutness.corpus.nuggets.records import FEWEST, MOST, MOST_RESERVES, Nugget, NuggetMethod, Sentence, TopicNuggets
from aboutness.corpus.nuggets.referents import topic_facts
from aboutness.corpus.nuggets.whole import gloss_places, titles, whole_phrase
from aboutness.corpus.topics import Topic
from aboutness.corpus.topics.records import bare_title

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# After the first `FEWEST`, a pick that scores less is expected to lose more precision than it gains recall.
WORTH_ADDING = 0.31


def apply_method(
    method: NuggetMethod, topic: Topic, doc: Doc, threshold: int = FEWEST, ranker: NuggetRanker | None = None
) -> TopicNuggets:
    """`ranker` takes the place of the shipped one."""
    named = entities(doc)
    if method == "ranked":
        found = list(islice(_ranked(ranker or shipped_ranker(), topic, doc, named), MOST + MOST_RESERVES))
        count = max(FEWEST, sum(score >= WORTH_ADDING for _, score in found[:MOST]))
    else:
        spans = _by_rule(method, topic, doc, named, threshold)
        found, count = [(span, 1.0) for span in spans[: MOST + MOST_RESERVES]], MOST
    clauses = split_clauses(doc)
    nuggets = tuple(
        Nugget(span.text, span.start_char, span.end_char, score, clause_text(span, clauses)) for span, score in found
    )
    return TopicNuggets(topic, nuggets[:count], nuggets[count:], tuple(filter(None, map(_sentence, doc.sents))))


def _ranked(ranker: NuggetRanker, topic: Topic, doc: Doc, named: list[Span]) -> Iterator[tuple[Span, float]]:
    if not (found := candidates(doc, named, topic.links)):
        return
    chances = ranker.chances(found, describe(doc, topic.title, named, found))
    taken, said, whole = gloss_places(doc), set(), titles(doc, bare_title(topic.title))
    for candidate, worth in pick(found, chances, doc.lang_):
        span = whole_phrase(doc[candidate.start : candidate.end], whole)
        if span and taken.isdisjoint(places := range(span.start, span.end)):
            if (content := content_words(span.text, doc.lang_)) not in said:
                yield span, round(worth, 4)
            taken.update(places)
            said.add(content)


def _by_rule(method: NuggetMethod, topic: Topic, doc: Doc, named: list[Span], threshold: int) -> list[Span]:
    """The nuggets of an unscored method, in the summary's order, since a lead starts with what matters most."""
    if method == "clauses":
        return _distinct(topic_facts(doc, topic.title, named))
    names = _distinct(span for span in named if span.label_ not in BARE_NUMBERS)
    if method == "entities" or (method == "merged" and len(names) >= threshold):
        return names
    return _distinct(compound_runs(doc))


def _distinct(spans: Iterable[Span]) -> list[Span]:
    first: dict[frozenset[str], Span] = {}
    for span in spans:
        first.setdefault(content_words(span.text, span.doc.lang_), span)
    return [span for said, span in first.items() if said]


def _sentence(span: Span) -> Sentence | None:
    text = span.text.strip()
    start = span.start_char + span.text.index(text)
    return Sentence(text, start, start + len(text)) if text else None
