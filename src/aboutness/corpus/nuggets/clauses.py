"""Splits sentences into clauses along the dependency parse."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.phrases import NOUNS, runs

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# English has ClearNLP's labels, German TIGER's, Chinese Stanford's, and the others Universal Dependencies.
SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "sb"})
OBJECTS = frozenset({"dobj", "obj", "oa"})
CONJUNCTS = frozenset({"conj", "cj"})
APPOSITIONS = frozenset({"appos", "app"})
_RELATIVES = frozenset({"relcl", "acl:relcl", "acl", "rc"})
_VERBS = frozenset({"VERB", "AUX"})


@dataclass(frozen=True, slots=True)
class Clause:
    predicate: Token
    subject: Token | None
    """It may be that of the clause before, as in "Ada left and slept". For "who" or "which", it is the noun meant."""
    tokens: list[Token] = field(default_factory=list)


def split_clauses(doc: Doc) -> list[Clause]:
    """Every token is in exactly one clause. The clauses are in the order of their predicates."""
    clauses = []
    # Top down, so that a clause can inherit its parent's subject.
    waiting: list[tuple[Token, Clause | None]] = [(sentence.root, None) for sentence in doc.sents]
    while waiting:
        token, parent = waiting.pop()
        if not (clause := _opened_by(token, parent)):
            clause = parent or Clause(token, None)
        if clause is not parent:
            clauses.append(clause)
        clause.tokens.append(token)
        waiting += [(child, clause) for child in token.children]
    for clause in clauses:
        clause.tokens.sort()
    return sorted(clauses, key=lambda clause: clause.predicate.i)


def clause_text(span: Span, clauses: Sequence[Clause]) -> str:
    """The text of the clause that holds the span, with its subject in front if that stands in another clause."""
    clause = next(each for each in clauses if span.root in each.tokens)
    subject = [] if clause.subject is None else [*range(clause.subject.left_edge.i, clause.subject.i + 1)]
    places = {*subject, *(token.i for token in (*clause.tokens, *span))}
    # Trim the conjunctions and punctuation that joined it to other clauses.
    for end in (min, max):
        while not span.start <= end(places) < span.end and _is_connector(span.doc[end(places)]):
            places.remove(end(places))
    text = " ".join(word for run in runs(span.doc, places) for word in run.text.split())
    # Taking out an inner clause leaves its two commas side by side.
    return text.replace(", ,", ",")


def _is_connector(token: Token) -> bool:
    return token.is_space or token.pos_ == "CCONJ" or token.text in ",;:.。"


def _opened_by(token: Token, parent: Clause | None) -> Clause | None:
    subject = next((child for child in token.children if child.dep_ in SUBJECTS), None)
    is_verb = token.pos_ in _VERBS
    if token.dep_ in _RELATIVES and is_verb and token.head.pos_ in NOUNS and not (subject and subject.pos_ in NOUNS):
        return Clause(token, token.head)
    if subject is not None:
        return Clause(token, subject)
    if token.dep_ in CONJUNCTS and is_verb and parent:
        return Clause(token, parent.subject)
    return None
