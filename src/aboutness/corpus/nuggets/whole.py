"""Extends a nugget to a whole phrase, and rejects stretches that state no fact."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from aboutness.brackets import is_closed
from aboutness.corpus.nuggets.candidates import MOST_WORDS
from aboutness.corpus.nuggets.phrases import NOUNS, YEAR, hyphen_places, trimmed
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.words import fold, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# On the Zipf scale. Alone, a noun as common as "part" or "victory" says nothing.
COMMONEST_ALONE = 4.5
# The most tokens from a modifier to its noun.
FURTHEST_NOUN = 3

_MODIFIERS = frozenset({"amod", "compound", "nummod", "nmod", "nk", "compound:nn"})
_OF = frozenset({"of", "de", "du", "des", "del", "von"})
# In brackets, up to a semicolon: "Japanese: ハニー", "/ˈtɑːrdɪɡreɪd/", "pronounced TAR-di-grade".
_GLOSS = re.compile(
    r"(?<=[(（;；])[^()（）;；]*?(?:[^\W\d][:：]|[ˈˌːəɪʊɛɔʃʒθŋ]|\bpron[ou]{1,2}n[cz]|\b(?:lit\.|Aussprache))"
    r"[^()（）;；]*(?=[^()（）]*[)）])"
)
_QUOTED = re.compile(r"""(?<!\w)["“«]([^\W_a-z][^"“”«»\n]*?)[,.]?["”»]""")
# The brackets of "12 miles (19 km)".
_CONVERSION = re.compile(r"\d[^\d().,;]{1,20}(\(\d[\d.,]*\s[^\d()]{1,8}\))")


def gloss_places(doc: Doc) -> set[int]:
    """The indexes of the tokens in brackets that give a pronunciation, a translation or a conversion of units."""
    places = [found.span() for found in _GLOSS.finditer(doc.text)]
    places += [found.span(1) for found in _CONVERSION.finditer(doc.text)]
    spans = (doc.char_span(*place, alignment_mode="expand") for place in places)
    return {token.i for span in spans if span for token in span}


def titles(doc: Doc, name: str) -> list[Span]:
    """The spans of the topic's name and of quoted titles, such as "If This Was a Movie", which pipelines miss."""
    written = r"\s(?:\(\w+\)\s)?".join(map(re.escape, name.split()))
    places = [found.span() for found in re.finditer(rf"(?<!\w){written}(?!\w)", doc.text)]
    places += [found.span(1) for found in _QUOTED.finditer(doc.text)]
    spans = (doc.char_span(*place, alignment_mode="expand") for place in places)
    return [span for span in spans if span and len(words(span.text)) <= MOST_WORDS]


def whole_phrase(span: Span, titles: Sequence[Span]) -> Span | None:
    """Gives "at least 50 people" for "least 50". None for a stretch that says nothing, or that cannot be completed."""
    doc, start, end = span.doc, _start_of(span), _end_of(span)
    if end - start == 1:
        start, end = _name_around(doc[start])
    if doc[start].pos_ == "DET":
        start = trimmed(doc[start:end]).start
    # Extend it to any title that it overlaps, and to an entity whose start it crosses. A surname or a year may stand
    # alone, but a month takes its whole date.
    is_month = span.text.isalpha() and span.root.ent_type_ == "DATE"
    for name in (*(entity for entity in span.sent.ents if start < entity.start or is_month), *titles):
        if name.start < end and start < name.end:
            start, end = min(start, name.start if name in titles else trimmed(name).start), max(end, trimmed(name).end)
    if end < len(doc) and _has_unpaired_mark(doc[start:end].text):
        end += 1
    whole = doc[start:end]
    if not 0 < len(words(whole.text)) <= MOST_WORDS or _has_unpaired_mark(whole.text):
        return None
    is_title = any(title.start < end <= title.end for title in titles)
    return whole if is_title or not (_is_cut_short(whole) or (len(whole) == 1 and _is_vague(whole[0]))) else None


def _name_around(token: Token) -> tuple[int, int]:
    """The run of proper nouns around a token, since a pipeline may take "Belinda Chandra" for two names."""
    is_name = [each.pos_ == "PROPN" and each.is_title for each in token.sent]
    start = end = token.i - token.sent.start
    while is_name[end] and start and is_name[start - 1]:
        start -= 1
    while is_name[end] and end + 1 < len(is_name) and is_name[end + 1]:
        end += 1
    return token.sent.start + start, token.sent.start + end + 1


def _start_of(span: Span) -> int:
    doc, start, first = span.doc, span.start, span[0]
    if number := next((token for token in span[:3] if token.like_num), None):
        start = min(start, _quantifier_start(number))
    # Add the modifiers before it: "acid bacteria" becomes "lactic acid bacteria", and "crater" "impact crater".
    if (first.pos_ == "NOUN" and first != span.root) or (len(span) == 1 and not (first.is_title and first.ent_type_)):
        while start and start <= doc[start - 1].head.i < span.end and doc[start - 1].dep_ in _MODIFIERS:
            start = doc[start - 1].left_edge.i
    return start


def _end_of(span: Span) -> int:
    last = span[-1]
    if last.ent_type_ in ("DATE", "TIME") or re.fullmatch(YEAR, last.text):
        return span.end
    if last.pos_ != "PROPN" or last.i - 1 in hyphen_places(span.doc):
        last = _noun_of(last)
    # Alone, "introduction" is no fact, and "introduction of pottery" is one.
    if len(span) == 1 and last.pos_ == "NOUN":
        after = (token for child in last.rights if child.left_edge.lower_ in _OF for token in child.subtree)
        last = next(filter(_ends_phrase, after), last)
    # As in "version 5.0".
    numbers = (child for child in last.rights if child.i == last.i + 1 and child.dep_ == "nummod")
    return next(numbers, last).i + 1


def _ends_phrase(token: Token) -> bool:
    return token.pos_ in NOUNS and _noun_of(token) == token and token.dep_ != "poss"


def _noun_of(token: Token) -> Token:
    """The noun that follows a modifier and that it modifies, or else the token."""
    head = token.head
    is_modifier = token.dep_ in _MODIFIERS and head.pos_ in NOUNS and 0 < head.i - token.i <= FURTHEST_NOUN
    if not is_modifier or any(between.is_bracket for between in token.doc[token.i : head.i]):
        return token
    return _noun_of(head) if head.dep_ == "compound" else head


def _quantifier_start(number: Token) -> int:
    """Where the words that qualify a number start, as in "more than 50" or "$50"."""
    own = [child.left_edge.i for child in number.lefts if child.dep_ in ("quantmod", "advmod", "amod", "nmod", "mo")]
    return min(own, default=number.i)


def _has_unpaired_mark(text: str) -> bool:
    return not is_closed(text, also="“”")


def _is_cut_short(span: Span) -> bool:
    """Whether the span lacks words that it needs, as "children aged" and "cancellation of one" do."""
    first, last = span[0], span[-1]
    if (last.pos_ == "VERB" or last.lower_ == "one") and any(not child.is_punct for child in last.rights):
        return True
    if any(child.dep_ == "prt" and child.i >= span.end for child in span.root.rights):
        return True
    return any(token.pos_ == "ADV" and not span.start <= token.head.i < span.end for token in (first, last))


def _is_vague(token: Token) -> bool:
    if token.pos_ == "ADJ" and not token.ent_type_:
        return True
    if token.like_num or (len(token) == 1 and token.is_ascii):
        return len(token) < 3 or token.is_alpha
    zipf = lexicon(token.lang_).zipf(stemmer(token.lang_)(fold(token.text)))
    is_name = token.pos_ == "PROPN" or token.is_upper or (token.is_title and token.ent_type_)
    return not is_name and zipf > COMMONEST_ALONE
