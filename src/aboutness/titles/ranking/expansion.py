"""Draws concepts out of a page's terms (sections 5.2.2 and 8.2.2).

Every sense of a word is a candidate, and its count is shared among them. Synonyms pool their counts, and each
count also flows to broader concepts, so that what the page keeps touching on comes to the top.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import sqrt

from aboutness.language.concepts import Relation, reach
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.wordnets import Wordnet, downwards, upwards, wordnet
from aboutness.titles.ranking.method import Step
from aboutness.titles.ranking.terms import Reducer, Term

MOST_EXPANDED = 300
# How far a synonym elsewhere in the page raises a sense. Looser neighbours raise it much less.
CONTEXT_GAIN = 12
# The Bhattacharyya coefficient of two words' senses: 1 where they agree wholly.
LEAST_LIKENESS = 0.5
# A word that gives less of its uses than this to a concept does not name it.
LEAST_SHARE = 0.25
LEAST_FLOW = 0.6
# What an implied mention is worth beside a written one, and how much of that the weightiest word alone gives.
IMPLIED_WORTH, LONE_WORD_SHARE = 0.5, 0.2
# One kind of thing does not make the page about the class, though one city does place it.
FEWEST_KINDS = 2

_RELATIONS = {Step.HYPERNYMS: Relation.NARROWER, Step.PLACES: Relation.PLACE, Step.MEMBERS: Relation.MEMBER}
_BROADER = frozenset(_RELATIONS.values())


def expand(terms: Sequence[Term], reducer: Reducer, steps: frozenset[Step]) -> list[Term]:
    relations = frozenset(relation for step, relation in _RELATIONS.items() if step in steps)
    table = wordnet(reducer.language)
    if table is None or not (relations or Step.SYNONYMS in steps):
        return list(terms)
    by_count = sorted(terms, key=lambda term: -term.count)
    sensed = [replace(term, senses=_shares(table, term.word)) for term in by_count[:MOST_EXPANDED]]
    if Step.CONTEXT in steps:
        sensed = _in_context(sensed)
    flows = _flows(sensed, relations)
    if Step.SYNONYMS in steps:
        sensed = _pool_synonyms(sensed)
    return _add_concepts([*sensed, *by_count[MOST_EXPANDED:]], flows, table, reducer)


@lru_cache(maxsize=2**15)
def _shares(table: Wordnet, word: str) -> Mapping[int, float]:
    return _normalised({concept: strength**2 for concept, strength in table.senses(word).items()})


def _normalised(weights: Mapping[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {concept: weight / total for concept, weight in weights.items()}


@lru_cache(maxsize=2**16)
def _above(concept: int, relations: frozenset[Relation]) -> tuple[tuple[int, Relation, float], ...]:
    """A class with hundreds of kinds, such as "person", says little of any of them."""
    _, *broader = reach({concept: 1.0}, upwards(), relations)
    return tuple(
        (
            other,
            relation,
            weight * (min(1, 4 / sqrt(downwards().degree(other))) if relation is Relation.NARROWER else 1),
        )
        for other, relation, weight in broader
    )


def _in_context(terms: Sequence[Term]) -> list[Term]:
    """Raises a sense that other words of the page share, fall under, or share a broader concept with."""
    touches = [
        [
            (sense, other, weight)
            for sense in term.senses
            for other, _, weight in ((sense, None, 1.0), *_above(sense, _BROADER))
        ]
        for term in terms
    ]
    own: list[dict[int, float]] = [defaultdict(float) for _ in terms]
    page: dict[int, float] = defaultdict(float)
    for term, touched, mass in zip(terms, touches, own, strict=True):
        for sense, other, weight in touched:
            mass[other] += term.senses[sense] * weight
            page[other] += term.senses[sense] * weight
    weighed = []
    for term, touched, mass in zip(terms, touches, own, strict=True):
        if len(term.senses) > 1:
            support = dict.fromkeys(term.senses, 0.0)
            for sense, other, weight in touched:
                support[sense] = max(support[sense], weight * min(page[other] - mass[other], 1))
            shares = {sense: share * (1 + CONTEXT_GAIN * support[sense] ** 2) for sense, share in term.senses.items()}
            term = replace(term, senses=_normalised(shares))
        weighed.append(term)
    return weighed


def _flows(terms: Sequence[Term], relations: frozenset[Relation]) -> dict[int, float]:
    """The count that reaches each broader concept that has enough behind it."""
    backers: dict[int, dict[str, float]] = defaultdict(dict)
    named = set()
    for term in terms:
        for sense, share in term.senses.items():
            for concept, relation, weight in _above(sense, relations) if share >= LEAST_SHARE else ():
                backers[concept][term.key] = backers[concept].get(term.key, 0) + term.count * share * weight
                if relation is not Relation.NARROWER:
                    named.add(concept)
    # A page that dwells on one city is about the city. Its country gains as other cities join in.
    return {
        concept: IMPLIED_WORTH * (sum(flows.values()) - (1 - LONE_WORD_SHARE) * max(flows.values()))
        for concept, flows in backers.items()
        if sum(flows.values()) >= LEAST_FLOW and (concept in named or len(flows) >= FEWEST_KINDS)
    }


def _pool_synonyms(terms: Sequence[Term]) -> list[Term]:
    """The commonest of a set of synonyms, which comes first, takes the counts of the others."""
    pooled: list[Term] = []
    users: dict[int, list[int]] = defaultdict(list)
    for term in terms:
        likeness: dict[int, float] = defaultdict(float)
        for sense, share in term.senses.items():
            for place in users[sense]:
                likeness[place] += sqrt(share * pooled[place].senses[sense])
        closest = max(likeness, key=likeness.__getitem__, default=None)
        if closest is not None and likeness[closest] >= LEAST_LIKENESS:
            head = pooled[closest]
            pooled[closest] = replace(head, count=head.count + term.count, aliases=(*head.aliases, term.key))
        else:
            for sense in term.senses:
                users[sense].append(len(pooled))
            pooled.append(term)
    return pooled


def _add_concepts(terms: Sequence[Term], flows: Mapping[int, float], table: Wordnet, reducer: Reducer) -> list[Term]:
    """A concept's count goes to the page's own word for it, or else makes a new term."""
    found = {term.key: term for term in terms}
    heads = {key: term.key for term in terms for key in (term.key, *term.aliases)}
    for concept, flow in flows.items():
        names = _names(table, concept, reducer.language)
        keys = list(map(reducer.key, names))
        if head := next((heads[key] for key in keys if key in heads), None):
            found[head] = replace(found[head], count=found[head].count + flow)
        elif names:
            found[keys[0]] = Term(keys[0], names[0], flow, tuple(keys[1:]), {concept: 1.0})
            heads.update(dict.fromkeys(keys, keys[0]))
    return list(found.values())


@lru_cache(maxsize=2**15)
def _names(table: Wordnet, concept: int, language: str | None) -> tuple[str, ...]:
    """The commonest first."""
    names = [name for name, strength in table.names(concept) if strength**2 >= LEAST_SHARE]
    return tuple(sorted(names, key=lambda name: -lexicon(language).zipf(stemmer(language)(name))))
