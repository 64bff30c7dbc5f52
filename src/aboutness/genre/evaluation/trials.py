"""Cross-validates one classifier on one form of the pages."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import entr
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import accuracy_score, f1_score

from aboutness.genre.evaluation.classifiers import BY_NAME, Labels
from aboutness.genre.evaluation.records import TrialScore, TrialSetting
from aboutness.genre.family import Matrix


def count_matrix(bags: Sequence[Counter[str]]) -> Any:
    """A row of word counts for each page, leaving out words that only one page has. None if no word is left."""
    pages = Counter(word for bag in bags for word in bag)
    shared = [{word: count for word, count in bag.items() if pages[word] > 1} for bag in bags]
    if not any(shared):
        return None
    matrix = DictVectorizer().fit_transform(shared)
    # liblinear takes only 32-bit indices.
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def run_trial(matrices: dict[str, Any], gold: Labels, folds: Labels, setting: TrialSetting) -> TrialScore:
    """Words are chosen afresh in each fold, so that the held-out pages have no say in the vocabulary."""
    counts, answers = matrices[setting.text], np.empty_like(gold)
    for fold in np.unique(folds):
        held = folds == fold
        train, known = counts[~held], gold[~held]
        merit = information_gain(train, known) if setting.selection == "gain" else train.getnnz(axis=0)
        columns = np.argsort(-merit, kind="stable")[: setting.vocabulary]
        if len(set(known)) == 1:
            answers[held] = known[0]
            continue
        # The libraries warn of slow convergence and empty rule sets, which the score shows well enough.
        with warnings.catch_warnings(action="ignore"):
            answers[held] = BY_NAME[setting.classifier](train[:, columns], known, counts[held][:, columns])
    return score_of(gold, answers)


def information_gain(counts: Any, gold: Labels) -> Matrix:
    """What each word's presence tells of the label, in nats. scikit-learn's takes the words one at a time."""
    labels, totals = np.unique(gold, return_counts=True)
    present = np.array([counts[gold == label].getnnz(axis=0) for label in labels]) / len(gold)
    shares = totals / len(gold)
    gain: Matrix = entr(shares).sum()
    for joint in (present, shares[:, None] - present):
        gain = gain - entr(joint).sum(axis=0) + entr(joint.sum(axis=0))
    return gain


def score_of(gold: Any, answers: Any) -> TrialScore:
    macro = f1_score(gold, answers, labels=np.unique(gold), average="macro", zero_division=0)
    return TrialScore(float(accuracy_score(gold, answers)), float(macro))
