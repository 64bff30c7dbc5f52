"""The five ways to find nuggets in a parsed summary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.candidates import candidates, content_words
from aboutness.corpus.nuggets.features import describe
from aboutness.corpus.nuggets.phrases import BARE_NUMBERS, compound_runs, entities
from aboutness.corpus.nuggets.picks import pick
from aboutness.corpus.nuggets.ranker import NuggetRanker, shipped_ranker
from aboutness.corpus.nuggets.records import FEWEST, MOST, MOST_RESERVES, Nugget, NuggetMethod, Sentence, TopicNuggets
from aboutness.corpus.nuggets.referents import topic_facts
from aboutness.corpus.topics import Topic

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# Past the fewest, a pick worth less than this is expected to cost more precision than it brings recall.
WORTH_ADDING = 0.31


def apply_method(
    method: NuggetMethod, topic: Topic, doc: Doc, threshold: int = FEWEST, ranker: NuggetRanker | None = None
) -> TopicNuggets:
    """`ranker` takes the place of the shipped one."""
    named = entities(doc)
    if method == "ranked":
        found = list(islice(_ranked(ranker or shipped_ranker(), topic, doc, named), MOST + MOST_RESERVES))
        count = max(FEWEST, sum(nugget.score >= WORTH_ADDING for nugget in found[:MOST]))
    else:
        found, count = _by_rule(method, topic, doc, named, threshold), MOST
    sentences = tuple(filter(None, map(_sentence, doc.sents)))
    return TopicNuggets(topic, tuple(found[:count]), tuple(found[count : MOST + MOST_RESERVES]), sentences)


def _ranked(ranker: NuggetRanker, topic: Topic, doc: Doc, named: list[Span]) -> Iterator[Nugget]:
    if found := candidates(doc, named, topic.links):
        chances = ranker.chances(found, describe(doc, topic.title, named, found))
        for candidate, worth in pick(found, chances, doc.lang_):
            yield _nugget(doc[candidate.start : candidate.end], round(worth, 4))


def _by_rule(method: NuggetMethod, topic: Topic, doc: Doc, named: list[Span], threshold: int) -> list[Nugget]:
    """These have no score, so the summary's order stands for theirs: a lead starts with what matters most."""
    if method == "clauses":
        return _distinct(topic_facts(doc, topic.title, named))
    names = _distinct(span for span in named if span.label_ not in BARE_NUMBERS)
    if method == "entities" or (method == "merged" and len(names) >= threshold):
        return names
    return _distinct(compound_runs(doc))


def _distinct(spans: Iterable[Span]) -> list[Nugget]:
    first: dict[frozenset[str], Span] = {}
    for span in spans:
        first.setdefault(content_words(span.text, span.doc.lang_), span)
    return [_nugget(span, 1.0) for said, span in first.items() if said]


def _nugget(span: Span, score: float) -> Nugget:
    return Nugget(span.text, span.start_char, span.end_char, score)


def _sentence(span: Span) -> Sentence | None:
    text = span.text.strip()
    start = span.start_char + span.text.index(text)
    return Sentence(text, start, start + len(text)) if text else None
