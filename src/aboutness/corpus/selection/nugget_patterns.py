"""Whether a page holds a nugget, by the rules of the hMDS guidelines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from aboutness.corpus.records import MatchKind
from aboutness.corpus.selection.variants import unaccented, variant_pattern
from aboutness.corpus.terms import SourcePassage, terms
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, spans

# "Painted by Rogier" is "Rogier painted", but longer function words, such as "before" and "without", carry facts.
LONGEST_GLUE = 3
NEGATIONS = frozenset({"no", "not", "nor", "ne", "ni", "non", "pas", "nie", "sin", "не", "ни", "нет", "без", "不"})
# How many other words may stand among a nugget's. In a name, more than a middle initial makes it two names.
SLACK, NAME_SLACK = 4, 1
# Longer passages than this give context; shorter ones are headings, captions and cells.
AMPLE_PASSAGE = 100

_ORDER = list(MatchKind)


@dataclass(frozen=True, slots=True)
class NuggetEvidence:
    passage: SourcePassage
    matched: str
    """The nugget as the page words it."""
    match: MatchKind


class NuggetPattern:
    """Finds one nugget in pages. Inflection and word order are free, and synonyms do not count."""

    def __init__(self, nugget: str, language: str) -> None:
        self._language, self._stem = language, stemmer(language)
        self._written = [nugget[start:end] for start, end in spans(nugget)]
        self._words = list(map(fold, self._written))
        needed = [word for word in self._written if not self._is_glue(word)] or self._written
        self._needed_words = set(map(fold, needed))
        self._needed = Counter(map(self._stem, map(fold, needed)))
        self.terms = frozenset(terms(" ".join(needed), language))
        is_name = not any(word.islower() for word in needed)
        self._widest = len(self._words) + (NAME_SLACK if is_name else min(len(needed), SLACK))

    def find(self, passages: Iterable[SourcePassage]) -> NuggetEvidence | None:
        """The closest match, and of equally close ones the first in a full sentence."""
        best: NuggetEvidence | None = None
        for passage in passages:
            if self.terms and self.terms <= passage.terms and (found := self._within(passage)):
                if found.match is MatchKind.VERBATIM and len(passage.text) >= AMPLE_PASSAGE:
                    return found
                best = min(best or found, found, key=_weakness)
        return best

    def find_variant(self, passages: Iterable[SourcePassage]) -> NuggetEvidence | None:
        """A match with an acronym, an abbreviation, or other accents or hyphens: "U.S." for "United States"."""
        pattern = variant_pattern(self._written)
        for passage in passages:
            if found := pattern.search(unaccented(passage.text)):
                return NuggetEvidence(passage, passage.text[found.start() : found.end()], MatchKind.VARIANT)
        return None

    def _is_glue(self, word: str) -> bool:
        glue = len(word) <= LONGEST_GLUE and word in stop_words(self._language)
        return glue and word not in NEGATIONS

    def _within(self, passage: SourcePassage) -> NuggetEvidence | None:
        places = list(spans(passage.text))
        folded = [fold(passage.text[start:end]) for start, end in places]
        if not (found := min(self._windows(folded), key=lambda window: _ORDER.index(window[2]), default=None)):
            return None
        first, last, match = found
        return NuggetEvidence(passage, passage.text[places[first][0] : places[last][1]], match)

    def _windows(self, folded: Sequence[str]) -> Iterator[tuple[int, int, MatchKind]]:
        stems = list(map(self._stem, folded))
        for first, word in enumerate(folded):
            if word in self._words[:1] and folded[first : first + len(self._words)] == self._words:
                yield first, first + len(self._words) - 1, MatchKind.VERBATIM
            elif stems[first] in self._needed:
                missing = self._needed.copy()
                for last in range(first, min(len(stems), first + self._widest)):
                    missing[stems[last]] -= 1
                    if max(missing.values()) <= 0:
                        same_forms = self._needed_words.issubset(folded[first : last + 1])
                        yield first, last, MatchKind.REORDERED if same_forms else MatchKind.INFLECTED
                        break


def _weakness(evidence: NuggetEvidence) -> tuple[int, int]:
    return _ORDER.index(evidence.match), -min(len(evidence.passage.text), AMPLE_PASSAGE)
