"""Finds the few passages that together say the most of a claim, and measures what they leave out."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aboutness.corpus.passages import SourcePassage
from aboutness.corpus.records import Quote
from aboutness.corpus.support import conflicts
from aboutness.corpus.support.claims import Shares, SummaryClaim
from aboutness.corpus.support.wording import Wording, wording
from aboutness.corpus.terms import terms, weigher

# A summary's sentence often joins the facts of two or three. With more, any long page would seem to support it.
MOST_QUOTES = 3
# An entailment model is not fooled by scattered words, and so may read more.
MOST_READ = 6
# The passages that are compared word by word: so many of the best overall, and so many for each word of the claim.
SHORTLIST, FOR_EACH_WORD = 24, 2
FEWEST_SHARED = 3
# When passages are chosen, words that are already quoted count `REPEATED` as much, and a passage within `NEAR_PASSAGES`
# of a quoted one counts `NEAR` times as much.
REPEATED, NEAR, NEAR_PASSAGES = 0.15, 1.1, 2
# One fact takes about this many content words.
STRETCH = 3
# The number of passages in a long page.
LONG_PAGE = 200
# A number that has two of the same close neighbours in the claim and in a passage is surely the same fact.
ENOUGH_NEIGHBOURS = 1.5


@dataclass(frozen=True, slots=True)
class Alignment:
    passages: tuple[Quote, ...]
    """Best first: each is the one that adds the most words of the claim to those before it."""
    needed: int
    """How many of them are worth quoting."""
    measures: dict[str, float]
    is_disputed: bool
    """A number, a date, a name or a negation does not agree."""


class Aligner:
    def __init__(self, sources: Sequence[Sequence[SourcePassage]], language: str, title: str = "") -> None:
        self._language = language
        self._title = frozenset(word.key for word in wording(title, language))
        self._passages = [(number, passage) for number, source in enumerate(sources) for passage in source]
        self._holders = defaultdict(list)
        for place, (_, passage) in enumerate(self._passages):
            for term in passage.terms:
                self._holders[term].append(place)

    def align(self, sentence: str) -> Alignment | None:
        """None if no passage has a word of the sentence."""
        claim = SummaryClaim(sentence, self._language)
        if not claim.words or not (places := self._shortlist(sentence)):
            return None
        said = [self._wording(place) for place in places]
        held = claim.held(said)
        # The title's words count as stated near a quote, since a page names its subject once and then says "he".
        given = claim.among(self._title) * held.max(axis=0)
        rows = self._choose(claim, places, held)
        quoted = rows[:MOST_QUOTES]
        around = claim.held([self._wording(near) for row in quoted for near in self._around(places[row], 1)])
        in_quotes = np.maximum.accumulate(held[quoted])
        in_context = np.maximum(around.max(axis=0), given)
        matches = list(conflicts.neighbour_matches(claim.wording, said))
        measures = {
            "figure_company": min([ENOUGH_NEIGHBOURS, *(each.own for each in matches if each.word.is_figure)]),
            "figure_rival": max([0, *(each.rival - each.own for each in matches if each.word.is_figure)]),
            "context_lack_common": math.log1p((1 - in_context) @ (claim.weights * ~(claim.is_name | claim.is_figure))),
            "best": float(np.average(np.maximum(held[rows[0]], given), weights=claim.weights)),
            **_gaps("quotes", claim, np.maximum(in_quotes[-1], given)),
            **_gaps("context", claim, in_context),
            "pairs": _pairs(np.maximum(held[rows], given)),
            "close_pairs": _close_pairs(claim, [said[row] for row in rows]),
            # The more there is to search, the more words turn up by chance.
            "searched": math.log1p(len(self._passages) / LONG_PAGE),
        }
        return Alignment(
            tuple(self._quote(places[row]) for row in rows),
            needed=len(set(in_quotes.sum(axis=1))),
            measures=measures,
            is_disputed=not in_context[claim.is_figure & ~claim.is_aside].all()
            or conflicts.disputes(claim.wording, [said[row] for row in quoted])
            or any(each.is_replaced for each in matches),
        )

    def _shortlist(self, sentence: str) -> list[int]:
        weight = weigher(self._language)
        found = [
            term for term in dict.fromkeys(terms(sentence, self._language)) if weight(term) and term in self._holders
        ]
        gains: Counter[int] = Counter()
        for term in found:
            gains.update(
                dict.fromkeys(self._holders[term], round(1000 * _specificity(weight(term), len(self._holders[term]))))
            )
        best = {place for place, _ in gains.most_common(SHORTLIST)}
        for term in found:
            best.update(sorted(self._holders[term], key=gains.__getitem__, reverse=True)[:FOR_EACH_WORD])
        return sorted(best)

    def _choose(self, claim: SummaryClaim, places: list[int], held: Shares) -> list[int]:
        worth = np.array([_specificity(word.weight, len(self._holders.get(word.key, ()))) for word in claim.words])
        have, scale, rows = np.zeros(len(worth)), np.ones(len(places)), list[int]()
        sources = np.array([self._passages[place][0] for place in places])
        # Among many pages, a word or two in common is chance. They count only on a page that is quoted already.
        shared = (held[:, ~claim.among(self._title)] == 1).sum(axis=1)
        is_open = shared >= min(FEWEST_SHARED, shared.max())
        while len(rows) < MOST_READ and is_open.any():
            gains = scale * (((held - have).clip(0) + REPEATED * held) @ worth)
            rows.append(row := int(np.where(is_open, gains.round(6), -1).argmax()))
            is_open |= sources == sources[row]
            is_open[rows] = False
            have = np.maximum(have, held[row])
            scale[np.isin(places, self._around(places[row], NEAR_PASSAGES))] = NEAR
        return rows

    def _around(self, place: int, reach: int) -> list[int]:
        nearby = range(max(0, place - reach), min(len(self._passages), place + reach + 1))
        return [near for near in nearby if self._passages[near][0] == self._passages[place][0]]

    def _wording(self, place: int) -> Wording:
        return wording(self._passages[place][1].text, self._language)

    def _quote(self, place: int) -> Quote:
        source, passage = self._passages[place]
        return Quote(source, passage.start, passage.text)


def _specificity(weight: float, holders: int) -> float:
    """A word's weight, lowered if many passages have it, as they have the topic's name."""
    return math.sqrt(weight / (1 + math.log(holders or 1)))


def _gaps(scope: str, claim: SummaryClaim, held: Shares) -> dict[str, float]:
    missing = 1 - held
    return {
        f"{scope}": float(np.average(held, weights=claim.weights)),
        f"{scope}_lack_names": math.log1p(missing @ claim.is_name),
        f"{scope}_lack_figures": math.log1p(missing @ claim.is_figure),
        f"{scope}_lack_stretch": float(np.convolve(missing, np.ones(STRETCH)).max()),
    }


def _pairs(held: Shares) -> float:
    """The share of the claim's pairs of adjacent words that are both in one passage."""
    both = [np.minimum(first, second).max() for first, second in pairwise(held.T)]
    return float(np.mean(both or held.max()))


def _close_pairs(claim: SummaryClaim, passages: Sequence[Wording]) -> float:
    """The share of the claim's pairs of adjacent words that stand close together in a passage."""
    close = set()
    for passage in passages:
        keys = [word.key for word in passage if word.weight]
        close |= {frozenset(pair) for gap in range(1, STRETCH + 1) for pair in zip(keys, keys[gap:], strict=False)}
    return float(np.mean([frozenset(pair) in close for pair in pairwise(word.key for word in claim.words)] or 1))
