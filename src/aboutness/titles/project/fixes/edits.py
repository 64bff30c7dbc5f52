"""From a page and the title that it should have to a change in one file."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import NamedTuple

from aboutness.titles.origins.framing import subject_of
from aboutness.titles.origins.syntax.slots import Slot, SlotKind
from aboutness.titles.project.fixes.targets import Target

# Only these are escaped. If the template escapes too, a "&" that we escaped would be shown as "&amp;".
_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|&(?=#|\w+;)")


@dataclass(frozen=True, slots=True)
class Edit:
    source: str
    """The page, as the audit names it."""
    title: str | None
    new_title: str
    """As the page will show it, with what its template adds."""
    file: Path
    line: int
    note: str | None
    """What else the edit does, or how."""
    slot: Slot = field(repr=False)
    replacement: bytes = field(repr=False)


class Unmended(NamedTuple):
    """A page that keeps its title."""

    source: str
    reason: str


class Remark(NamedTuple):
    """A note on a page for which there is nothing to write."""

    source: str
    text: str


Outcome = Edit | Unmended | Remark | None


def edit_for(target: Target, wanted: str, *, headings: bool, must_change: bool) -> Outcome:
    """The edit that gives a page the `wanted` title, or why there is none. None if it has that title already.

    With `headings`, a title that comes from a heading is mended in the heading. If the source has the wanted words
    already and a template adds more, that is a refusal if the title `must_change`, and otherwise only a remark.
    """
    title, slot = target.title or "", target.slot
    if wanted == title:
        return None
    subject = subject_of(wanted, title, target.frame)
    if target.refusal:
        if target.unbuilt and (target.unbuilt == subject or _is_written(title, wanted, target.unbuilt)):
            return Remark(target.source, "its source has the new title already; build the site again")
        return Unmended(target.source, target.refusal)
    if slot and not target.generator:
        return _edit(target, slot, wanted, wanted, target.note)
    new_title = target.frame.filled(subject) if target.frame else wanted
    if new_title == title or (slot and slot.text == subject):
        reason = f"its source says “{subject}” already, and the rest of “{title}” comes from a template"
        return (Unmended if must_change else Remark)(target.source, reason)
    takes_html = target.generator and target.generator.takes_html
    if takes_html and "</title" in subject.lower():
        # Some themes undo any escaping.
        return Unmended(target.source, "its template would take “</title” in a title for markup")
    text = _MARKUP.sub(lambda found: escape(found[0]), subject) if takes_html else subject
    if slot and slot.kind is not SlotKind.HEADING:
        return _edit(target, slot, text, new_title, target.note)
    if slot and headings:
        return _edit(target, slot, subject, new_title, "this is the page's visible heading")
    if not target.gap:
        reason = "its title is its visible heading, which --headings rewrites" if slot else "its source has no title"
        return Unmended(target.source, reason)
    remark = "the heading stays as it is, unless you give --headings" if slot else target.note
    note = "; ".join(filter(None, (f"added as {target.gap.kind}", remark)))
    return _edit(target, target.gap, text, new_title, note)


def _is_written(title: str, wanted: str, written: str) -> bool:
    """Whether `wanted` is what is `written`, with nothing around it but the start and the end of the old title."""
    before, found, after = wanted.partition(written)
    return bool(found) and title.startswith(before) and title.endswith(after.strip())


def _edit(target: Target, slot: Slot, text: str, new_title: str, note: str | None) -> Edit | Unmended:
    try:
        replacement = slot.filled(text)
    except UnicodeEncodeError as error:
        lacking = error.object[error.start]
        return Unmended(target.source, f"{slot.file.path.name} is in {slot.file.codec}, which has no “{lacking}”")
    return Edit(target.source, target.title, new_title, slot.file.path, slot.line, note, slot, replacement)
