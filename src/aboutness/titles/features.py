"""Joins a page's own evidence with what the rest of its site says."""

from math import log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.language.stems import stemmer
from aboutness.language.words import words
from aboutness.titles.case import Case
from aboutness.titles.evidence import Evidence


class Features(NamedTuple):
    words: NDArray[np.float32]
    terms: NDArray[np.float32]
    page: NDArray[np.float32]


def features(case: Case, evidence: Evidence) -> Features:
    """The page's own share is taken out of its site's counts, so that it is no evidence for itself."""
    page, site, template = case.page, case.site, case.template
    stem = stemmer(page.language)
    labels = [set(map(stem, words(text))) for text in case.inbound]
    linked = set().union(*labels)
    others, namesakes = max(site.pages - 1, 1), site.namesakes(page)
    subject = {word.stem: word.importance for word in evidence.words if template.covers(word.start)}
    in_title, terms = {word.stem for word in evidence.words}, set(evidence.terms)

    def usage(term: str) -> tuple[float, ...]:
        titles = max(site.title_stems[term] - namesakes * (term in in_title), 0)
        bodies = max(site.key_terms[term] - (term in terms), 0)
        return log1p(titles) / 4, titles / others, log1p(bodies) / 4, bodies / others, term in linked

    sharing = [site.sharing(page, part) for part in page.parts]
    word_rows = [
        (*usage(word.stem), log1p(sharing[word.part]) / 4, sharing[word.part] / others, template.covers(word.start))
        for word in evidence.words
    ]
    whole = sum(subject.values()) or 1
    recalls = [sum(weight for term, weight in subject.items() if term in label) / whole for label in labels]
    precisions = [len(label & in_title) / (len(label) or 1) for label in labels]
    page_row = (
        *evidence.page_row,
        min(log1p(site.pages - 1) / 5, 1),
        log1p(len(labels)),
        max(recalls, default=0),
        max(precisions, default=0),
        max((recall * precision for recall, precision in zip(recalls, precisions, strict=True)), default=0),
        sum(word.importance for word in evidence.words if word.stem in subject and not word.supported) / 8,
    )
    return Features(
        np.concatenate((evidence.word_rows, np.array(word_rows, np.float32)), axis=1),
        np.concatenate((evidence.term_rows, np.array(list(map(usage, evidence.terms)), np.float32)), axis=1),
        np.array(page_row, np.float32),
    )
