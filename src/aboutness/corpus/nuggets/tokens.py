"""What the ranker knows of each token, in terms that every language's pipeline can give."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from aboutness.corpus.nuggets.candidates import content_words
from aboutness.corpus.nuggets.clauses import APPOSITIONS, CONJUNCTS, OBJECTS, SUBJECTS
from aboutness.corpus.nuggets.phrases import BARE_NUMBERS, YEAR
from aboutness.corpus.nuggets.referents import topic_clauses
from aboutness.corpus.topics.records import bare_title
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Column = NDArray[np.float32]
Columns = dict[str, Column]

CONTENT_TAGS = ("NOUN", "PROPN", "ADJ", "NUM", "VERB", "ADV")
_FUNCTION_TAGS = ("ADP", "DET", "CCONJ", "PUNCT", "AUX", "PRON")
_KINDS = {
    "person": {"PERSON", "PER"},
    "place": {"GPE", "LOC"},
    "date": {"DATE", "TIME"},
    "amount": {*BARE_NUMBERS, "MONEY", "PERCENT"},
    "people": {"NORP", "LANGUAGE"},
    "thing": {"ORG", "FAC", "EVENT", "LAW", "WORK_OF_ART", "PRODUCT", "MISC"},
}
_ROLES = {"subject": SUBJECTS, "conjunct": CONJUNCTS, "apposition": APPOSITIONS, "object": OBJECTS}
# Zipf frequencies: that of the commonest content words, and the one assumed for a number.
_COMMONEST, _NUMBER = 7.0, 4.0


@dataclass(frozen=True, slots=True)
class Tokens:
    """Each column ends in an extra zero, which stands for what lies before and after the text."""

    tags: Columns
    kinds: Columns
    """Of the entity that the token is in."""
    qualities: Columns
    """Of the word itself."""
    setting: Columns
    """The token's role and place in the summary."""
    is_content: Column
    is_quote: Column
    entity: NDArray[np.intp]
    """The entity's number, from 1, or else 0."""
    head: NDArray[np.intp]
    governor: NDArray[np.intp]


def column(values: Iterable[float]) -> Column:
    return np.array([*values, 0], np.float32)


def describe_tokens(doc: Doc, title: str, named: list[Span]) -> Tokens:
    stem = stemmer(doc.lang_)
    stems = [set(map(stem, content_words(token.text, doc.lang_))) for token in doc]
    entity = np.zeros(len(doc) + 1, np.intp)
    for number, span in enumerate(named, 1):
        entity[span.start : span.end] = number
    tags = np.array([*(token.pos_ for token in doc), ""])
    labels = np.array(["", *(span.label_ for span in named)])[entity]
    return Tokens(
        tags={tag: (tags == tag).astype(np.float32) for tag in (*CONTENT_TAGS, *_FUNCTION_TAGS)},
        kinds={kind: np.isin(labels, list(members)).astype(np.float32) for kind, members in _KINDS.items()},
        qualities=_qualities(doc, stems, set(map(stem, content_words(bare_title(title), doc.lang_)))),
        setting=_roles(doc, title, named) | _places(doc),
        is_content=column(map(bool, stems)),
        is_quote=column(token.is_quote for token in doc),
        entity=entity,
        head=np.array([*(token.head.i for token in doc), 0]),
        governor=np.array([_governor(token).i for token in doc]),
    )


def _qualities(doc: Doc, stems: list[set[str]], title: set[str]) -> Columns:
    table = lexicon(doc.lang_)
    counts = Counter(stem for token in stems for stem in token)
    first = {stem: place for place, token in reversed(list(enumerate(stems))) for stem in token}
    rarity = {stem: _COMMONEST - (table.zipf(stem) if stem.isalpha() else _NUMBER) for stem in counts}
    return {
        "name": column(map(_is_name, doc)),
        "digit": column(any(map(str.isdigit, token.text)) for token in doc),
        "year": column(bool(re.search(YEAR, token.text)) for token in doc),
        "rare": column(max(map(rarity.__getitem__, token), default=0) for token in stems),
        "new": column(any(first[stem] == place for stem in token) for place, token in enumerate(stems)),
        "frequent": column(log(max(map(counts.__getitem__, token), default=1)) for token in stems),
        "title": column(not title.isdisjoint(token) for token in stems),
    }


def _is_name(token: Token) -> bool:
    is_capital = token.text[0].isupper() and not token.is_sent_start
    # German gives every noun a capital and Chinese gives none, so there it takes an entity to tell.
    if token.lang_ in ("de", "zh"):
        is_capital = bool(token.ent_type_) and token.ent_type_ not in _KINDS["date"] | _KINDS["amount"]
    return token.pos_ == "PROPN" or is_capital


def _governor(token: Token) -> Token:
    """The token's head, skipping a preposition, since treebanks differ on whether a preposition heads its noun."""
    return token.head.head if token.head.pos_ == "ADP" else token.head


def _roles(doc: Doc, title: str, named: list[Span]) -> Columns:
    clauses, referents = topic_clauses(doc, title, named)
    on_topic = {token.i for clause in clauses for token in clause.tokens}
    return {role: column(token.dep_ in labels for token in doc) for role, labels in _ROLES.items()} | {
        "depth": _depths(doc),
        "on topic": column(token.i in on_topic for token in doc),
        "referent": column(token.i in referents for token in doc),
    }


def _depths(doc: Doc) -> Column:
    """Each token's depth in its parse tree, not counting prepositions."""
    depths = np.zeros(len(doc) + 1, np.float32)
    waiting = [(sentence.root, 0) for sentence in doc.sents]
    while waiting:
        token, depth = waiting.pop()
        depths[token.i] = depth
        waiting += [(child, depth + (token.pos_ != "ADP")) for child in token.children]
    return depths


def _places(doc: Doc) -> Columns:
    sentences = [(number, span) for number, span in enumerate(doc.sents) for _ in span]
    brackets = np.cumsum([(token.text in "([（") - (token.text in ")]）") for token in doc])
    return {
        "position": column(range(len(doc))),
        "share": column(np.arange(len(doc)) / len(doc)),
        "length": column([len(doc)] * len(doc)),
        "paragraph": column(np.cumsum(["\n" in token.text for token in doc])),
        "sentence": column(number for number, _ in sentences),
        "sentence before": column(place - span.start for place, (_, span) in enumerate(sentences)),
        "sentence after": column(span.end - place for place, (_, span) in enumerate(sentences)),
        "bracketed": column(brackets > 0),
    }
