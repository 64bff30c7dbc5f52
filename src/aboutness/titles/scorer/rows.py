"""The evidence on a title as two tables: a row for each of its words, and one for each of its page's key terms."""

from math import log1p

import numpy as np
from msgspec.structs import astuple

from aboutness.language.words import fold
from aboutness.titles.reading.body import COMMONPLACE
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.evidence import Evidence, WordUse
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.reading.mentions import PREFIX_LENGTH, Mentions
from aboutness.titles.reading.parts import compared
from aboutness.titles.scorer.similarity import TERM_COLUMNS, WORD_COLUMNS, Rows, Similarity

WORD_ROW = (
    *Mentions.__struct_fields__,
    *WordUse.__struct_fields__[1:],
    *("importance", "in_name", "in_folders", "capital", "number"),
    *WORD_COLUMNS,
)
TERM_ROW = ("weight", "uses", "in_title", "in_headings", "in_name", "capital", *TERM_COLUMNS)


def word_rows(page: Digest, evidence: Evidence, similarity: Similarity) -> Rows:
    title, location, rows = compared(page.title), page.location, []
    for word, use in zip(evidence.words, evidence.word_uses, strict=True):
        written = title[word.start : word.end]
        letters = spelt(written)
        rows.append(
            (
                *astuple(use.mentions),
                *astuple(use)[1:],
                word.importance / COMMONPLACE,
                share_spelt(letters, location.name),
                share_spelt(letters, location.folders) if location.folders else 0,
                written[0].isupper(),
                written.isdigit(),
            )
        )
    return np.concatenate((np.array(rows, np.float32), similarity.of_words), axis=1)


def term_rows(page: Digest, evidence: Evidence, similarity: Similarity) -> Rows:
    title, said = fold(compared(page.title)), {word.stem for word in evidence.words}
    rows = [
        (
            use.weight,
            log1p(use.count) / 3,
            term in said or (len(term) > 3 and term[: PREFIX_LENGTH + 1] in title),
            use.in_headings,
            len(term) > 1 and spelt(term)[:PREFIX_LENGTH] in page.location.name,
            use.capital,
        )
        for term, use in zip(evidence.terms, evidence.term_uses, strict=True)
    ]
    return np.concatenate((np.array(rows, np.float32), similarity.of_terms), axis=1)
