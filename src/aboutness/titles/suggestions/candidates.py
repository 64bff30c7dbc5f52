"""The texts of a page, and of the links to it, that might serve as the subject of its title."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import filterfalse
from typing import NamedTuple

from aboutness.brackets import is_closed
from aboutness.language.spelling import zipf
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, spans, words
from aboutness.titles.reading.digest import Digest
from aboutness.titles.reading.location import spelt
from aboutness.titles.reading.parts import split
from aboutness.titles.rules.form import is_legible
from aboutness.titles.rules.placeholders import blandness
from aboutness.titles.rules.usage import SEPARATORS
from aboutness.titles.site.context import PageContext
from aboutness.titles.site.roles import Role
from aboutness.urls import last_step, linked_name

# In characters. A longer text is a sentence, and not a name for the page.
LONGEST_HEADING, LONGEST_OTHER = 160, 90
# In words. A longer line that ends in a stop word was cut off, while a short one such as "Log in" is whole.
LONGEST_PHRASE = 5
# On the Zipf scale. A rarer word may be an abbreviation or a name in code, and is not given a capital.
COMMON = 3.5
LINES_ABOVE, LINES_BELOW = 8, 5
# In these, a number with a dot is an ordinal and part of the words, as in "1. Mannschaft".
DOTTED_ORDINALS = frozenset({"cs", "da", "de", "et", "fi", "hr", "hu", "no", "pl", "sk", "sl", "tr"})

_OUTLINE_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})*[.)]\s+(?=\D)")
_ORNAMENTS = f"{SEPARATORS}¶§←→‹,; \u200b\uf0c1"
# A mark that touches a word may be part of it, as in --force and /etc.
_LOOSE_MARKS = re.compile(rf"^[{re.escape(_ORNAMENTS)}<]+\s|\s>+$")
# As in "Next: Pruning".
_LABELLED = re.compile(r"\W*[^\W\d]+(?:\s?:|\s[-–—»›>])\s")
_ANCHOR = re.compile(r"\s#$")
_ADDRESS = re.compile(r"://|^www\.|\S@\S+\.|\.(?:[sx]?html?|php|aspx?)\b", re.IGNORECASE)
_UNFINISHED = re.compile(r"\.\.\.|…|¡[^!]*$|¿[^?]*$|^[^„]*“[^”]*$")
_LETTER_SPACED = re.compile(r"(?:\b\w ){5}")
# An opening sentence that defines its subject: "The damson (Prunus insititia) is a plum..."
_DEFINED = re.compile(
    r"(?:The |L[ea] |Les |L['’]|D(?:er|ie|as) |El )?(.{3,70}?)"
    r"(?:\s\(|\s(?:is|was|are|were|est|sont|était|ist|sind|war|es|son|fue|—)\s|[是は])"
)


class Place(IntEnum):
    """Where a candidate was found."""

    TOP_HEADING = 0
    SUBHEADING = 1
    LINK = 2
    OWN_LINK = 3
    """A link from the page to itself, as in its menu."""
    OPENING_LINE = 4
    LINE_ABOVE = 5
    DEFINED_SUBJECT = 6
    FILE_NAME = 7


class Candidate(NamedTuple):
    text: str
    ranks: dict[Place, int]
    """For each place that has it, how many texts there come before it."""
    as_written: list[str]


def candidates(context: PageContext) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    language = context.page.language
    for place, texts in _texts(context).items():
        for rank, written in enumerate(texts):
            text = _bare(written, language)
            if len(text) <= (LONGEST_HEADING if place is Place.TOP_HEADING else LONGEST_OTHER) and _is_usable(
                text, language
            ):
                # Plain words get a capital, but not an English heading such as "find", which may name a command.
                is_link = place in (Place.LINK, Place.OWN_LINK)
                if (capitalised := _capitalised(text)) != text and _has_common_words(text, language):
                    text = capitalised if is_link or not _has_common_words(text, "en") else text
                known = found.setdefault(fold(text), Candidate(text, {}, []))
                known.ranks.setdefault(place, rank)
                known.as_written.append(written)
                # Prefer a spelling that is not all in capitals, as menus and banners often are.
                if known.text.isupper() and not text.isupper() and place is not Place.FILE_NAME:
                    found[fold(text)] = known._replace(text=text)
    return list(found.values())


def _texts(context: PageContext) -> dict[Place, list[str]]:
    page = context.page
    tops = [text for level, text in page.headings if level == 1]
    # Only top headings count on a list, where other texts name its entries, and on a page that has its title as a
    # heading, where they name its sections.
    is_under_title = fold(context.template.subject) in (fold(text) for _, text in page.headings)
    if is_under_title or context.role in (Role.LISTING, Role.LATER_PAGE):
        entries = {line.text for line in page.evidence.headlines if line.is_link} if page.evidence else ()
        found = {Place.TOP_HEADING: [text for text in tops if text not in entries]}
    else:
        found = {Place.TOP_HEADING: tops} | _lower_texts(page)
    # Links to a page of a list say only "Next" or "Last page".
    if page.location.page_number is None:
        name = last_step(page.location.address)
        found[Place.LINK] = [text for text in context.inbound if not _LABELLED.match(text)]
        found[Place.OWN_LINK] = [
            text for href, text in page.links if name and "#" not in href and linked_name(href) == name
        ]
    return dict(sorted(found.items())) | {Place.FILE_NAME: list(_from_name(context))}


def _lower_texts(page: Digest) -> dict[Place, list[str]]:
    # The first line above and the last below may be cut short.
    above, lines = page.before.splitlines()[:0:-1], page.opening.splitlines()
    labels = {text for _, text in page.links}
    return {
        Place.SUBHEADING: [text for level, text in page.headings if level > 1],
        Place.OPENING_LINE: [line for line in lines[:-1][:LINES_BELOW] if not _is_menu(line, labels)],
        Place.LINE_ABOVE: [line for line in above[:LINES_ABOVE] if not _is_menu(line, labels)],
        Place.DEFINED_SUBJECT: [found[1] for line in lines[:2] if len(line) > 60 and (found := _DEFINED.match(line))],
    }


def _is_menu(line: str, labels: set[str]) -> bool:
    """Whether it is several links side by side."""
    parts = [label for label in labels if label in line and label != line]
    return len(parts) > 1 and set(words(line)) <= set(words(" ".join(parts)))


def _from_name(context: PageContext) -> Iterator[str]:
    """The words of the file's name as the page writes them: "Été indien" for ete-indien.html.

    If the page never writes them, the name is used only if it is one English word, since addresses lose accents.
    """
    page, name = context.page, context.page.location.name.replace(" ", "")
    texts = (*(heading.text for heading in page.headings), *context.inbound, *page.opening.splitlines())
    for text in filterfalse(_ADDRESS.search, texts) if name and not context.is_front else ():
        if text.isascii() and name not in "".join(words(text)):
            continue
        places = list(spans(text))
        letters = [spelt(text[start:end]) for start, end in places]
        for first in (number for number, word in enumerate(letters) if word and name.startswith(word)):
            joined = ""
            for last in range(first, len(places)):
                if (joined := joined + letters[last]) == name:
                    yield _capitalised(text[places[first][0] : places[last][1]])
                    return
    if name == page.location.name and len(name) > 2 and page.language == "en" and _has_common_words(name, "en"):
        yield _capitalised(page.location.name)


def _has_common_words(text: str, language: str | None) -> bool:
    return all(word.isalpha() and zipf(fold(word), language) >= COMMON for word in text.split())


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _bare(text: str, language: str | None) -> str:
    """Without a heading's anchor, its number in an outline, and the marks around it."""
    text = _ANCHOR.sub("", " ".join(text.split()))
    text = _LOOSE_MARKS.sub("", text)
    text = text if "«" in text and text.endswith("»") else text.rstrip(_ORNAMENTS)
    return text if language in DOTTED_ORDINALS else _OUTLINE_NUMBER.sub("", text)


def _is_usable(text: str, language: str | None) -> bool:
    if len(text) < 2 or not any(map(str.isalpha, text)) or _ADDRESS.search(text) or _LETTER_SPACED.search(text):
        return False
    said = text.split()
    breaks_off = len(said) > LONGEST_PHRASE and said[-1] in stop_words(language)
    is_whole = not _UNFINISHED.search(text) and is_closed(text, also="<>") and not breaks_off
    return is_whole and is_legible(text) and not any(blandness(text[part.start : part.end]) for part in split(text)[:1])
