"""Makes a subject fit a search result."""

import re
from collections.abc import Iterator

from aboutness.titles.rules.width import fits
from aboutness.titles.site.template import Template

# A subject is cut only where a phrase ends, never in the middle of one.
_PHRASE_END = re.compile(
    r"\s[-–—|/]\s|[,;:]\s|[，、；：]|\s[(\[]|(?<=[.?!])\s(?=[A-Z])|\s(?:with|for|from|after|before|amid|while|during"
    r"|and|in|at|as|avec|pour|dans|après|et|mit|für|nach|und|con|para|tras|y|для|после|и)\s",
    re.IGNORECASE,
)
# Shares of a subject's length that must be left. Its author's own title may be cut harder than a borrowed line.
MOST = 0.7
THE_HEART = 0.35


def fitted(template: Template, subject: str, least_kept: float = MOST) -> str | None:
    """The template gives way before most of the subject does, since the subject tells pages apart."""
    framed = map(template.filled, _beginnings(subject, max(least_kept, MOST)))
    return next(filter(fits, (*framed, *_beginnings(subject, least_kept))), None)


def _beginnings(subject: str, share: float) -> Iterator[str]:
    """Longest first."""
    yield subject
    for end in reversed([found.start() for found in _PHRASE_END.finditer(subject)]):
        beginning = subject[:end].rstrip(" ,;:-–—")
        closed = all(beginning.count(opener) == beginning.count(closer) for opener, closer in ("()", "[]", "«»", "“”"))
        if closed and len(beginning) >= share * len(subject):
            yield beginning
