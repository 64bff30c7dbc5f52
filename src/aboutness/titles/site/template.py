"""The words that a site puts around the subject of each of its titles."""

from collections.abc import Sequence
from typing import NamedTuple

from aboutness.titles.reading.parts import Part


class Template(NamedTuple):
    """A title is `prefix + subject + suffix`."""

    prefix: str
    subject: str
    suffix: str

    def covers(self, place: int) -> bool:
        """Whether a place in the title is within its subject."""
        return 0 <= place - len(self.prefix) < len(self.subject)

    def filled(self, subject: str) -> str:
        return f"{self.prefix}{subject}{self.suffix}"


def set_aside(title: str, parts: Sequence[Part], fixed: Sequence[bool]) -> Template:
    """Peel the `fixed` parts off both ends. If that leaves nothing, the subject is empty."""
    own = [part for part, is_fixed in zip(parts, fixed, strict=True) if not is_fixed]
    if not own:
        return Template("", "", title) if parts else Template("", title, "")
    start = 0 if own[0] is parts[0] else own[0].start
    end = len(title) if own[-1] is parts[-1] else own[-1].end
    return Template(title[:start], title[start:end], title[end:])
