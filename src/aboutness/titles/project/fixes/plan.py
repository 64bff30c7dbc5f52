"""Decides which titles to write, and writes them when asked."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.page import Document, Page, opens_as_page, read_page
from aboutness.parallel import Workers
from aboutness.sources import Inputs, InputsLike, Progress, as_inputs, map_pages
from aboutness.sources.files.streams import cause, is_remote, open_stream
from aboutness.sources.folders import PAGE_NAME
from aboutness.sources.lookup import FoundInput, find
from aboutness.titles.chosen.titles import ChosenTitles, TitlesLike, is_audited_title
from aboutness.titles.origins.syntax.slots import SlotKind
from aboutness.titles.origins.tracing import Tracer
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.project.analysis import profiles_of, under_settings
from aboutness.titles.project.fixes import files
from aboutness.titles.project.fixes.audits import SiteAudits
from aboutness.titles.project.fixes.edits import Edit, Outcome, Remark, Unmended, edit_for
from aboutness.titles.project.fixes.files import FileRefused
from aboutness.titles.project.fixes.suggested import as_suggested
from aboutness.titles.project.fixes.targets import Target, target_of
from aboutness.titles.project.settings import Settings
from aboutness.titles.reports.wording import clipped
from aboutness.urls import is_address


@dataclass(frozen=True, slots=True)
class Fixes:
    edits: tuple[Edit, ...]
    refusals: tuple[Unmended, ...]
    remarks: tuple[Remark, ...] = ()
    missed: tuple[Unmended, ...] = ()
    """Pages that could not be read."""

    @property
    def exit_status(self) -> int:
        """The command's: 1 if a title cannot be mended, or else 2 if a page was missed, or else 0."""
        return 1 if self.refusals else 2 if self.missed else 0

    def diff(self) -> str:
        """A unified diff, from the working folder, of the files that are still as they were read."""
        lines: list[str] = []
        for edits in _by_file(self.edits):
            with suppress(FileRefused):
                lines += files.diff(edits)
        return "".join(lines)

    def write(self) -> "Fixes":
        """Make the edits, and return those made. One whose file changed or cannot be written becomes a refusal."""
        reasons, folders = {}, set()
        for edits in _by_file(self.edits):
            file = edits[0].file
            try:
                files.write(edits, sweep=file.parent not in folders)
            except FileRefused as error:
                reasons[file] = str(error)
            except OSError as error:
                reasons[file] = f"{files.shown_name(file)} could not be written: {cause(error)}"
            folders.add(file.parent)
        refused = (Unmended(edit.source, reasons[edit.file]) for edit in self.edits if edit.file in reasons)
        made = tuple(edit for edit in self.edits if edit.file not in reasons)
        return replace(self, edits=made, refusals=(*self.refusals, *refused))


def plan_fixes(
    inputs: InputsLike,
    settings: Settings | None = None,
    *,
    titles: TitlesLike | None = None,
    headings: bool = False,
    profiles: Profiles | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Fixes:
    """The edits that give pages their suggested titles, or else these `titles`. Nothing is written yet.

    With `headings`, a title that comes from a page's heading is mended there, and not by adding one beside it.
    """
    _check_are_files(inputs := as_inputs(inputs))
    settings, chosen = settings or Settings(), None if titles is None else ChosenTitles(titles, inputs)
    selected, settings, _ = under_settings(inputs, settings)
    missed: list[Unmended] = []
    if chosen:
        read = partial(_read, tracer=Tracer(), chosen=chosen)
        pages = list(map_pages(read, selected, workers=workers, progress=progress))
        outcomes = list(_as_chosen(chosen, pages, headings))
    else:
        with SiteAudits(selected, settings, profiles or profiles_of(settings), workers or Workers()) as audits:
            targets = list(audits.read(progress))
            outcomes = as_suggested(targets, audits.with_titles, headings)
        missed = [Unmended(each.source, each.refusal) for each in targets if each.missed and each.refusal]
    edits, refusals = _consistent([each for each in outcomes if isinstance(each, Edit)])
    return Fixes(
        edits=tuple(edits),
        refusals=(*(each for each in outcomes if isinstance(each, Unmended)), *refusals),
        remarks=tuple(each for each in outcomes if isinstance(each, Remark)),
        missed=() if settings.allow_incomplete else tuple(missed),
    )


def _check_are_files(inputs: Inputs) -> None:
    if inputs.render or inputs.crawl:
        raise AboutnessError("titles are mended in files as they are stored, so nothing is crawled or rendered")
    for name in inputs.names:
        shown = name.source if isinstance(name, Document) else os.fspath(name)
        is_local = not (isinstance(name, Document) or is_address(shown) or is_remote(shown))
        if not is_local or not all(map(_holds_pages, find(shown))):
            raise AboutnessError(f"{shown}: titles can be mended only in HTML files; name those, or the site's folder")


def _holds_pages(found: FoundInput) -> bool:
    if found.is_folder or found.size is None:
        return found.is_folder
    with open_stream(found.location) as stream:
        return bool(PAGE_NAME.fullmatch(Path(found.name).name)) or opens_as_page(stream.head)


def _read(page: Page, *, tracer: Tracer, chosen: ChosenTitles) -> tuple[Target, list[int]]:
    numbers = chosen.numbers_for(page)
    return target_of(page, tracer) if numbers else Target(page.source, page.title), numbers


def _as_chosen(chosen: ChosenTitles, pages: list[tuple[Target, list[int]]], headings: bool) -> Iterator[Outcome]:
    for choice in chosen.unused((target.source, numbers) for target, numbers in pages):
        yield Unmended(choice.address or choice.path, f"the input has no such page ({choice.where})")
    for target, numbers in pages:
        for choice in (chosen.choices[number] for number in numbers[:1]):
            is_audited = is_audited_title(choice, target.title)
            must_change = is_audited and choice.old_title is not None
            outcome = edit_for(target, choice.new_title, headings=headings, must_change=must_change)
            if isinstance(outcome, Edit) and not is_audited:
                old, now = (f"“{clipped(title)}”" if title else "none" for title in (choice.old_title, target.title))
                outcome = Unmended(target.source, f"its title changed since the audit, from {old} to {now}")
            yield outcome


def _consistent(edits: list[Edit]) -> tuple[list[Edit], list[Unmended]]:
    """Each place is edited once, and only if a browser will then show the title that was asked for."""
    sharing = defaultdict(list)
    for edit in edits:
        sharing[edit.file, edit.slot.start].append(edit)
    kept, refusals = [], []
    for first, *others in sharing.values():
        if any(other.replacement != first.replacement for other in others):
            reason = f"{files.shown_name(first.file)}:{first.line} also titles a page that was given another title"
            refusals += [Unmended(edit.source, reason) for edit in (first, *others)]
        elif first.slot.kind is SlotKind.ELEMENT and not _reads_back(first):
            refusals.append(Unmended(first.source, "a browser would not read the new title as it was meant"))
        else:
            kept.append(first)
    return kept, refusals


def _reads_back(edit: Edit) -> bool:
    """Whether the edited page has the new title and the same text.

    It may not: new bytes can change the guess at its encoding, and broken markup can hide the element.
    """
    with suppress(FileRefused):
        old, new = (read_page(Document(edit.source, html=html)) for html in files.contents([edit]))
        return (new.title, new.visible_text) == (edit.new_title, old.visible_text)
    return True  # The file changed since it was read, which `write` will report.


def _by_file(edits: Iterable[Edit]) -> Iterator[list[Edit]]:
    ordered = sorted(edits, key=attrgetter("file", "slot.start"))
    return (list(group) for _, group in groupby(ordered, attrgetter("file")))
