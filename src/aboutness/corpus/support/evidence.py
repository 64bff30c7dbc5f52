"""Finds the passage of a page that states a nugget's fact: what the summary's clause says of the nugget."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.corpus.nuggets import Nugget
from aboutness.corpus.passages import SourcePassage, sentences
from aboutness.corpus.records import MatchKind
from aboutness.corpus.support import conflicts
from aboutness.corpus.support.claims import Shares, SummaryClaim, meaning
from aboutness.corpus.support.logistic import Measures, chance, shipped
from aboutness.corpus.support.nugget_patterns import Mention, NuggetPattern
from aboutness.corpus.support.statements import has_full_stop, is_running_text
from aboutness.corpus.support.wording import Word, Wording, WordKind, wording
from aboutness.corpus.terms import terms, weigher
from aboutness.corpus.topics.records import Topic, bare_title

# Of a page's passages with a nugget, so many are compared word by word: those with the most of its clause.
MOST_COMPARED = 2
# A word's weight is multiplied by this for each step further from the nugget.
DISTANCE_DECAY = 0.75
# How many content words on each side of a nugget are beside it.
BESIDE = 3


@dataclass(frozen=True, slots=True)
class NuggetEvidence:
    passage: SourcePassage
    matched: str
    """The nugget as the page words it."""
    match: MatchKind
    score: float
    """The chance that the passage states the nugget's fact."""


class Sighting(NamedTuple):
    """A passage of running text that has the nugget and does not dispute its clause."""

    passage: SourcePassage
    mention: Mention
    measures: Measures


class PageText:
    """A page's passages, and the chance that it is about the topic."""

    def __init__(self, passages: Sequence[SourcePassage], relevance: float) -> None:
        self.passages, self.relevance = passages, relevance
        self.terms = frozenset[str]().union(*(passage.terms for passage in passages))


class Fact:
    """A nugget with its clause, as said of a topic."""

    def __init__(self, nugget: Nugget, topic: Topic) -> None:
        self._language = language = topic.language
        self._pattern = NuggetPattern(nugget.text, language)
        self._name = SummaryClaim(bare_title(topic.title), language)
        self._own, title = _keys(self._pattern.words), _keys(wording(topic.title, language))

        cut = list(sentences(topic.summary))
        number = max(sum(start <= nugget.start for start, _ in cut) - 1, 0)
        self._sentence = SummaryClaim(cut[number][1], language)
        self._others = [_keys(wording(text, language)) for _, text in cut[:number] + cut[number + 1 :]]
        self._summary = title.union(_keys(self._sentence.wording), *self._others)
        # Leave out the nugget, which every compared passage has, and the topic's name, which is measured separately.
        self._sentence_rest = self._sentence.weights * ~self._sentence.among(self._own | title)

        self._clause = SummaryClaim(nugget.clause or cut[number][1], language)
        self._terms = {term: weigher(language)(term) for term in terms(self._clause.text, language)}
        self._pairs = _pairs(self._clause.wording) - _pairs(self._pattern.words)
        self._meaning = self._common_meaning(self._clause.words)
        rest = self._clause.weights * ~self._clause.among(self._own | _keys(self._name.wording))
        self._figures = self._clause.is_figure & (rest > 0)
        inside = np.flatnonzero(self._clause.among(self._own))
        gaps = np.array([min(abs(inside - place), default=0) for place in range(len(rest))])
        self._near = np.sqrt(rest) * np.power(DISTANCE_DECAY, gaps)

    def evidence(self, page: PageText, *, by_variant: bool = False) -> NuggetEvidence | None:
        """The passage that most likely states the fact."""
        found = (
            _evidence(passage, mention, chance(shipped("evidence"), measures))
            for passage, mention, measures in self.sightings(page, by_variant=by_variant)
        )
        return max(found, key=lambda evidence: evidence.score, default=None)

    def closest(self, page: PageText, least: float) -> NuggetEvidence | None:
        """The evidence that a build would take or else any passage with the nugget, as format 1 accepted."""
        if (written := self.evidence(page)) and written.score >= least:
            return written
        variant = self.evidence(page, by_variant=True)
        if evidence := variant if variant and variant.score >= least else written or variant:
            return evidence
        for find in (self._pattern.find, self._pattern.find_variant):
            for passage in page.passages:
                if found := find(passage):
                    return _evidence(passage, found, 0.0)
        return None

    def sightings(self, page: PageText, *, by_variant: bool = False) -> Iterator[Sighting]:
        needed = frozenset() if by_variant else self._pattern.terms
        if not needed <= page.terms:
            return
        places = [place for place, passage in enumerate(page.passages) if needed <= passage.terms]
        for place, mention in islice(self._mentions(page, places, by_variant=by_variant), MOST_COMPARED):
            said = wording(page.passages[place].text, self._language)
            if not conflicts.disputes(self._clause.wording, [said]):
                around = page.passages[max(0, place - 1) : place + 2]
                context = tuple(word for passage in around for word in wording(passage.text, self._language))
                setting = {
                    "relevance": page.relevance,
                    "page_mentions": math.log(len(places) if needed else 1),
                    "page_holds_sentence": _share(self._sentence.among(page.terms), self._sentence.weights),
                    "full_stop": float(has_full_stop(page.passages[place].text)),
                    "function_words": sum(not word.weight for word in said) / len(said),
                }
                agreement = self._with_clause(said, context, mention) | self._with_summary(said, context)
                yield Sighting(page.passages[place], mention, self._traits(mention) | agreement | setting)

    def _mentions(self, page: PageText, places: list[int], *, by_variant: bool) -> Iterator[tuple[int, Mention]]:
        def shared(place: int) -> float:
            return math.fsum(map(self._terms.__getitem__, page.passages[place].terms & self._terms.keys()))

        for place in sorted(places, key=shared, reverse=True):
            passage = page.passages[place]
            found = self._pattern.find_variant(passage) if by_variant else self._pattern.find(passage, page.terms)
            if found and is_running_text(passage.text, self._language):
                yield place, found

    def _traits(self, mention: Mention) -> dict[str, float]:
        content = [word for word in self._pattern.words if word.weight]
        name, is_plain = _keys(self._name.wording), any(word.kind is WordKind.COMMON for word in content)
        return {
            "nugget_weight": math.log1p(sum(word.weight for word in content if word.key not in name)),
            "nugget_has_figure": float(any(word.is_figure for word in content)),
            # "35 unanswered points" is a fact by itself, and a name is not.
            "whole_phrase": math.log(len(content)) if is_plain and mention.match is not MatchKind.PARTIAL else 0,
        }

    def _with_clause(self, said: Wording, context: Wording, mention: Mention) -> dict[str, float]:
        others = [word for word in said if word.weight and word.key not in self._own]
        before = [word for word in others if word.end <= mention.start][-BESIDE:]
        after = [word for word in others if word.start >= mention.end][:BESIDE]
        held, beside, around = self._clause.held([said, before + after, context])
        return {
            "beside": _share(beside, self._near),
            "shared_common": math.log1p(held @ (self._near * ~self._clause.is_name)),
            "shared_figures": math.log1p(held @ self._figures),
            "lacks_figure": float((around < (self._figures & ~self._clause.is_aside)).any()),
            "shared_pairs": math.log1p(len(self._pairs & _pairs(said))),
            "like_meaning": float(self._meaning @ self._common_meaning(said)),
        }

    def _with_summary(self, said: Wording, context: Wording) -> dict[str, float]:
        weights = {word.key: word.weight for word in said}
        own, *rivals = (
            math.fsum(map(weights.__getitem__, keys & weights.keys()))
            for keys in (_keys(self._sentence.wording), *self._others)
        )
        rival = max(rivals, default=0)
        return {
            "shared_with_sentence": math.log1p(self._sentence.held([said])[0] @ self._sentence_rest),
            # A passage that is closer to another sentence of the summary probably states that one's fact.
            "lead_over_other_sentences": (own - rival) / (own + rival + 1),
            "named": _share(self._name.among(_keys(said)), self._name.weights),
            "named_around": _share(self._name.among(_keys(context)), self._name.weights),
            "in_summary": self._in_summary([word for word in said if word.key not in self._own]),
            "in_summary_around": self._in_summary(context),
        }

    def _common_meaning(self, words: Sequence[Word]) -> Shares:
        common = [word for word in words if word.kind is WordKind.COMMON and word.key not in self._own]
        return meaning(common, self._language)

    def _in_summary(self, words: Sequence[Word]) -> float:
        """The share of the words' weight that the summary has, damped so that a very short text cannot score high."""
        return sum(word.weight for word in words if word.key in self._summary) / (
            3 + sum(word.weight for word in words)
        )


def _evidence(passage: SourcePassage, mention: Mention, score: float) -> NuggetEvidence:
    return NuggetEvidence(passage, passage.text[mention.start : mention.end], mention.match, score)


def _keys(words: Wording) -> frozenset[str]:
    return frozenset(word.key for word in words)


def _pairs(words: Wording) -> set[tuple[str, str]]:
    return set(pairwise(word.key for word in words))


def _share(held: Shares | NDArray[np.bool_], weights: Shares) -> float:
    return float(held @ weights / (weights.sum() or 1))
