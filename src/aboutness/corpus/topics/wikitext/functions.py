"""Dates, numbers and names of languages, as the wiki's language writes them. A malformed call gives None."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton
from babel.numbers import get_decimal_symbol, get_group_symbol

from aboutness.corpus.topics.formulas import raised

NUMBER = re.compile(r"[-−+]?(?:[0-9]{1,24}(?:\.[0-9]{1,24})?|\.[0-9]{1,24})")
_ROMAN = dict(M=1000, CM=900, D=500, CD=400, C=100, XC=90, L=50, XL=40, X=10, IX=9, V=5, IV=4, I=1)  # noqa: C408
_ACCENTS = {"us": "US: ", "uk": "UK: ", "ca": "Canada: ", "au": "Australia: ", "nz": "New Zealand: "}
_ACCENTS |= {"lang": "English: ", "pron": "pronounced ", "local": "locally ", "also": "also "}
_SOUNDS = {"_": " ", ",_": ", ", "'": "ˈ", ",": "ˌ"}


@lru_cache
def _locale(language: str) -> Locale:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return Locale("root")


@lru_cache
def _symbols(language: str) -> dict[int, str]:
    locale = _locale(language)
    return {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale), ord("-"): "−"}


def number_text(language: str, written: str = "", *_: str) -> str:
    """What is no plain number stays as it is, as in MediaWiki."""
    if not NUMBER.fullmatch(written):
        return written
    return f"{Decimal(written.replace('−', '-')):,f}".translate(_symbols(language))


def _date(language: str, year: str = "", month: str = "", day: str = "", day_first: str = "", *_: str) -> str | None:
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", year + month + day):
        year, month, day = iso.groups()
    if not month.isdecimal():
        between = " de " if language in ("es", "pt") else " "
        return between.join(filter(None, (day, month, year))) or None
    try:
        when = date(int(year), int(month), int(day or 1))
    except (ValueError, OverflowError):
        return None
    locale = _locale("en_GB" if language == "en" and day_first.lower() in ("y", "yes", "1") else language)
    return format_date(when, "long", locale) if day else format_skeleton("yMMMM", when, locale=locale)


def _language(language: str, code: str = "", after: str = "", *_: str) -> str:
    """A language's name followed by `after`, as in "French: ". Empty if the name is not known."""
    name = _locale(language).languages.get(code.lower().partition("-")[0])
    return f"{name}{after}" if name else ""


def _roman(_language: str, written: str = "", *_: str) -> str:
    if not re.fullmatch("[0-9]{1,4}", written):
        return written.upper()
    left, text = int(written), ""
    for letters, value in _ROMAN.items():
        times, left = divmod(left, value)
        text += letters * times
    return text


def english_sounds(arguments: dict[str, str]) -> str | None:
    """`{{IPAc-en}}` takes any accents, and then one sound an argument."""
    parts = [value for key, value in arguments.items() if key.isdigit()]
    labels = "".join(_ACCENTS.get(part.lower(), "") for part in parts)
    sounds = "".join(_SOUNDS.get(part, part) for part in parts if part.lower() not in _ACCENTS)
    return f"{labels}/{sounds}/" if sounds else None


FUNCTIONS: dict[str, Callable[..., str | None]] = {
    "formatnum": number_text,
    "uc": lambda _language, text="", *_: text.upper(),
    "#if": lambda _language, test="", then="", otherwise="", *more: None if more else then if test else otherwise,
    "#date": _date,
    "#language": _language,
    "#roman": _roman,
    "#raised": lambda _language, text="", *_: raised(text),
}
