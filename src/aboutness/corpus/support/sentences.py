"""How likely it is that the sources state all of a sentence."""

from collections.abc import Sequence

from aboutness.corpus.passages import SourcePassage
from aboutness.corpus.records import SentenceSupport
from aboutness.corpus.support.alignment import Aligner, Alignment
from aboutness.corpus.support.entailment import EntailmentModel
from aboutness.corpus.support.logistic import Measures, chance, shipped

# A little over 0.5, because accepting a wrong sentence is worse than rejecting a right one.
SUPPORTED = 0.53


class SupportFinder:
    def __init__(
        self,
        sources: Sequence[Sequence[SourcePassage]],
        language: str,
        title: str = "",
        entailment: EntailmentModel | None = None,
    ) -> None:
        self._aligner, self._title = Aligner(sources, language, title), title
        self._entailment = entailment if entailment and entailment.reads(language) else None

    def support(self, sentence: str) -> SentenceSupport:
        if not (alignment := self._aligner.align(sentence)):
            return SentenceSupport(sentence, 0.0, False, ())
        weights = shipped("entailment" if self._entailment else "sentences")
        score = score_of(weights, self.measures(sentence, alignment), is_disputed=alignment.is_disputed)
        return SentenceSupport(sentence, score, score >= SUPPORTED, alignment.passages[: alignment.needed])

    def measures(self, sentence: str, alignment: Alignment) -> Measures:
        if not self._entailment:
            return alignment.measures
        in_order = sorted(alignment.passages, key=lambda quote: (quote.source, quote.start))
        # The title tells the model who "he" is.
        premise = " ".join([f"{self._title}."] * bool(self._title) + [quote.text for quote in in_order])
        return alignment.measures | {"entailment": self._entailment.log_odds(premise, sentence)}


def score_of(weights: Measures, measures: Measures, *, is_disputed: bool) -> float:
    """The chance that a sentence is supported. It is at most 0.5 if a passage contradicts the sentence."""
    score = chance(weights, measures)
    return round(score / (1 + score), 4) if is_disputed else score
