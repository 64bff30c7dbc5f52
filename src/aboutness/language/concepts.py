"""Which words of a page support a word of its title: "car" supports "automobile", and "Benghazi" supports "Libya"."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush

from aboutness.language.wordnets import Graph, Relation, downwards, wordnet

__all__ = ["Relation", "reach", "supporters"]

# What is left of the weight after one step. In the graph, SYNONYM joins adjectives that are only alike.
STEP_WEIGHTS = {
    Relation.SYNONYM: 0.5,
    Relation.DERIVED: 0.8,
    Relation.NARROWER: 0.55,
    Relation.PLACE: 0.7,
    Relation.PART: 0.35,
    Relation.MEMBER: 0.55,
}
LEAST_WEIGHT = 0.15
# Bounds the cost of a word such as "person", which has thousands of kinds.
MOST_CONCEPTS = 200


@lru_cache(maxsize=4096)
def supporters(word: str, language: str | None) -> Mapping[str, tuple[Relation, float]]:
    """The words whose presence in a page supports a folded, perhaps inflected, word of its title.

    They are folded dictionary forms, so compare them with the page by stem. A weight of 1 means two words
    that have one sense, the same. It falls with the rarity of either's sense, and with each step between them.
    """
    found: dict[str, tuple[Relation, float]] = {}
    if table := wordnet(language):
        for concept, relation, weight in reach(table.senses(word), downwards()):
            for name, strength in table.names(concept):
                if LEAST_WEIGHT <= weight * strength > found.get(name, (relation, 0))[1]:
                    found[name] = relation, weight * strength
    found.pop(word, None)
    return found


def reach(
    senses: Mapping[int, float], graph: Graph, steps: Container[Relation] = frozenset(Relation)
) -> Iterator[tuple[int, Relation, float]]:
    """The given concepts and those near them, the weightiest first, each with the loosest relation on the way."""
    queue = [(-strength, concept, Relation.SYNONYM, True) for concept, strength in senses.items()]
    heapify(queue)
    seen: set[int] = set()
    while queue and len(seen) < MOST_CONCEPTS:
        negated, concept, relation, is_sense = heappop(queue)
        if concept in seen:
            continue
        seen.add(concept)
        yield concept, relation, -negated
        for neighbour, step in graph[concept]:
            weight = -negated * STEP_WEIGHTS[step]
            # Chains of derived or alike words soon drift from the meaning, so those steps come first or not at all.
            if weight >= LEAST_WEIGHT and step in steps and (is_sense or step > Relation.DERIVED):
                heappush(queue, (-weight, neighbour, max(relation, step), False))
