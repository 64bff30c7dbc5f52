"""Finds a year, a version or a chapter in a title that the page gives differently."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aboutness.language.words import fold
from aboutness.titles.reading.location import Location, spelt

SEARCHED_CHARACTERS = 30_000

_NUMBER = re.compile(r"(?:([^\W\d_]+)[^\w|–—-]{0,2}|(?<![\d.]))(\d+(?:\.\d+)*)(?=(?:\s?([^\W\d_]+))?)")
_INSIDE_WORD = re.compile(r"(?<=[a-z])\d+(?=[a-z])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SHORT_YEAR = re.compile(r"['’](?=[0-4]\d\b)")
_DATE = re.compile(r"\b(?:19|20)\d\d ?[01]\d(?: ?[0-3]\d)?\b")


class Conflict(NamedTuple):
    in_title: str
    on_page: str
    confirmed: bool = True
    """Addresses are often older than their pages, so one alone counts only where the text bears it out."""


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


def address_conflict(title: str, location: Location, text: str) -> Conflict | None:
    # A post's date says when it was written, and not what it is about.
    address = _DATE.sub("", f"{location.folders} {location.name}")
    for ours, theirs in _unmatched(spelt(_SHORT_YEAR.sub(" 20", title)), address):
        beside = ours.before and ours.before == theirs.before
        if (beside and _kind(ours) == _kind(theirs)) or _kind(ours) == _kind(theirs) == "year":
            label = "" if _kind(ours) == "year" else rf"{ours.before}\W{{0,2}}"
            searched = fold(text[:SEARCHED_CHARACTERS])
            uses = [len(re.findall(rf"{label}(?<!\d)0*{one.digits}(?!\d)", searched)) for one in (ours, theirs)]
            if uses[1] >= uses[0]:
                return Conflict(
                    ours.digits, theirs.digits, confirmed=uses[1] > 2 * uses[0] or bool(label and not uses[0])
                )
    return None


def _unmatched(title: str, other: str) -> Iterator[tuple[_Number, _Number]]:
    """Pairs of a number that only the title has and one that only the other text has."""
    if ours := _numbers(title):
        theirs = _numbers(other)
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
    return "".join(sign if sign == "." else str(int(sign)) for sign in digits).lstrip("0") or "0"


def _agree(first: _Number, second: _Number) -> bool:
    """3.5 agrees with 3.5.7, and 24 with 2024."""
    short, long = sorted((first.digits, second.digits), key=len)
    return f"{long}.".startswith(f"{short}.") or bool(_YEAR.fullmatch(long) and long[2:].lstrip("0") == short)


def _kind(number: _Number) -> str:
    return "year" if _YEAR.fullmatch(number.digits) else "version" if "." in number.digits else "number"
