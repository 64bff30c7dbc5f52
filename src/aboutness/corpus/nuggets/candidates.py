"""Every short stretch of a summary that could be a nugget."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.clauses import SUBJECTS
from aboutness.corpus.nuggets.phrases import NOUNS, hyphen_places, nominal_places
from aboutness.corpus.topics import EditorLink
from aboutness.language.stopwords import stop_words
from aboutness.language.words import words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

MOST_WORDS = 8
_CONTENT = frozenset({"NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "X"})
_INNER_MARKS = frozenset({"'", "’", "'s", "’s", "&", ".", "%", "$", "£", "€", "°"})


@dataclass(frozen=True, slots=True)
class NuggetCandidate:
    """Tokens `start` to `end`. Stretches with the same content `words` are one candidate, with several `mentions`."""

    start: int
    end: int
    words: frozenset[str]
    mentions: int
    linked: bool
    is_phrase: bool
    """Whether it may be picked as a nugget. Other candidates only add to the scores of those that overlap them."""


def content_words(text: str, language: str) -> frozenset[str]:
    return frozenset(words(text)) - stop_words(language)


def candidates(doc: Doc, named: list[Span], links: Iterable[EditorLink]) -> list[NuggetCandidate]:
    """The entities, the editors' links, and all other stretches: noun phrases, their parts, and short facts."""
    small = stop_words(doc.lang_)
    said = [words(token.text) for token in doc]
    # Stop words can be parts of names: "May 1846", "Hethum I".
    content = [
        [word for word in token_words if word not in small or (token.pos_ == "PROPN" and token.is_title)]
        for token, token_words in zip(doc, said, strict=True)
    ]
    anchors = filter(None, (doc.char_span(*link, alignment_mode="expand") for link in links))
    linked = {(span.start, span.end) for span in anchors}
    whole = linked | {(span.start, span.end) for span in named}
    places: defaultdict[frozenset[str], list[tuple[int, int]]] = defaultdict(list)
    for start, end in sorted(whole.union(_stretches(doc, named, content))):
        if sum(map(len, said[start:end])) <= MOST_WORDS and (key := frozenset(chain(*content[start:end]))):
            places[key].append((start, end))
    found, tokens, nominals = [], list(doc), nominal_places(doc)
    for key, seen in places.items():
        start, end = min(seen, key=lambda place: place not in whole)
        is_phrase = (start, end) in whole or _is_phrase(tokens[start:end], nominals)
        found.append(NuggetCandidate(start, end, key, len(seen), not linked.isdisjoint(seen), is_phrase))
    return found


def _is_phrase(tokens: list[Token], nominals: set[int]) -> bool:
    """Whether the tokens hold a noun or number, split no name, and form one phrase that has no subject."""
    doc, start, end = tokens[0].doc, tokens[0].i, tokens[-1].i + 1
    if not any(token.pos_ in NOUNS or token.pos_ == "NUM" for token in tokens):
        return False
    if _continues_name(tokens[0]) or (end < len(doc) and _continues_name(doc[end])):
        return False
    dependents = [token for token in tokens if token.head != token and start <= token.head.i < end]
    if any(token.dep_ in SUBJECTS for token in dependents):
        return False
    return len(dependents) == len(tokens) - 1 or nominals.issuperset(range(start, end))


def _continues_name(token: Token) -> bool:
    return token.ent_iob_ == "I" and token.pos_ == token.nbor(-1).pos_ == "PROPN"


def _stretches(doc: Doc, named: list[Span], content: list[list[str]]) -> Iterator[tuple[int, int]]:
    """Token ranges that start and end on a content word, and cross no punctuation except in a name or a compound."""
    in_name = {token.i for span in named for token in span}
    is_edge = [
        bool(said) and (token.pos_ in _CONTENT or token.i in in_name) for token, said in zip(doc, content, strict=True)
    ]
    hyphens = hyphen_places(doc)
    is_boundary = [_is_boundary(token, token.i in in_name or token.i in hyphens) for token in doc]
    for sentence in doc.sents:
        for start in range(sentence.start, sentence.end):
            if not is_edge[start] or start - 1 in hyphens:
                continue
            for last in range(start, min(start + MOST_WORDS + 2, sentence.end)):
                if is_boundary[last]:
                    break
                if is_edge[last] and last + 1 not in hyphens:
                    yield start, last + 1


def _is_boundary(token: Token, is_inside: bool) -> bool:
    if token.is_space:
        return "\n" in token.text
    if token.is_bracket or token.is_quote:
        return token.text not in _INNER_MARKS
    return token.is_punct and not (is_inside or token.text in _INNER_MARKS)
