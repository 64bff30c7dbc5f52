"""The thesis's classifiers, from libraries. Each takes word counts, with the best words in the first columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

Labels = NDArray[np.intp]
Classifier = Callable[[Any, Labels, Any], Any]

NEIGHBOURS = 3
RBF_GAMMA = 0.5
# The rule learner is pure Python, and tries every word for every condition of every rule.
RULE_WORDS = 40


def _weighted(make: Callable[[], Any], train: Any, gold: Labels, test: Any) -> Any:
    train, test = _tfidf(train, test)
    return make().fit(train, gold).predict(test)


def _tfidf(train: Any, test: Any) -> tuple[Any, Any]:
    weigh = TfidfTransformer(sublinear_tf=True).fit(train)
    return weigh.transform(train), weigh.transform(test)


def _rbf_svm(train: Any, gold: Labels, test: Any) -> Any:
    # libsvm's own kernel is many times slower on sparse rows.
    train, test = _tfidf(train, test)
    svm = SVC(kernel="precomputed", C=10).fit(rbf_kernel(train, gamma=RBF_GAMMA), gold)
    return svm.predict(rbf_kernel(test, train, gamma=RBF_GAMMA))


def _naive_bayes(train: Any, gold: Labels, test: Any) -> Any:
    return MultinomialNB().fit(train, gold).predict(test)


def _neighbours(train: Any, gold: Labels, test: Any) -> Any:
    return _weighted(partial(KNeighborsClassifier, min(NEIGHBOURS, len(gold)), metric="cosine"), train, gold, test)


def _ripper(train: Any, gold: Labels, test: Any) -> Any:
    """RIPPER's way with many labels: rules for each, from the rarest up, and the commonest for what is left."""
    from wittgenstein import RIPPER

    known, unknown = train.toarray() > 0, test.toarray() > 0
    labels, counts = np.unique(gold, return_counts=True)
    *rarer, commonest = labels[np.argsort(counts, kind="stable")]
    answers = np.full(len(unknown), commonest)
    for label in rarer:
        rules = RIPPER(k=1, random_state=0)
        rules.fit(known, gold == label, pos_class=True)
        answers[(answers == commonest) & np.array(rules.predict(unknown), bool)] = label
        known, gold = known[gold != label], gold[gold != label]
    return answers


def _jensen_shannon(train: Any, gold: Labels, test: Any) -> Any:
    """The label whose distribution of words diverges least from the page's."""
    labels, counts = np.unique(gold, return_counts=True)
    # A tiny count for every word avoids dividing by zero for a label or a page that has none of them.
    trace = np.finfo(np.float32).eps
    profiles = np.vstack([np.asarray(train[gold == label].sum(axis=0)) for label in labels]) + trace
    nearest = labels[cdist(test.toarray() + trace, profiles, "jensenshannon").argmin(axis=1)]
    return np.where(test.getnnz(axis=1), nearest, labels[counts.argmax()])


BY_NAME: dict[str, Classifier] = {
    "linear-svm": partial(_weighted, partial(LinearSVC, dual=True, random_state=0)),
    "rbf-svm": _rbf_svm,
    "naive-bayes": _naive_bayes,
    "logistic": partial(_weighted, partial(LogisticRegression, C=10, max_iter=200)),
    "neighbours": _neighbours,
    "tree": partial(
        _weighted, partial(DecisionTreeClassifier, criterion="entropy", min_samples_leaf=2, random_state=0)
    ),
    "ripper": _ripper,
    "jensen-shannon": _jensen_shannon,
}
