"""Resolves what refers to the topic: its name, acronyms, "the building" and pronouns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from aboutness.corpus.nuggets.clauses import OBJECTS, Clause, split_clauses
from aboutness.corpus.nuggets.phrases import BARE_NUMBERS, NOUNS, nominal_places, runs, trimmed
from aboutness.corpus.topics.records import bare_title
from aboutness.language.concepts import supporters
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_COPULAS = frozenset({"is", "was", "are", "were", "ist", "war", "sind", "waren"})
_OF = frozenset({"of", "de", "del", "du", "des", "d'", "d’"})
_HEAD_FIRST = ("es", "fr")
_COMPLEMENTS = frozenset({"attr", "pd"})
_DEFINITE = frozenset(
    """the this these both der die das dem den des dieser diese dieses el la los las este esta estos estas
    le les l' l’ ce cet cette ces 该 該 此 这 這 这座 本""".split()  # noqa: SIM905
)
_PRONOUNS = frozenset(
    """it its he his him she her they their them er sie es ihn ihm sein seine seiner seinem seinen ihr ihre ihrer
    ihrem ihren él ella ellos ellas su sus il elle ils elles son sa ses leur leurs 它 他 她 其 它们 他们""".split()  # noqa: SIM905
)
# "Es" and "son" are verbs in Spanish, and "war" is a noun in English.
_PRONOUN_TAGS = frozenset({"PRON", "DET"})


def topic_facts(doc: Doc, title: str, named: list[Span]) -> list[Span]:
    """The entities and noun phrases in the clauses about the topic, except those that refer to the topic itself."""
    clauses, referents = topic_clauses(doc, title, named)
    kept = {token.i for clause in clauses for token in clause.tokens} - referents
    names = [span for span in named if span.root.i in kept and span.label_ not in BARE_NUMBERS]
    kept -= {token.i for span in names for token in span}
    joining = {token.i for token in doc if token.lower_ in _OF}
    phrases = map(trimmed, runs(doc, kept & (nominal_places(doc) | joining)))
    # One common word alone, such as "name" or "due", is no fact.
    facts = [*names, *(span for span in phrases if len(span) > 1 and any(token.pos_ in NOUNS for token in span))]
    return sorted(facts, key=lambda span: span.start)


def topic_clauses(doc: Doc, title: str, named: list[Span]) -> tuple[list[Clause], set[int]]:
    """The clauses that speak of the topic, and the places of the tokens that refer to it."""
    clauses = split_clauses(doc)
    opening = next(iter(doc.sents), doc[:])
    kinds = _kinds(clause for clause in clauses if clause.predicate.i < opening.end)
    referents = _mentions(doc, title, named, kinds)
    kept = []
    # A summary starts on its topic, and stays there until a sentence has another subject.
    in_focus = True
    for clause in clauses:
        subject, is_main = clause.subject, clause.predicate.dep_ == "ROOT"
        pronouns = list(filter(_is_pronoun, clause.tokens))
        # In "Portugal bought it" and "Its roof fell" the subject is new, but the pronoun still means the topic.
        if in_focus:
            referents.update(token.i for token in pronouns if token.dep_ in OBJECTS or token.head == subject)
        if subject is not None and is_main and not _is_pronoun(subject):
            in_focus = subject.i in referents
        if in_focus:
            referents.update(token.i for token in pronouns)
        # Spanish and Chinese leave out a subject that has not changed.
        is_opening = clause.predicate.i < opening.end
        by_subject = subject.i in referents if subject is not None else in_focus
        if by_subject or is_opening or any(token.i in referents for token in clause.tokens):
            kept.append(clause)
    return kept, referents


def _is_pronoun(token: Token) -> bool:
    return token.lower_ in _PRONOUNS and token.pos_ in _PRONOUN_TAGS


def _mentions(doc: Doc, title: str, named: list[Span], stated_kinds: Iterable[str]) -> set[int]:
    stem, small = stemmer(doc.lang_), stop_words(doc.lang_)
    name = [word for word in words(bare_title(title)) if word not in small]
    name_stems = set(map(stem, name))
    acronyms = {"".join(word[0] for word in part) for part in (name, words(title), filter(str.isalpha, name))}
    name_head = name[:1] if doc.lang_ in _HEAD_FIRST else name[-1:]
    kinds = {*stated_kinds, *words(title.removeprefix(bare_title(title))), *name_head}
    kind_stems = set(map(stem, kinds))

    def is_named(phrase: Span) -> bool:
        """Whether the phrase has the topic's name or acronym, or is a part of the name, such as a surname."""
        said = {stem(word) for word in words(phrase.text) if word not in small}
        is_acronym = any(token.is_upper and len(token) > 1 and token.lower_ in acronyms for token in phrase)
        is_part = said <= name_stems and phrase.root.pos_ == "PROPN" and phrase.root.ent_type_ not in ("GPE", "LOC")
        return bool(said) and (is_acronym or is_part or name_stems <= said)

    def is_described(phrase: Span) -> bool:
        """Whether the phrase is "the" with a word for what the topic is, as "the building" is for a church."""
        head = phrase.root
        determiners = (*head.lefts, *phrase[:1])
        if head.pos_ not in NOUNS or not any(token.lower_ in _DEFINITE for token in determiners):
            return False
        word = fold(head.text)
        return stem(word) in kind_stems or not kinds.isdisjoint(supporters(word, doc.lang_))

    phrases = [*runs(doc, nominal_places(doc)), *named]
    return {token.i for phrase in phrases if is_named(phrase) or is_described(phrase) for token in phrase}


def _kinds(clauses: Iterable[Clause]) -> Iterator[str]:
    """What the clauses of the first sentence say that the topic is."""
    for clause in clauses:
        predicate = clause.predicate
        if predicate.pos_ in NOUNS and any(child.dep_ == "cop" for child in predicate.children):
            yield fold(predicate.text)
        elif predicate.lower_ in _COPULAS:
            yield from (fold(child.text) for child in predicate.children if child.dep_ in _COMPLEMENTS)
