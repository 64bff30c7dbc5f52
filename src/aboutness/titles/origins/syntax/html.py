"""The title element of an HTML file."""

import html
import re
from functools import partial
from pathlib import Path

from aboutness.page.title_element import locate_title
from aboutness.titles.origins.syntax.slots import FileText, Slot, SlotKind

_SPACE = " \t\n\f\r"
# Anything before the doctype would put a browser into quirks mode.
_PROLOGUE = re.compile(r"(?:\s*+(?:<\?xml[^>]*>|<!--.*?-->))*+\s*+<!doctype[^>]*>", re.IGNORECASE | re.DOTALL)
_NEXT_LINE = re.compile(r"[ \t]*\r?\n\s*?([ \t]*+)(?=\S)")


def title_slot(path: Path, data: bytes) -> Slot | None:
    """The slot of the element's text, or an empty slot for a new element. None if the element is never closed."""
    title = locate_title(data)
    source = FileText.of(path, data, title.encoding)
    # A page that is plain ASCII and declares nothing may be served in any encoding.
    spell = partial(_escaped, source.file.codec if title.is_declared or not data.isascii() else "ascii")
    start = source.start_of(title.start[0]) + title.start[1]
    if title.text is None:
        start = start or (prologue.end() if (prologue := _PROLOGUE.match(source.text)) else 0)
        own_line = f"\n{following[1]}" if (following := _NEXT_LINE.match(source.text, start)) else ""
        return source.gap(SlotKind.ELEMENT, start, f"{own_line}<title>", spell, "</title>")
    if title.end is None:
        return None
    written = source.text[start : source.start_of(title.end[0]) + title.end[1]]
    if text := written.strip(_SPACE):
        start, written = start + written.index(text), text
    return source.slot(SlotKind.ELEMENT, (start, start + len(written)), title.text, spell)


def _escaped(codec: str, title: str) -> str:
    return html.escape(title, quote=False).encode(codec, "xmlcharrefreplace").decode(codec)
