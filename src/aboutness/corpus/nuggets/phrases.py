"""The thesis's two kinds of phrase, named entities and part-of-speech runs, in any pipeline's labels."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

NOUNS = frozenset({"NOUN", "PROPN"})
# The thesis's NN, CD and JJ, as universal tags. Its IN is ADP.
_NOMINAL = NOUNS | {"NUM", "ADJ"}
# Bare numbers are not among the thesis's eight types of entity.
BARE_NUMBERS = frozenset({"CARDINAL", "ORDINAL", "QUANTITY"})
_LOOSE_ENDS = frozenset({"DET", "PUNCT", "SPACE", "PART", "ADP", "CCONJ"})
_HYPHENS = frozenset("-‐‑–/·")

# Only the English and Chinese pipelines know dates as entities.
_MONTHS = {
    "de": "januar jänner februar märz april mai juni juli august september oktober november dezember",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre setiembre octubre noviembre diciembre",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
YEAR = r"(?<!\d)(?:1\d|20)\d\d(?!\d)"
_DATES = {
    language: re.compile(
        rf"\b(?:\d\d?(?:\.|er)?\s(?:de\s)?)?(?:{months.replace(' ', '|')})\s(?:de\s)?{YEAR}"
        rf"|\b\d\d?(?:\.|er)?\s(?:de\s)?(?:{months.replace(' ', '|')})\b|{YEAR}",
        re.IGNORECASE,
    )
    for language, months in _MONTHS.items()
}


def entities(doc: Doc) -> list[Span]:
    """Named entities without their articles, in order."""
    from spacy.util import filter_spans

    matches = _DATES[doc.lang_].finditer(doc.text) if doc.lang_ in _DATES else ()
    dates = [doc.char_span(*match.span(), label="DATE", alignment_mode="expand") for match in matches]
    return [span for span in map(trimmed, filter_spans([*doc.ents, *filter(None, dates)])) if len(span)]


def trimmed(span: Span) -> Span:
    """Without the articles, possessive endings and stray punctuation that a pipeline leaves at its ends."""
    from spacy.tokens import Span

    doc, start, end = span.doc, span.start, span.end
    while start < end and _is_loose(doc[start]) and not (doc[start].is_title and not doc[start].is_sent_start):
        start += 1
    while start < end and _is_loose(doc[end - 1]):
        if doc[end - 1].text in (")", "）") and re.search("[(（]", doc[start:end].text):
            break
        end -= 1
    return Span(doc, start, end, label=span.label)


def _is_loose(token: Token) -> bool:
    # Chinese pipelines tag the 市 of a city's name as a particle.
    return token.is_space or (token.pos_ in _LOOSE_ENDS and (token.is_stop or token.is_punct))


def compound_runs(doc: Doc) -> Iterator[Span]:
    """CPOS: runs of nouns, numbers and adjectives, which a preposition may join but neither starts nor ends."""
    tags = [token.pos_ for token in doc]
    prepositions = {place for place, tag in enumerate(tags) if tag == "ADP"}
    # As in the thesis's "main tenants of the building".
    articles = {place for place, tag in enumerate(tags) if tag == "DET" and place - 1 in prepositions}
    members = nominal_places(doc) | prepositions | articles
    for sentence in doc.sents:
        for run in runs(doc, members.intersection(range(sentence.start, sentence.end))):
            if nominals := [place for place in range(run.start, run.end) if tags[place] in _NOMINAL]:
                yield doc[nominals[0] : nominals[-1] + 1]


def nominal_places(doc: Doc) -> set[int]:
    """The indexes of nouns, numbers and adjectives, and of every part of a word such as "self-governed"."""
    hyphenated = {place + step for place in hyphen_places(doc) for step in (-1, 0, 1)}
    return hyphenated | {token.i for token in doc if token.pos_ in _NOMINAL}


def hyphen_places(doc: Doc) -> set[int]:
    """The indexes of the hyphens and slashes that join two parts of one word."""
    marks = (token for token in doc[1:-1] if token.text in _HYPHENS)
    return {mark.i for mark in marks if not mark.whitespace_ and not mark.nbor(-1).whitespace_}


def runs(doc: Doc, places: Iterable[int]) -> Iterator[Span]:
    """Groups token indexes into spans of consecutive tokens: 1, 2 and 5 give doc[1:3] and doc[5:6]."""
    for _, group in groupby(enumerate(sorted(places)), key=lambda pair: pair[1] - pair[0]):
        run = [place for _, place in group]
        yield doc[run[0] : run[-1] + 1]
