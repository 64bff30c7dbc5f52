"""One page's terms in order, and where its title's terms stand among them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from aboutness.language.concepts import Relation, reach
from aboutness.language.wordnets import downwards, wordnet
from aboutness.titles.method import Method, Ranker, Step, StopWords
from aboutness.titles.ranking.background import background
from aboutness.titles.ranking.collection import Collection
from aboutness.titles.ranking.counts import Counts
from aboutness.titles.ranking.expansion import expand
from aboutness.titles.ranking.metrics import Placing
from aboutness.titles.ranking.rankers import Ranked, Rankers, places_by_key
from aboutness.titles.ranking.terms import Term, reducer_for
from aboutness.titles.reading.word_counts import PageWords, count_words

# With `StopWords.FREQUENCY`, a word is ignored if it is on more than this share of pages.
STOP_SHARE = 0.5
# On a smaller site, a few uses would make any word a stop word, so the shipped frequencies are used.
FEWEST_PAGES_FOR_STOP_WORDS = 20
# How far the senses of a title word and of a page term must overlap for the two to count as synonyms, from 0 to 1.
LEAST_MATCH = 0.3


class TitleMatch(NamedTuple):
    placing: Placing
    words: int
    """How many of its words were looked for. `placing` may have fewer, since two synonyms have one rank."""
    unsupported: tuple[str, ...]
    """The title's words that are not in the main text, in any form or as a synonym."""


class Analysis:
    """A page's terms after a method's semantic steps, ready for any ranker."""

    def __init__(
        self,
        counted: PageWords,
        method: Method,
        site: Collection | None = None,
        link_texts: Iterable[str] = (),
        ignored: Iterable[str] = (),
    ) -> None:
        """`ignored` holds parts of the page's text whose words are not to count."""
        self._language, self._method = counted.language, method
        self._reducer = reducer_for(counted.language, method)
        general = background(counted.language)
        own = site.counts(self._reducer, counted) if site else None
        self._counts: Counts = own or general
        self._usual_template = own.table.template if own else frozenset()
        self._frequencies = self._counts if site and len(site.page_words) >= FEWEST_PAGES_FOR_STOP_WORDS else general
        self._titles: dict[str, list[Term]] = {}
        self._bag = counted.bag()
        if ignored_text := "\n".join(ignored):
            self._bag -= count_words(ignored_text, counted.language)
        if Step.LINKS in method.steps:
            self._bag.update(count_words("\n".join(link_texts), counted.language))

    @cached_property
    def _terms(self) -> list[Term]:
        return expand(self._without_frequent(self._reducer.terms(self._bag)), self._reducer, self._method)

    @cached_property
    def _rankers(self) -> Rankers:
        return Rankers(self._terms, self._counts, self._reducer)

    @cached_property
    def _terms_by_sense(self) -> dict[int, list[Term]]:
        found = defaultdict(list)
        for term in self._terms:
            for sense in term.senses:
                found[sense].append(term)
        return found

    def ranking(self, ranker: Ranker) -> list[Ranked]:
        ranked = self._rankers.rank(ranker)
        if ranker is not Ranker.WITBROCK_MITTAL:
            return ranked
        # This ranker adds words that the page lacks, and they have not been checked for stop words yet.
        proposed = [one.term for one in ranked if not one.term.uses]
        kept = {term.key for term in self._without_frequent(proposed) if self._reducer.words_in(term.word)}
        return [one for one in ranked if one.term.uses or one.term.key in kept]

    def without_template(self, ranking: Sequence[Ranked], title: str, subject: str) -> list[Ranked]:
        """The ranking without the words of the site's title template, such as "Orchard" in "Pears | Orchard".

        They are the title's words outside its `subject`, and those that most of the site's titles have.
        """
        said = {term.key for term in self._title_terms(subject)}
        template = self._usual_template.union(term.key for term in self._title_terms(title)) - said
        return [one for one in ranking if one.term.key not in template or not said.isdisjoint(one.term.aliases)]

    def match(self, ranking: Sequence[Ranked], title: str, subject: str | None = None) -> TitleMatch | None:
        """Where a title's terms stand in the ranking, or None if it has no terms.

        With a `subject`, only its terms are looked for, and the template's words are taken out of the ranking.
        """
        wanted = self._title_terms(title if subject is None else subject)
        terms = [one.term for one in (ranking if subject is None else self.without_template(ranking, title, subject))]
        places = places_by_key(terms)
        # If the page lacks a German compound such as "Apfelsaft", look for "Apfel" and "Saft".
        wanted = [part for term in wanted for part in ([term] if term.key in places else self._parts(term))]
        found = {term.word: self._places_of(term, places) for term in wanted}
        if not found:
            return None
        ranks = sorted({min(at) + 1 for at in found.values() if at})
        unsupported = tuple(word for word, at in found.items() if not any(terms[place].uses for place in at))
        return TitleMatch(
            Placing(tuple(ranks), sum(not at for at in found.values()), len(terms)), len(found), unsupported
        )

    def _title_terms(self, text: str) -> list[Term]:
        """No synonyms or concepts are added: a title has too few words to show which sense is meant (section 5.2.2)."""
        if text not in self._titles:
            terms = self._reducer.terms(count_words(text, self._language), split=False)
            self._titles[text] = self._without_frequent(terms)
        return self._titles[text]

    def _parts(self, term: Term) -> list[Term]:
        return self._reducer.terms(dict.fromkeys(self._reducer.parts(term.word), 1), split=False) or [term]

    def _without_frequent(self, terms: list[Term]) -> list[Term]:
        if self._method.stop_words is not StopWords.FREQUENCY or not terms:
            return terms
        shares = self._frequencies.shares(terms)
        return [term for term, share in zip(terms, shares, strict=True) if share <= STOP_SHARE]

    def _places_of(self, wanted: Term, places: Mapping[str, int]) -> list[int]:
        """The places in the ranking of the term and of its synonyms (section 6.3)."""
        return [places[key] for key in (wanted.key, *self._synonyms(wanted.word)) if key in places]

    def _synonyms(self, word: str) -> list[str]:
        """The keys of the page's terms that mean the same as this word."""
        meant = _meanings(word, self._language) if Step.SYNONYMS in self._method.steps else {}
        near = {term.key: term for sense in meant for term in self._terms_by_sense.get(sense, ())}
        return [
            key
            for key, term in near.items()
            if sum(meant.get(sense, 0) * sqrt(share) for sense, share in term.senses.items()) >= LEAST_MATCH
        ]


@lru_cache(maxsize=4096)
def _meanings(word: str, language: str | None) -> Mapping[int, float]:
    """A word's senses and those of its derived forms, each with its strength."""
    senses = table.senses(word) if (table := wordnet(language)) else {}
    return {concept: weight for concept, _, weight in reach(senses, downwards(), (Relation.SYNONYM, Relation.DERIVED))}
