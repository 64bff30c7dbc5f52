"""ROUGE scores of two extractive baselines: the sources' first sentences (lead), and their best ones (oracle)."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import zip_longest
from typing import NamedTuple

from aboutness.corpus.passages import sentences
from aboutness.corpus.records import Entry
from aboutness.corpus.terms import ngrams, terms

# Shorter lines are headings and captions, and longer ones are tables.
SENTENCE_WORDS = range(6, 101)
ORACLE_POOL = 150

Grams = Counter[tuple[str, ...]]


class Rouge(NamedTuple):
    """ROUGE-1 and ROUGE-2 F1, on stems and with stop words kept."""

    one: float
    two: float


def rouge(extract: Sequence[Sequence[str]], summary: Sequence[str]) -> Rouge:
    scores = []
    for length in (1, 2):
        ours, theirs = (
            Counter(gram for each in extract for gram in ngrams(each, length)),
            Counter(ngrams(summary, length)),
        )
        scores.append(2 * (ours & theirs).total() / ((ours.total() + theirs.total()) or 1))
    return Rouge(*scores)


def baselines(entry: Entry) -> tuple[Rouge, Rouge]:
    """The lead's and the oracle's scores. Neither extract is longer than the summary."""
    summary = terms(entry.summary, entry.language)
    sources = [
        [words for _, text in sentences(source.text) if len(words := terms(text, entry.language)) in SENTENCE_WORDS]
        for source in sorted(entry.sources, key=lambda source: -source.relevance)
    ]
    in_turn = [words for turn in zip_longest(*sources) for words in turn if words]
    return rouge(_lead(in_turn, len(summary)), summary), rouge(_oracle(in_turn, summary), summary)


def _lead(in_turn: Sequence[list[str]], budget: int) -> list[list[str]]:
    extract = []
    for words in in_turn:
        if budget <= 0:
            break
        extract.append(words[:budget])
        budget -= len(words)
    return extract


def _oracle(candidates: Sequence[list[str]], summary: list[str]) -> list[list[str]]:
    """Greedily takes the sentence that adds the most of the summary's words and word pairs for its length."""
    missing, budget, extract = _grams(summary), len(summary), []
    pairs = set(ngrams(summary, 2))
    best = nlargest(ORACLE_POOL, candidates, key=lambda words: len(pairs.intersection(ngrams(words, 2))) / len(words))
    pool = [(words, _grams(words) & missing) for words in best]
    while pool := [(words, useful) for words, grams in pool if len(words) <= budget and (useful := grams & missing)]:
        words, useful = max(pool, key=lambda item: item[1].total() / len(item[0]))
        pool.remove((words, useful))
        extract.append(words)
        missing -= useful
        budget -= len(words)
    return extract


def _grams(words: Sequence[str]) -> Grams:
    return Counter([*ngrams(words, 1), *ngrams(words, 2)])
