"""Fits a linear SVM to examples, and calibrates it on examples that it has not seen."""

import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from aboutness.genre.family import Matrix
from aboutness.genre.linear import LinearClassifier, Vocabulary, softmax
from aboutness.genre.training.examples import FOLDS, GenreExample, assign_folds
from aboutness.genre.training.settings import ViewSettings

MOST_TOKENS = 10_000
# The factor from margins to log-odds that calibration finds on large collections. Small ones stay near it.
USUAL_SHARPNESS = 3.0


def fit_linear(examples: Sequence[GenreExample], settings: ViewSettings) -> tuple[LinearClassifier, Matrix]:
    """The classifier, and its probabilities for each example from a fold that left the example out."""
    labels, gold = np.unique([example.label for example in examples], return_inverse=True)
    weights = np.array([example.weight for example in examples])
    emphasis = settings.emphasis
    matrix, vocabularies = vectorise(examples, emphasis)

    folds, margins = assign_folds(examples, FOLDS), np.zeros((len(examples), len(labels)))
    testable = np.zeros(len(examples), bool)
    for fold in np.unique(folds):
        held = folds == fold
        slopes, bias = hyperplanes(matrix[~held], gold[~held], weights[~held], len(labels), settings)
        margins[held] = matrix[held] @ slopes + bias
        # Calibrate only on examples whose genre the fold's model has seen.
        testable[held] = np.isin(gold[held], gold[~held]) & (len(set(gold[~held])) > 1)
    own = testable & (weights == 1)
    start = [USUAL_SHARPNESS, *np.zeros(len(labels))]
    sharpness, *shift = likeliest(lambda found: softmax(found[0] * margins[own] + found[1:]), gold[own], start)

    slopes, bias = hyperplanes(matrix, gold, weights, len(labels), settings)
    parts = np.split(sharpness * slopes, np.cumsum([len(known.rows) for known in vocabularies.values()], dtype=int))
    scaled = {
        kind: (emphasis[kind] * part).astype(np.float32, "C") for kind, part in zip(vocabularies, parts, strict=False)
    }
    linear = LinearClassifier(
        tuple(labels.tolist()), vocabularies, scaled, (sharpness * bias + shift).astype(np.float32)
    )
    return linear, softmax(sharpness * margins + shift)


def vectorise(examples: Sequence[GenreExample], emphasis: Mapping[str, float]) -> tuple[Any, dict[str, Vocabulary]]:
    """A sparse matrix with a row for each example, and the vocabularies that its columns come from, in order."""
    bags = {kind: [example.evidence.get(kind, {}) for example in examples] for kind in emphasis}
    vocabularies = {kind: learnt for kind in emphasis if (learnt := _vocabulary(bags[kind])).rows}
    blocks = [emphasis[kind] * _vectors(bags[kind], vocabulary) for kind, vocabulary in vocabularies.items()]
    return sparse.hstack([sparse.csr_matrix((len(examples), 0)), *blocks], format="csr"), vocabularies


def _vocabulary(bags: Sequence[Mapping[str, int]]) -> Vocabulary:
    """The most widespread tokens. One that a single page has is noise, and may be private."""
    pages = Counter(token for bag in bags for token in bag)
    kept = sorted((token for token, count in pages.items() if count > 1), key=lambda token: (-pages[token], token))
    del kept[MOST_TOKENS:]
    rarity = 1 + np.log(sum(map(bool, bags)) / np.array([pages[token] for token in kept]))
    # Common words, such as pronouns, say much of a genre, so rarity counts for less than it does in search.
    return Vocabulary({token: row for row, token in enumerate(kept)}, np.sqrt(rarity).astype(np.float32))


def _vectors(bags: Sequence[Mapping[str, int]], vocabulary: Vocabulary) -> Any:
    rows, values = zip(*map(vocabulary.vector, bags), strict=True)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((np.concatenate(values), np.concatenate(rows), starts), (len(bags), len(vocabulary.rows)))


def hyperplanes(
    matrix: Any, gold: NDArray[np.intp], weights: Matrix, count: int, settings: ViewSettings
) -> tuple[Matrix, Matrix]:
    """Slopes and intercepts for `count` labels, each against the rest. An unseen label always loses."""
    slopes, bias = np.zeros((matrix.shape[1], count)), np.full(count, -1.0)
    seen = np.unique(gold)
    if len(seen) < 2 or not matrix.shape[1]:
        bias[seen] = 1
        return slopes, bias
    totals = np.bincount(gold, weights)
    balanced = weights * (weights.sum() / len(seen) / totals[gold]) ** settings.balance
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm = LinearSVC(C=settings.cost, dual=True, tol=0.01, random_state=0).fit(matrix, gold, sample_weight=balanced)
    # For two labels, scikit-learn fits the second against the first and no more.
    signs = np.array([-1, 1]) if len(seen) == 2 else 1
    slopes[:, seen], bias[seen] = svm.coef_.T * signs, svm.intercept_ * signs
    return slopes, bias


def likeliest(probabilities: Callable[[Matrix], Matrix], gold: NDArray[np.intp], start: Sequence[float]) -> list[float]:
    """The parameters that make the gold labels likeliest, held near `start` while examples are few.

    The first parameter is a factor, and is kept at or above zero so that it cannot reverse the evidence.
    """

    def loss(parameters: Matrix) -> float:
        chosen = probabilities(parameters)[np.arange(len(gold)), gold]
        return float(((parameters - start) ** 2).sum() / 2 - np.log(chosen + np.finfo(float).tiny).sum())

    bounds = [(0, None), *[(None, None)] * (len(start) - 1)]
    found: list[float] = optimize.minimize(loss, np.array(start), method="L-BFGS-B", bounds=bounds).x.tolist()
    return found
