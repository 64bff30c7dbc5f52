"""Parts a page's title into what its source says and its frame, which is what the generator's template adds."""

import re
from collections.abc import Iterator

from aboutness.titles.origins.routes import letters
from aboutness.titles.origins.syntax.slots import UNKNOWN
from aboutness.titles.reading.parts import compared, split
from aboutness.titles.site.template import Template

_SECTION_NUMBER = re.compile(r"(?:\d+\.)+\s+")


def framed(title: str, written: str) -> Template | None:
    """Cuts `title` around what is `written` in the source: "Pears | Orchard" gives "", "Pears" and " | Orchard".

    None unless what is written matches whole parts of the title.
    """
    pieces = [letters(piece) for piece in written.split(UNKNOWN)]
    if pieces == [""]:
        return Template("", title, "") if written and written == title else None
    for start, end in _runs(title):
        if _has_in_order(letters(title[start:end]), pieces):
            return Template(title[:start], title[start:end], title[end:])
    return None


def framed_by_name(title: str, written: str, site_names: frozenset[str]) -> Template | None:
    """As `framed`, for a template that joins the site's name with no separator, as in "Pears on Orchard"."""
    found = re.search(rf"(?<!\w){re.escape(written)}(?!\w)", title) if written else None
    if not found:
        return None
    frame = Template(title[: found.start()], written, title[found.end() :])
    return frame if any(name in letters(frame.prefix + frame.suffix) for name in site_names) else None


def subject_of(wanted: str, title: str, frame: Template | None) -> str:
    """What to write in the source so that the page gets the `wanted` title.

    If the template added " | Orchard" to the old `title`, "Plums | Orchard" is written as "Plums".
    """
    # With no frame, any part of the old title may be the template's.
    prefix, _, suffix = frame or (title, "", title)
    has_prefix = frame and prefix and wanted.startswith(prefix)
    has_suffix = frame and suffix and wanted.endswith(suffix)
    text = wanted.removeprefix(prefix if has_prefix else "").removesuffix(suffix if has_suffix else "")
    # A person may type the site's name with another separator, and a suggestion may shorten it.
    parts, start, end = split(text), 0, len(text)
    while not has_suffix and len(parts) > 1 and _is_among(text[parts[-1].start : parts[-1].end], suffix):
        parts.pop()
        end = parts[-1].end
    while not has_prefix and len(parts) > 1 and _is_among(text[parts[0].start : parts[0].end], prefix):
        parts.pop(0)
        start = parts[0].start
    return text[start:end].strip() or wanted


def has_more_than_name(frame: Template, site_names: frozenset[str]) -> bool:
    """Whether there is a part around the subject that does not name the site."""
    parts = (side[part.start : part.end] for side in (frame.prefix, frame.suffix) for part in split(side))
    return any(not any(name in letters(part) for name in site_names) for part in parts)


def _runs(title: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of whole parts. One may also start after a section number."""
    parts = split(compared(title))
    starts = [part.start for part in parts]
    if numbered := _SECTION_NUMBER.match(title):
        starts.insert(1, numbered.end())
    return ((start, part.end) for start in starts for part in parts if part.end > start)


def _has_in_order(text: str, pieces: list[str]) -> bool:
    """Whether the text is these pieces, with anything between them."""
    if len(pieces) == 1:
        return text == pieces[0]
    place = len(pieces[0])
    for piece in pieces[1:-1]:
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece)
    return text.startswith(pieces[0]) and text[place:].endswith(pieces[-1])


def _is_among(part: str, added: str) -> bool:
    """Whether a part is one of those that the template adds, or the first words of one."""
    words = [letters(word) for word in part.split()]
    return any([*map(letters, added[one.start : one.end].split())][: len(words)] == words for one in split(added))
