"""All that a fix has to know of one page, taken as the page is read."""

import re
from pathlib import Path
from typing import NamedTuple

from aboutness.page import ObstacleKind, Page
from aboutness.titles.origins.framing import has_more_than_name
from aboutness.titles.origins.generators import Generator
from aboutness.titles.origins.matching import PossibleSource
from aboutness.titles.origins.repository import read_bytes
from aboutness.titles.origins.routes import letters
from aboutness.titles.origins.syntax.html import title_slot
from aboutness.titles.origins.syntax.slots import Slot, SlotKind
from aboutness.titles.origins.tracing import Trace, Tracer, WrittenIn
from aboutness.titles.site.template import Template

_SERVER_CODE = re.compile(rb"<\?(?!xml)|<%|<!--#")
_TEMPLATE_CODE = re.compile(rb"\{\{|\{%|\$\{")
_HEAD_END = re.compile(rb"</head|<body", re.IGNORECASE)
_NOT_A_FILE = "it is not stored as a plain HTML file"
_CHANGED = "changed since the site was built; build it again"


class Target(NamedTuple):
    source: str
    title: str | None
    refusal: str | None = None
    """Why no title can be written for it."""
    slot: Slot | None = None
    """The title that the page shows."""
    gap: Slot | None = None
    """Where a title can be added that the generator will prefer to the heading."""
    frame: Template | None = None
    """What a template adds to the slot's text. None if that is not known."""
    unbuilt: str | None = None
    """The title in its source, if that was edited after the page was built."""
    generator: Generator | None = None
    """None if the slot is the title element."""
    note: str | None = None
    """What else an edit of the slot does."""
    missed: bool = False
    """The page could not be read."""


def target_of(page: Page, tracer: Tracer) -> Target:
    target, trace = Target(page.source, page.title), tracer.trace(page)
    if page.obstacle and (not trace or page.obstacle.kind is ObstacleKind.FRAGMENT):
        return target._replace(refusal=page.obstacle.reason, missed=page.obstacle.is_miss)
    if not trace:
        return target._replace(refusal=_NOT_A_FILE)
    if trace.written_in in (WrittenIn.PAGE, WrittenIn.BUILD):
        return _in_page(target, trace, page)
    if trace.written_in is WrittenIn.SETTINGS:
        return target._replace(refusal="its title is the site's name, which a template takes from the site's settings")
    if not trace.source:
        name = trace.site.builders[0].generator.name
        return target._replace(refusal=f"it was built by {name} from a template or from a source that was not found")
    return _in_source(target, trace, trace.source, page, tracer)


def _in_page(target: Target, trace: Trace, page: Page) -> Target:
    file = trace.file.resolve()
    # The page may have been unpacked from the file, or drawn by its scripts.
    if not (data := read_bytes(file)) or data != page.document.html:
        return target._replace(refusal=_NOT_A_FILE)
    if not (slot := title_slot(file, data)):
        return target._replace(refusal="its title element is never closed")
    if _is_template(data, slot):
        return target._replace(refusal="its title comes from a template's code")
    is_built = trace.written_in is WrittenIn.BUILD
    note = "the page may be built from a source that was not found; if so, the next build will undo this"
    return target._replace(slot=slot, note=note if is_built else None)


def _is_template(data: bytes, slot: Slot) -> bool:
    """Whether the file is a template whose code makes the title.

    With {{ }} only in its title, it is a built page whose template failed, and it can be mended.
    """
    head = data[: end.start()] if (end := _HEAD_END.search(data)) else data
    inside, outside = data[slot.start : slot.end], data[: slot.start] + data[slot.end :]
    if slot.before:
        return bool(_SERVER_CODE.search(head)) or b"{%" in head
    return bool(_SERVER_CODE.search(inside) or (_TEMPLATE_CODE.search(inside) and _TEMPLATE_CODE.search(outside)))


def _in_source(target: Target, trace: Trace, source: PossibleSource, page: Page, tracer: Tracer) -> Target:
    project, slot, own = source.source.project, trace.slot, source.text.source.file.path
    for file in (own, slot.file.path) if slot else (own,):
        if not tracer.name_of(file, trace):
            return target._replace(refusal=f"its source, {file}, is outside the project")
        if trace.site.repository.ignores(file):
            return target._replace(
                refusal=f"Git ignores its source, {tracer.name_of(file, trace)}, so a tool writes it"
            )
    if slot and slot.kind is SlotKind.ELEMENT:
        return target._replace(slot=slot)
    written = [each for each in source.slots if each.text]
    edited = [each for each in written if source.is_edited(each)]
    # A directive would also give its title to each page that includes the file.
    is_shared = project.generator.added_as is SlotKind.DIRECTIVE and own in project.included
    target = target._replace(
        slot=slot,
        gap=None if is_shared else source.text.gap(),
        frame=trace.frame,
        unbuilt=edited[0].text if edited and edited[0] == written[0] else None,
        generator=project.generator,
        note=_note(trace, source, page),
    )
    if changed := _changed(trace, source, edited):
        return target._replace(refusal=f"{tracer.name_of(changed, trace)} {_CHANGED}")
    if trace.written_in is WrittenIn.ELSEWHERE:
        name = tracer.name_of(own, trace)
        return target._replace(refusal=f"its title comes from a template or a plugin, and not from {name}")
    if source.title_makes_address:
        reason = f"its address is made from its title, and would change; first pin that in {tracer.name_of(own, trace)}"
        return target._replace(refusal=reason)
    return target


def _changed(trace: Trace, source: PossibleSource, edited: list[Slot]) -> Path | None:
    """A file whose title may no longer be the one that the page was built from."""
    slot, names = trace.slot, frozenset(source.source.project.site_names)
    if trace.written_in is WrittenIn.ELSEWHERE:
        return edited[0].file.path if edited else None
    if not slot or not trace.frame:
        return None
    earlier = source.slots[: source.slots.index(slot)]
    if overriding := next((each for each in earlier if each in edited and each.kind is not SlotKind.HEADING), None):
        return overriding.file.path
    # A source that was edited from "Pears: pruning" to "Pears" still matches a part of the built title.
    return slot.file.path if slot in edited and has_more_than_name(trace.frame, names) else None


def _note(trace: Trace, source: PossibleSource, page: Page) -> str | None:
    subject = trace.frame and letters(trace.frame.subject)
    has_own_heading = any(each.kind is SlotKind.HEADING for each in source.slots)
    if not has_own_heading and any(letters(heading.text) == subject for heading in page.headings):
        return "the page shows this title as its heading too"
    return "the menu shows this label too" if trace.slot and trace.slot.kind is SlotKind.NAV else None
