"""Draws concepts out of a page's terms (sections 5.2.2 and 8.2.2).

Every sense of a word is a candidate, and its count is shared among them. Synonyms pool their counts, and each
count also flows to broader concepts, so that what the page keeps touching on comes to the top.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import sqrt
from operator import attrgetter

from aboutness.language.concepts import Relation
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.wordnets import Wordnet, wordnet
from aboutness.titles.method import Method, Step
from aboutness.titles.ranking.senses import broader, weigh_senses
from aboutness.titles.ranking.terms import Reducer, Term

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


def expand(terms: Sequence[Term], reducer: Reducer, method: Method) -> list[Term]:
    """The terms with synonyms joined, and with the broader concepts that they imply, as far as the method asks."""
    steps = method.steps
    relations = frozenset(relation for step, relation in _RELATIONS.items() if step in steps)
    table = wordnet(reducer.language)
    if table is None or not (relations or Step.SYNONYMS in steps):
        return list(terms)
    by_uses = sorted(terms, key=attrgetter("uses"), reverse=True)
    common, rare = by_uses[: method.expanded_terms], by_uses[method.expanded_terms :]
    weighed = weigh_senses([term.word for term in common], table, in_context=Step.CONTEXT in steps)
    sensed = [
        Term(term.key, term.word, term.uses, (), senses, term.place)
        for term, senses in zip(common, weighed, strict=True)
    ]
    flows = _flows(sensed, relations)
    if Step.SYNONYMS in steps:
        sensed = _pool_synonyms(sensed)
    return _add_concepts([*sensed, *rare], flows, table, reducer)


def _flows(terms: Sequence[Term], relations: frozenset[Relation]) -> dict[int, float]:
    """The count that reaches each broader concept that has enough behind it."""
    backers: dict[int, dict[str, float]] = defaultdict(dict)
    named = set()
    for term in terms:
        for sense, share in term.senses.items():
            if share < LEAST_SHARE:
                continue
            for concept, relation, weight in broader(sense, relations):
                flows = backers[concept]
                flows[term.key] = flows.get(term.key, 0) + term.uses * share * weight
                if relation is not Relation.NARROWER:
                    named.add(concept)
    # A page that dwells on one city is about the city. Its country gains as other cities join in.
    return {
        concept: IMPLIED_WORTH * (sum(flows.values()) - (1 - LONE_WORD_SHARE) * max(flows.values()))
        for concept, flows in backers.items()
        if (len(flows) >= FEWEST_KINDS or concept in named) and sum(flows.values()) >= LEAST_FLOW
    }


def _pool_synonyms(terms: Sequence[Term]) -> list[Term]:
    """The commonest of a set of synonyms, which comes first, takes the counts of the others."""
    pooled: list[Term] = []
    users: dict[int, list[int]] = {}
    for term in terms:
        likeness: dict[int, float] = {}
        for sense in filter(users.__contains__, term.senses):
            for place in users[sense]:
                likeness[place] = likeness.get(place, 0) + sqrt(term.senses[sense] * pooled[place].senses[sense])
        if likeness and likeness[closest := max(likeness, key=likeness.__getitem__)] >= LEAST_LIKENESS:
            head = pooled[closest]
            pooled[closest] = head._replace(uses=head.uses + term.uses, aliases=(*head.aliases, term.key))
        else:
            for sense in term.senses:
                users.setdefault(sense, []).append(len(pooled))
            pooled.append(term)
    return pooled


def _add_concepts(terms: Sequence[Term], flows: Mapping[int, float], table: Wordnet, reducer: Reducer) -> list[Term]:
    """A concept's count goes to the page's own word for it, or else makes a new term."""
    found = {term.key: term for term in terms}
    heads = {key: key for key in found} | {alias: term.key for term in terms for alias in term.aliases}
    for concept, flow in flows.items():
        names = _names(table, concept, reducer.language)
        keys = list(map(reducer.key, names))
        if head := next((heads[key] for key in keys if key in heads), None):
            found[head] = found[head]._replace(uses=found[head].uses + flow)
        elif names:
            found[keys[0]] = Term(keys[0], names[0], flow, tuple(keys[1:]), {concept: 1.0})
            heads.update(dict.fromkeys(keys, keys[0]))
    return list(found.values())


@lru_cache(maxsize=2**15)
def _names(table: Wordnet, concept: int, language: str | None) -> tuple[str, ...]:
    """The commonest first."""
    names = [name for name, strength in table.names(concept) if strength**2 >= LEAST_SHARE]
    return tuple(sorted(names, key=lambda name: -lexicon(language).zipf(stemmer(language)(name))))
