"""Splits German compounds, as in "Apfelbaum", and rejoins separable verbs, as in "macht … zu"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from aboutness.language.lemmas import LONGEST_WORD, look_up
from aboutness.language.lexicon import lexicon
from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold

SHORTEST_PART = 3
# On the Zipf scale. Three letters spell some rare word by chance so often that such a part must be a common one.
RAREST_PART, RAREST_SHORT_PART = 3.0, 4.5

_JOINTS = ("", "s", "es", "n", "en")
_PARTICLES = "ab an auf aus bei dar durch ein fest fort frei her heraus hin hinzu los mit nach statt teil um vor "
_PARTICLES += "voran weg weiter wieder zu zurück zusammen"
_AFFIXES = frozenset(f"{_PARTICLES} ant bar ent ern ion ismus haft heit keit lich ling los sam schaft ung ver".split())
_CLAUSE_BREAK = re.compile(r"[.,;:!?\n|–]|\s(?:und|oder|-)\s")
_LETTERS = re.compile(r"[^\W\d_]+")


def compound_parts(word: str) -> tuple[str, ...]:
    """The words inside a folded compound, or none. The split whose parts are commonest wins, if it beats the whole."""
    parts = _split(word) if word.isalpha() and len(word) <= LONGEST_WORD else None
    return parts if parts and len(parts) > 1 else ()


def separable_verbs(text: str) -> Iterator[str]:
    """The folded infinitive of each verb whose particle ends its clause: "zumachen" in "Mach die Tür zu"."""
    particles = _PARTICLES.split()
    for clause in _CLAUSE_BREAK.split(text):
        *earlier, last = _LETTERS.findall(clause) or [""]
        if last not in particles:
            continue
        # Past the first word, a capital marks a noun.
        for word in map(fold, (word for n, word in enumerate(earlier) if n == 0 or word.islower())):
            verb = "" if word in stop_words("de") else look_up(word, "de") or ""
            if verb.islower() and verb.endswith("n") and look_up(last + verb, "de") == last + verb:
                yield fold(last + verb)
                break


@lru_cache(maxsize=16_384)
def _split(word: str) -> tuple[str, ...] | None:
    options: list[tuple[str, ...]] = [(word,)] if _is_word(word) else []
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        start, rest = word[:cut], word[cut:]
        heads = [start.removesuffix(joint) for joint in _JOINTS if start.endswith(joint)]
        # Before 1996, the third of three like consonants was dropped, as in Schiffahrt.
        heads += [start + rest[0]] if start[-1] == rest[0] else []
        if (head := next(filter(_is_word, heads), None)) and (tail := _split(rest)):
            options.append((head, *tail))
    # Each cut has a price, or every long word would fall into short common ones.
    return max(options, key=lambda parts: fmean(map(_zipf, parts)) - len(parts) / 4, default=None)


def _zipf(word: str) -> float:
    return lexicon("de").zipf(stemmer("de")(word))


def _is_word(part: str) -> bool:
    if len(part) < SHORTEST_PART or part in _AFFIXES or part in stop_words("de"):
        return False
    rarest = RAREST_SHORT_PART if len(part) == SHORTEST_PART else RAREST_PART
    return _zipf(part) >= rarest and look_up(part, "de") is not None
