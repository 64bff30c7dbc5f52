"""What one line of a page is: a label such as "Not found", a sentence that reports trouble, or prose."""

import re
from functools import lru_cache

from aboutness.page import vocabulary as words
from aboutness.page.records import ObstacleKind
from aboutness.page.vocabulary import FIRST_UNSPACED, plain

# Sizes are in letters of an alphabet.
LONGEST_LABEL = 70
LONGEST_STATEMENT = 160
SHORTEST_PROSE = 60
LETTERS_TO_A_SIGN = 3
# The pages of a site repeat its name and its menus.
LINES_REMEMBERED = 2048

_STATUS = re.compile(r"(?<![0-9a-z])(?:40[0134]|410|429|50[0234])(?![0-9a-z])")
_REFUSALS = {"401", "403", "429"}
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")
_UNSPACED = re.compile(f"[{FIRST_UNSPACED}-\ud7af]")


def size(text: str) -> int:
    """Its length, with a Chinese, Japanese or Korean sign counted as several letters."""
    return len(text) + (0 if text.isascii() else (LETTERS_TO_A_SIGN - 1) * len(_UNSPACED.findall(text)))


def statuses(text: str) -> set[str]:
    """The HTTP statuses of failure that it names."""
    return set(_STATUS.findall(text))


def label_kind(line: str) -> ObstacleKind | None:
    """A label names the trouble and nothing else: "404 Not Found" is one, and "Mending 404 errors" is not."""
    return _label_kind(line) if len(line) <= LONGEST_LABEL else None


@lru_cache(maxsize=LINES_REMEMBERED)
def _label_kind(line: str) -> ObstacleKind | None:
    text = plain(line)
    codes = statuses(text)
    if codes & _REFUSALS or _is_wall(text):
        kind, parts = ObstacleKind.BOT_WALL, (words.BLOCKED, words.CHECK, words.VISITOR, words.FAILURE)
    elif codes or words.MISSING.occur_in(text) or words.FAILURE.occur_in(text):
        kind, parts = ObstacleKind.ERROR_PAGE, (words.MISSING, words.APOLOGY, words.PAGE, words.FAILURE)
    else:
        return None
    for part in (*parts, words.FILLER):
        text = part.strike_from(text)
    return None if _STATUS.sub("", text).strip() else kind


def statement_kind(line: str) -> ObstacleKind | None:
    """What a short sentence in a short paragraph says is wrong."""
    if size(line) > 2 * LONGEST_STATEMENT:
        return None
    return next(filter(None, map(_sentence_kind, _SENTENCE_END.split(line))), None)


@lru_cache(maxsize=LINES_REMEMBERED)
def _sentence_kind(sentence: str) -> ObstacleKind | None:
    if size(sentence) > LONGEST_STATEMENT:
        return None
    if _is_wall(text := plain(sentence)):
        return ObstacleKind.BOT_WALL
    is_error = (words.MISSING.occur_in(text) and words.PAGE.occur_in(text)) or words.MISHAP.occur_in(text)
    return ObstacleKind.ERROR_PAGE if is_error else None


def is_waiting(line: str) -> bool:
    """Whether it says "Loading…" and little more. A longer phrase needs the dots: "Loading a kiln" is a subject."""
    if len(line) > LONGEST_LABEL or not words.WAITING.occur_in(text := plain(line)):
        return False
    return line.endswith(("...", "…")) or not words.FILLER.strike_from(words.WAITING.strike_from(text)).strip()


def asks_for_scripts(line: str) -> bool:
    return len(line) <= LONGEST_STATEMENT and "javascript" in line.lower() and words.NEEDED.occur_in(plain(line))


def is_prose(line: str) -> bool:
    """Whether a line is long enough to be content, and is no copyright or cookie notice."""
    if size(line) < SHORTEST_PROSE or "©" in line:
        return False
    text = plain(line[: 2 * LONGEST_STATEMENT])
    return not (words.CONSENT.occur_in(text) or words.SMALL_PRINT.occur_in(text))


def _is_wall(text: str) -> bool:
    return words.BLOCKED.occur_in(text) or (words.CHECK.occur_in(text) and words.VISITOR.occur_in(text))
