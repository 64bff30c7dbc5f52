"""Splits sentences into clauses along the dependency parse."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.phrases import NOUNS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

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
    """Its own, or the one that it shares with the clause it is joined to. For "who", the noun that is meant."""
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
