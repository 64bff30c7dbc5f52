"""Slips of the keyboard, and how to tell them from other forms of a word. All words here are folded."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from unicodedata import normalize

from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.wordnets import wordnet

# On the Zipf scale. The frequencies were counted on the web, so below this they include misspellings.
RARE = 3.5
COMMON = 4.2
SHORTEST_HALF = 4
# In places. The "h" of "teh" has strayed by one.
FARTHEST_MOVE = 3

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_COMPOUNDING = frozenset({"da", "de", "en", "fi", "hu", "nl", "no", "sv"})
_VOWELS = "aeiouy", "аеиоя"
# Where British and American spelling differ: colour, organise, centre, licence, anaemia, travelled, ageing, grey.
_REGIONAL = re.compile(
    r"(?<=o)u(?=rs?$|red|ring|rite|ra[bl]|rful|rhood|ld)|(?<=..[iy])[sz](?=e|ing|at|ab)|(?<=..[tb])(?:re|er)(?=s?$)"
    r"|(?<=en|ti)[cs](?=e[sd]?$)|(?<=[a-z])[ao](?=e[dmnost]..)|(?<=..[aeio]l)l(?=ed|ing|er|or|ment|ful)"
    r"|(?<=g)e(?=ing|ment)|(?<=gr)[ae](?=y)"
)


def zipf(word: str, language: str | None) -> float:
    return lexicon(language).zipf(stemmer(language)(word))


def language_of(word: str, language: str | None) -> str | None:
    """On a page in another script, a word in plain Latin letters is taken for English."""
    return "en" if word.isascii() and not _alphabet(language)[:1].isascii() else language


def is_slip(written: str, meant: str) -> bool:
    """Whether one letter is added, dropped, changed or out of place, or the accents are left off."""
    if abs(len(written) - len(meant)) > 1 or written == meant:
        return False
    # Most pairs end here, which is far quicker.
    if meant.isascii() and len(set(written).symmetric_difference(meant)) > 2:
        return False
    one, other = _differences(written, meant)
    return max(len(one), len(other)) == 1 or other in _reorderings(one) or lacks_accents(written, meant)


def lacks_accents(written: str, meant: str) -> bool:
    if meant.isascii() or len(written) != len(meant):
        return False
    return all(one in (other, _without_accents(other)) for one, other in zip(written, meant, strict=True))


def differ_in_ending(one: str, other: str) -> bool:
    """In the last letter only, as the forms of a word do in most languages."""
    return _alike(one, other) >= max(len(one), len(other)) - 1


def are_regional(one: str, other: str) -> bool:
    """Whether two English words are the British and the American spelling of one."""
    return _REGIONAL.sub("", one) == _REGIONAL.sub("", other)


def is_compound(word: str, language: str | None) -> bool:
    """Whether it is two common words run together. No dictionary lists all of those."""
    cuts = range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1) if language in _COMPOUNDING else ()
    return any(min(zipf(word[:cut], language), zipf(word[cut:], language)) >= COMMON for cut in cuts)


def is_word(word: str, language: str | None) -> bool:
    """Ask this last: opening a language's dictionary takes as long as auditing a hundred pages or more."""
    if not language:
        return False
    if (table := wordnet(language)) and table.lists(word):
        return True
    from aboutness.language.lemmas import look_up

    return look_up(word, language) is not None


@lru_cache(maxsize=256)
def usual_mendings(word: str, language: str | None) -> dict[str, str]:
    """What a word becomes if a usual slip is undone, the likeliest slips first, each with its stem.

    The first letter, the last one and changed consonants are left alone, since they turn too many names into words.
    """
    stem = stemmer(language)
    return {meant: stem(meant) for meant in _undone(word, _alphabet(language)) if meant != word}


def _undone(word: str, alphabet: str) -> Iterator[str]:
    inner = range(1, len(word) - 1)
    for letter in alphabet:
        if (bare := _without_accents(letter)) != letter:
            yield from (word[:at] + letter + word[at + 1 :] for at in range(len(word)) if word[at] == bare)
    for size in range(2, FARTHEST_MOVE + 2):
        for at in range(1, len(word) - size + 1):
            yield from (word[:at] + letters + word[at + size :] for letters in _reorderings(word[at : at + size]))
    yield from (word[:at] + letter + word[at:] for at in range(1, len(word)) for letter in alphabet)
    yield from (word[:at] + word[at + 1 :] for at in inner)  # Of a doubled last letter, this drops the first.
    for vowels in _VOWELS:
        yield from (word[:at] + vowel + word[at + 1 :] for at in inner if word[at] in vowels for vowel in vowels)


def _reorderings(letters: str) -> tuple[str, ...]:
    """With the first letter last, the last one first, or the two changing places across one other."""
    if len(letters) > FARTHEST_MOVE + 1:
        return ()
    moved = letters[1:] + letters[:1], letters[-1:] + letters[:-1]
    return (*moved, letters[::-1]) if len(letters) == 3 else moved


def _differences(one: str, other: str) -> tuple[str, str]:
    """What is left of two words without their common beginning and end."""
    start = _alike(one, other)
    end = _alike(one[start:][::-1], other[start:][::-1])
    return one[start : len(one) - end], other[start : len(other) - end]


def _alike(one: str, other: str) -> int:
    """How many letters two words begin with in common."""
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def _without_accents(text: str) -> str:
    # To Unicode, the stroke of these letters is no accent.
    return normalize("NFD", text).translate(_ACCENTS).replace("ł", "l").replace("ı", "i")


@cache
def _alphabet(language: str | None) -> str:
    """The letters of the language's commonest words, the commonest first."""
    letters = Counter("".join(islice(lexicon(language).rows, 2000)))
    return "".join(letter for letter, _ in letters.most_common(40) if letter.isalpha())
