"""Joins a page's synonyms, and adds the broader concepts that its words imply (sections 5.2.2 and 8.2.2).

A word's uses are shared among its senses, and part of them counts for broader concepts too. So a page on poodles
and corgis gets the term "dog".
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

# Two words are synonyms if their senses overlap this much (the Bhattacharyya coefficient, from 0 to 1).
LEAST_LIKENESS = 0.5
# A sense that has less of a word's uses than this is ignored.
LEAST_SHARE = 0.25
# A concept needs this many implied uses to become a term.
LEAST_IMPLIED = 0.6
# What an implied use is worth beside a written one.
IMPLIED_WORTH = 0.5
# The word that implies a concept most counts only this much: a page on Tripoli alone is hardly about Libya.
LONE_WORD_SHARE = 0.2
# "Dog" needs this many kinds, such as "poodle" and "corgi". A country or a group needs only one of its parts.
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
    implied = _implied_uses(sensed, relations)
    if Step.SYNONYMS in steps:
        sensed = _pool_synonyms(sensed)
    return _add_concepts([*sensed, *rare], implied, table, reducer)


def _implied_uses(terms: Sequence[Term], relations: frozenset[Relation]) -> dict[int, float]:
    """The implied uses of each broader concept that has enough of them."""
    implying: dict[int, dict[str, float]] = defaultdict(dict)
    wholes = set()
    for term in terms:
        for sense, share in term.senses.items():
            if share < LEAST_SHARE:
                continue
            for concept, relation, weight in broader(sense, relations):
                by_word = implying[concept]
                by_word[term.key] = by_word.get(term.key, 0) + term.uses * share * weight
                if relation is not Relation.NARROWER:
                    wholes.add(concept)
    return {
        concept: IMPLIED_WORTH * (sum(by_word.values()) - (1 - LONE_WORD_SHARE) * max(by_word.values()))
        for concept, by_word in implying.items()
        if (len(by_word) >= FEWEST_KINDS or concept in wholes) and sum(by_word.values()) >= LEAST_IMPLIED
    }


def _pool_synonyms(terms: Sequence[Term]) -> list[Term]:
    """Joins each set of synonyms into its first term, which is the commonest."""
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


def _add_concepts(terms: Sequence[Term], implied: Mapping[int, float], table: Wordnet, reducer: Reducer) -> list[Term]:
    """A concept's uses are added to the page's own word for it, or else it becomes a new term."""
    found = {term.key: term for term in terms}
    heads = {key: key for key in found} | {alias: term.key for term in terms for alias in term.aliases}
    for concept, uses in implied.items():
        names = _names(table, concept, reducer.language)
        keys = list(map(reducer.key, names))
        if head := next((heads[key] for key in keys if key in heads), None):
            found[head] = found[head]._replace(uses=found[head].uses + uses)
        elif names:
            found[keys[0]] = Term(keys[0], names[0], uses, tuple(keys[1:]), {concept: 1.0})
            heads.update(dict.fromkeys(keys, keys[0]))
    return list(found.values())


@lru_cache(maxsize=2**15)
def _names(table: Wordnet, concept: int, language: str | None) -> tuple[str, ...]:
    """The usual words for a concept, the commonest first."""
    names = [name for name, strength in table.names(concept) if strength**2 >= LEAST_SHARE]
    return tuple(sorted(names, key=lambda name: -lexicon(language).zipf(stemmer(language)(name))))
