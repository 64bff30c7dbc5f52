"""Cuts a sentence into words, each with a kind and a weight. "1,200" and "twenty-one" are each one word."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from aboutness.corpus.terms import weigher
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.words import fold, spans

NEGATIONS = {
    "en": "no not never neither nor none nobody nothing cannot without",
    "de": "nicht kein keine keinen keinem keiner keines nie niemals niemand nichts weder ohne",
    "es": "no nunca jamás ni ningún ninguna ninguno nadie nada tampoco sin",
    "fr": "ne n pas jamais aucun aucune ni rien sans",
    "it": "non mai né nessun nessuna nessuno niente senza",
    "nl": "niet geen nooit niemand niets noch zonder",
    "pt": "não nunca nem nenhum nenhuma ninguém nada sem",
    "ru": "не ни нет никогда без",
    "zh": "不 不是 没 没有 沒有 未 并非 并未 从未 无",
}
# A capital says little in German or at a sentence's start. There, a word above this Zipf frequency is not a name.
COMMONEST_NAME = 3.8
MONTH_WEIGHT = 2.0

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth
seventieth eightieth ninetieth"""
_VALUES = {
    name: value
    for names in (_CARDINALS, _ORDINALS)
    for name, value in zip(names.split(), (*range(20), *range(20, 100, 10)), strict=True)
}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH_OF = {name[:length]: name for name in _MONTHS for length in (3, 4, len(name))}
_NUMBER = re.compile(
    r"""(?<![^\W\u3040-\u9fff])(?:
        (?P<year>\d{4})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)(?!\d)
      | (?P<since>(?:1\d|20)\d\d)[-–/](?P<until>\d\d)(?!\d)
      | (?P<pair>\d{1,3}(?:(?:[-–—−]|\ to\ )\d{1,3})+)(?![.,]?\d|\w)
      | (?P<plain>\d+(?:[.,:]\d+)*)(?:st|nd|rd|th)?(?![\ds]\b)
    )""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"[.,](?=\d{3}(?!\d))")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）")
_FOOTNOTE = re.compile(r"\[(?:\^|[A-Za-z]{2,8} ?)?\d{1,3}(?:[,–-] ?\d{1,3})*\]")
_PAUSE = re.compile(r"[,;:()—，；：（）]|\s[-–]\s")


class WordKind(Enum):
    FUNCTION = auto()
    NEGATION = auto()
    COMMON = auto()
    NAME = auto()
    NUMBER = auto()
    MONTH = auto()


class Word(NamedTuple):
    key: str
    """What two ways of writing it have in common: a stem, or a number's digits."""
    written: str
    """As it stands in the text, after `fold`."""
    kind: WordKind
    weight: float
    start: int
    end: int
    is_aside: bool = False
    """It stands in brackets, as a conversion or an acronym does."""
    follows_pause: bool = False

    @property
    def is_figure(self) -> bool:
        return self.kind in (WordKind.NUMBER, WordKind.MONTH)

    @property
    def is_specific(self) -> bool:
        return self.is_figure or self.kind is WordKind.NAME

    @property
    def is_year(self) -> bool:
        return self.written.isdigit() and len(self.key) == 4


Wording = tuple[Word, ...]


@lru_cache(4096)
def wording(text: str, language: str) -> Wording:
    text = _FOOTNOTE.sub(_blank, text)
    found = sorted([*_numbers(text, language), *_words(_NUMBER.sub(_blank, text), language)], key=lambda w: w.start)
    outside, end, words = _ASIDE.sub(_blank, text), 0, []
    for word in found:
        follows_pause = bool(_PAUSE.search(text, end, word.start))
        words.append(word._replace(is_aside=outside[word.start] == " ", follows_pause=follows_pause))
        end = word.end
    return tuple(words)


@cache
def negations(language: str) -> frozenset[str]:
    return frozenset(NEGATIONS.get(language, "").split())


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _numbers(text: str, language: str) -> Iterator[Word]:
    for found in _NUMBER.finditer(text):
        if found["year"]:
            month = _MONTHS[int(found["month"]) - 1]
            yield Word(month, month, WordKind.MONTH, MONTH_WEIGHT, *found.span("month"))
            values = {"year": found["year"], "day": found["day"]}
        elif found["since"]:
            values = {"since": found["since"], "until": found["since"][:2] + found["until"]}
        elif found["pair"]:
            values = {"pair": "-".join(re.findall(r"\d+", found["pair"]))}
        else:
            values = {"plain": _THOUSANDS.sub("", found["plain"]).replace(",", ".")}
        for group, value in values.items():
            yield _number(fold(value).lstrip("0") or "0", fold(found[group]), language, *found.span(group))


def _number(key: str, written: str, language: str, start: int, end: int) -> Word:
    return Word(key, written, WordKind.NUMBER, weigher(language)(re.sub(r"\D", "", key)), start, end)


def _words(text: str, language: str) -> Iterator[Word]:
    stem, weight, zipf = stemmer(language), weigher(language), lexicon(language).zipf
    words: list[Word] = []
    for start, end in spans(text):
        written, is_capital = fold(text[start:end]), text[start].isupper()
        key = stem(written)
        if language == "en" and written in _VALUES:
            value, before = _VALUES[written], words[-1] if words else None
            if before and before.end + 1 == start and _VALUES.get(before.written, 0) >= 20 and value < 10:
                value, start = value + int(words.pop().key), before.start
            word = _number(str(value), written, language, start, end)
            # "One" is mostly a pronoun.
            words.append(word._replace(kind=WordKind.FUNCTION, weight=0) if key == "one" and value == 1 else word)
        elif language == "en" and is_capital and written in _MONTH_OF:
            words.append(Word(_MONTH_OF[written], written, WordKind.MONTH, MONTH_WEIGHT, start, end))
        elif _negates(written, text[max(0, start - 2) : start], text[end : end + 5], language):
            words.append(Word("not", written, WordKind.NEGATION, 0, start, end))
        else:
            is_placed = bool(words) or text[end : end + 2].istitle()
            is_name = is_capital and (zipf(key) <= COMMONEST_NAME or (is_placed and language != "de"))
            kind = WordKind.FUNCTION if not weight(key) else WordKind.NAME if is_name else WordKind.COMMON
            words.append(Word(key, written, kind, weight(key), start, end))
    return iter(words)


def _negates(word: str, before: str, after: str, language: str) -> bool:
    """Whether the word is a negation.

    The "t" of "wasn't" is one, but not the "not" of "not only" or the "No" of "No. 1".
    """
    if language == "en" and word == "t":
        return before in ("n'", "n’")
    return word in negations(language) and after not in (" only", " just") and (word, after[:1]) != ("no", ".")
