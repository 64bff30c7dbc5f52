"""What an evaluation tries, and what it finds."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from aboutness.errors import AboutnessError

CLASSIFIERS = ("linear-svm", "rbf-svm", "naive-bayes", "logistic", "neighbours", "tree", "ripper", "jensen-shannon")
TEXTS = ("html", "main", "visible", "address", "features")
SELECTIONS = ("frequency", "gain")


@dataclass(frozen=True, slots=True)
class GenreGrid:
    """Every combination of these is tried."""

    classifiers: tuple[str, ...] | None = None
    """By default all that are installed."""
    texts: tuple[str, ...] = TEXTS
    vocabularies: tuple[int, ...] = (500, 4000)
    selections: tuple[str, ...] = SELECTIONS
    folds: int = 5

    def __post_init__(self) -> None:
        for chosen, known in (
            (self.classifiers or (), CLASSIFIERS),
            (self.texts, TEXTS),
            (self.selections, SELECTIONS),
        ):
            if unknown := sorted({*chosen} - {*known}):
                raise AboutnessError(f"{unknown[0]!r} is not one of {', '.join(known)}")
        if self.folds < 2:
            raise AboutnessError(f"cross-validation needs at least 2 folds, not {self.folds}")
        if any(size < 1 for size in self.vocabularies):
            raise AboutnessError("a vocabulary must have at least one word")


class TrialSetting(NamedTuple):
    text: str
    vocabulary: int
    selection: str
    classifier: str


class TrialScore(NamedTuple):
    accuracy: float
    macro_f1: float


class Separability(NamedTuple):
    """How well a linear SVM tells two labels apart, as in the thesis's figure 6-9."""

    first: str
    second: str
    accuracy: float
    majority: float
    """The accuracy of always answering with the commoner label."""

    @property
    def improvement(self) -> float:
        """The share of the majority answer's errors that the classifier avoids."""
        return (self.accuracy - self.majority) / (1 - self.majority)


@dataclass(frozen=True, slots=True)
class GenreEvaluation:
    sites: int
    folds: int
    skipped: Counter[str]
    score: TrialScore
    """The score of the model that `train_genres` makes. `confidence` and `confusion` are of that model too."""
    confidence: float
    """The model's mean confidence, which is near its accuracy if it is well calibrated."""
    confusion: dict[str, Counter[str]]
    """For each true label, how often each answer was given."""
    pairs: tuple[Separability, ...]
    trials: dict[TrialSetting, TrialScore]
    notes: tuple[str, ...]
    """What was left out, and why."""
