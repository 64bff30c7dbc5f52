"""Finds a year, a version or a chapter in a title that the page gives differently."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.titles.reading.location import spelt

SEARCHED_CHARACTERS = 30_000

_NUMBER = re.compile(r"(?:([^\W\d_]+)[^\w|–—-]{0,2}|(?<![\d.]))(\d+(?:\.\d+)*)(?=(?:\s?([^\W\d_]+))?)")
_DIGIT = re.compile(r"\d")
_INSIDE_WORD = re.compile(r"(?<=[a-z])\d+(?=[a-z])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SHORT_YEAR = re.compile(r"['’](?=[0-4]\d\b)")
_VERSION = re.compile(r"\d+(?:\.\d+)+")
# In /chapter/3/ the word belongs to the number, but not in /contact/27-april/.
_NEW_STEP = re.compile(r"/(?!\d+(?:[/.]|$))")
_DATE = re.compile(r"\b(?:19|20)\d\d ?[01]\d(?: ?[0-3]\d)?\b")


class Conflict(NamedTuple):
    in_title: str
    on_page: str
    confirmed: bool = True
    """A conflict with the address counts as sure only if the text agrees with the address, which may be older."""
    in_address: bool = False


class _Number(NamedTuple):
    before: str
    digits: str
    after: str
    """The words beside it, or nothing."""


def heading_conflict(title: str, subject: str, heading: str, *, alike: bool) -> Conflict | None:
    """Two numbers are compared if they stand beside the same word, or are the years of the subject and the heading.

    `alike` says that title and heading have much the same words, so that their versions are compared too.
    """
    for ours, theirs in _unmatched(fold(title), fold(heading)):
        beside = (ours.before and ours.before == theirs.before) or (ours.after and ours.after == theirs.after)
        is_compared = {"year": alike or ours.digits in subject, "version": alike, "number": False}[_kind(ours)]
        if _kind(ours) == _kind(theirs) and (beside or is_compared):
            return Conflict(ours.digits, theirs.digits)
    return None


def address_conflict(title: str, path: str, text: str) -> Conflict | None:
    if not (_DIGIT.search(title) and _DIGIT.search(path)):
        return None
    for label, ours, theirs in chain(_other_versions(title, path), _other_numbers(title, path)):
        searched = fold(text[:SEARCHED_CHARACTERS])
        # An address may leave out a version's dot, as /html51/ does.
        if len(theirs) > 1 and f"{theirs[0]}.{theirs[1:]}" in f"{title} {searched}":
            continue
        start = rf"{label}\W{{0,2}}(?<!\d)0*" if label else r"(?<!\d)"
        uses = [len(re.findall(rf"{start}{re.escape(digits)}(?!\d)", searched)) for digits in (ours, theirs)]
        is_borne_out = uses[1] > 2 * uses[0] or bool(label and not uses[0] and not theirs.startswith(ours))
        return Conflict(ours, theirs, is_borne_out, in_address=True)
    return None


def _other_versions(title: str, path: str) -> Iterator[tuple[str, str, str]]:
    """Only the page's own name counts. A folder's version is that of the whole manual."""
    name = _VERSION.findall(path.rstrip("/").rpartition("/")[2])
    for ours, theirs in _unmatched(" ".join(_VERSION.findall(title)), " ".join(name)):
        if ours.digits.count(".") == theirs.digits.count("."):
            yield "", ours.digits, theirs.digits


def _other_numbers(title: str, path: str) -> Iterator[tuple[str, str, str]]:
    """Years, and numbers with the same word before them. That word comes first in each result."""
    # A post's date says when it was written, and not what it is about.
    address = " | ".join(_DATE.sub("", spelt(step)) for step in _NEW_STEP.split(path))
    for ours, theirs in _unmatched(spelt(_SHORT_YEAR.sub(" 20", title)), address):
        if _kind(ours) == _kind(theirs) == "year":
            yield "", ours.digits, theirs.digits
        elif _kind(ours) == _kind(theirs) and ours.before and ours.before == theirs.before:
            yield ours.before, ours.digits, theirs.digits


def _unmatched(title: str, other: str) -> Iterator[tuple[_Number, _Number]]:
    """Pairs of a number that only the title has and one that only the other text has."""
    if _DIGIT.search(title) and _DIGIT.search(other):
        ours, theirs = _numbers(title), _numbers(other)
        lone = [one for one in theirs if not any(_agree(one, number) for number in ours)]
        # Addresses and titles lose the marks between numbers, as in 1790/1798 and 30 1/8.
        ours_joined, theirs_joined = ("".join(one.digits for one in side) for side in (ours, theirs))
        for number in ours if ours_joined != theirs_joined else ():
            if not any(_agree(number, one) for one in theirs):
                yield from ((number, one) for one in lone)


def _numbers(text: str) -> list[_Number]:
    return [
        _Number(before, _plain(digits), after) for before, digits, after in _NUMBER.findall(_INSIDE_WORD.sub("", text))
    ]


def _plain(digits: str) -> str:
    """In Western digits, without leading zeros."""
    western = digits if digits.isascii() else "".join(sign if sign == "." else str(int(sign)) for sign in digits)
    return western.lstrip("0") or "0"


def _agree(first: _Number, second: _Number) -> bool:
    """3.5 agrees with 3.5.7, and 24 with 2024."""
    short, long = sorted((first.digits, second.digits), key=len)
    return f"{long}.".startswith(f"{short}.") or bool(_YEAR.fullmatch(long) and long[2:].lstrip("0") == short)


def _kind(number: _Number) -> str:
    return "year" if _YEAR.fullmatch(number.digits) else "version" if "." in number.digits else "number"
