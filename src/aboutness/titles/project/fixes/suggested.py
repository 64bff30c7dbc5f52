"""Turns an audit's suggestions into edits, so that a second run of `fix` has nothing left to change."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from aboutness.titles.project.fixes.edits import Edit, Outcome, Remark, Unmended, edit_for
from aboutness.titles.project.fixes.targets import Target
from aboutness.titles.results import TitleResult, Verdict

# Most real sites settle in two or three.
MOST_AUDITS = 12

Audit = Callable[[dict[str, str]], Iterable[TitleResult]]
"""Audits the site as it would be with these titles."""


def as_suggested(pages: Iterable[Target], audit: Audit, headings: bool) -> list[Outcome]:
    """Audits the site again with the new titles until they stop changing.

    One audit is not enough, since a new title can bring a warning, or free the old title for another page.
    """
    targets = {page.source: page for page in pages}
    edits: dict[str, Edit] = {}
    tried: dict[str, set[str]] = defaultdict(set)
    unsettled: dict[str, Outcome] = {}
    others: list[Outcome] = []
    for _ in range(MOST_AUDITS):
        results = list(filter(_needs_title, audit({source: edit.new_title for source, edit in edits.items()})))
        before, others = dict(edits), []
        for result in results:
            if (source := result.source) in unsettled or source not in targets:
                continue
            outcome = _outcome(targets[source], result, headings)
            if isinstance(outcome, Edit) and outcome.new_title not in tried[source]:
                edits[source] = outcome
                tried[source].add(outcome.new_title)
            elif source not in edits:
                others.append(outcome)
            elif outcome is None or (isinstance(outcome, Edit) and outcome != edits[source]):
                del edits[source]
                unsettled[source] = Unmended(source, "each title that was found for it has a fault of its own")
        if edits == before:
            break
    return [*edits.values(), *others, *unsettled.values()]


def _needs_title(result: TitleResult) -> bool:
    """A page that passes gets its suggestion only if nothing is waived, since it may be for the waived finding."""
    return result.verdict is Verdict.FAILED or bool(result.suggestion and result.findings and not result.accepted)


def _outcome(target: Target, result: TitleResult, headings: bool) -> Outcome:
    """Only a failing title that stays is a refusal, so that a site which passes its audit passes `fix` too."""
    if not result.suggestion:
        return Unmended(target.source, "it fails, and no better title was found; --titles takes one")
    outcome = edit_for(target, result.suggestion, headings=headings, must_change=True)
    return Remark(*outcome) if isinstance(outcome, Unmended) and result.verdict is not Verdict.FAILED else outcome
