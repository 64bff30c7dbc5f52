"""What an audit says to people. Each language is one file here, of patterns in ICU's message format."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from aboutness.errors import AboutnessError

ENGLISH = "en"
Value: TypeAlias = str | int | float | date | tuple[str, ...]
"""Numbers and dates are written in the language's own way, so give a year as a string. A tuple is a list."""

_FOLDER = Path(__file__).parent
_GAP = "\0"


class Message(str):
    """Text that keeps what it was made from, so that it can be said again in another language."""

    __slots__ = ("key", "language", "values")
    key: str
    language: str
    values: Mapping[str, Value]


class Phrase(NamedTuple):
    """A stretch of a message."""

    text: str
    is_ours: bool
    """It comes from the catalogue, and not from a page or a user."""


class Catalogue:
    """The messages of one language."""

    def __init__(self, language: str, patterns: Mapping[str, str]) -> None:
        self.language, self.patterns = language, patterns
        self._frame = lru_cache(maxsize=4096)(self._frame_of)

    def say(self, key: str, /, **values: Value) -> Message:
        said = Message("".join([text for text, _ in self._filled(key, values)]))
        said.key, said.language, said.values = key, self.language, values
        return said

    def translate(self, text: str) -> str:
        """Text that is no `Message`, such as the operating system's words, stays as it is."""
        if isinstance(text, Message) and text.language != self.language:
            return self.say(text.key, **text.values)
        return text

    def phrases(self, text: str) -> Iterator[Phrase]:
        """For a format in which the words of pages must be kept from acting."""
        return self._filled(text.key, text.values) if isinstance(text, Message) else iter([Phrase(text, False)])

    def _filled(self, key: str, values: Mapping[str, Value]) -> Iterator[Phrase]:
        # Texts go in afterwards, since ICU refuses the lone surrogates of a file name that is not Unicode.
        gaps = [(name, f"{_GAP}{name}{_GAP}" if isinstance(one, str | tuple) else one) for name, one in values.items()]
        for place, piece in enumerate(self._frame(key, *gaps)):
            if place % 2 == 0:
                yield Phrase(piece, True)
            elif isinstance(value := values[piece], str | tuple):
                yield from self.phrases(value if isinstance(value, str) else self._listed(value))

    def _frame_of(self, key: str, *values: tuple[str, Any]) -> list[str]:
        """The pattern's own words, and between them the names of the texts that go there."""
        from icu4py.messageformat import MessageFormat

        return MessageFormat(self.patterns[key], self.language).format(dict(values)).split(_GAP)

    def _listed(self, items: tuple[str, ...]) -> str:
        listed = items[0]
        for place, item in enumerate(items[1:], 2):
            listed = self.say("list.last" if place == len(items) else "list.next", items=listed, item=item)
        return listed


def languages() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


@cache
def catalogue(language: str = ENGLISH) -> Catalogue:
    """`fr-CA` gets French. A message that a language lacks is said in English."""
    import tomllib

    code = language.strip().lower().replace("_", "-").partition("-")[0]
    if code not in languages():
        raise AboutnessError(f"there are no messages in {language!r}; choose from {', '.join(languages())}")
    own = dict(_flattened(tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))))
    return Catalogue(code, own if code == ENGLISH else {**catalogue().patterns, **own})


def message(key: str, /, **values: Value) -> Message:
    """In English. Only a report knows its reader's language."""
    return catalogue().say(key, **values)


def joined(items: Iterable[str]) -> str:
    """One or more texts, parted by commas."""
    return reduce(lambda items, item: message("list.next", items=items, item=item), items)


def message_of(error: Exception) -> str:
    """As `str(error)`, which would forget how to translate it."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value.replace("\n", " ")
