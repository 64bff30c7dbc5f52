"""The faults that a project already has, so that only new ones fail its build."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from aboutness.errors import AboutnessError
from aboutness.messages import message
from aboutness.storage import StoredFormat, replacing
from aboutness.titles.reports.wording import Standing, standing_of
from aboutness.titles.results import Accepted, Finding, Severity, TitleResult, as_file_path, file_path
from aboutness.titles.rules import FAULTS, form, meaning, placeholders, presence, uniqueness
from aboutness.titles.rules.presence import OBSTACLES
from aboutness.urls import text_without_secrets

FORMAT = StoredFormat("aboutness-baseline", 1)

_ERRORS = frozenset(rule.name for rule in FAULTS if rule.severity is Severity.ERROR)
_FAULTS = frozenset(rule.name for rule in FAULTS)
# For a rule, the rules in a baseline that also accept it. Only a title's first fault is reported, and an edit to
# the text or to another page can change which that is, though the title is the same.
_COVERED_BY = {name: _ERRORS if name in _ERRORS else _FAULTS for name in _FAULTS} | {
    meaning.copied_title.name: _ERRORS | {uniqueness.duplicate_title.name}
}
# These depend on the page alone. Any other finding may be absent only because a run lacks the site's other pages.
_SHOWN_BY_ONE_PAGE = frozenset(
    rule.name
    for rule in (
        presence.missing_title,
        presence.empty_title,
        presence.several_titles,
        placeholders.generic_title,
        form.garbled_title,
        form.long_title,
    )
)

TitledPath = tuple[str, str | None]


class Known(NamedTuple):
    """The title is part of the key, so that one bad title in place of another is a new fault."""

    path: str
    rule: str
    title: str | None


@dataclass(frozen=True, slots=True)
class Baseline:
    known: frozenset[Known] = frozenset()
    root: Path | None = None
    """The folder that the paths start from, so that a page is known when it is audited alone."""
    pages: frozenset[TitledPath] = frozenset()
    """Every page that was judged, with its title. Release 0.1 listed none."""

    @classmethod
    def of(cls, results: Iterable[TitleResult]) -> Self:
        """A baseline of all the findings on these titles. It never holds that a page could not be judged."""
        known, pages = set[Known](), set[TitledPath]()
        for result in results:
            path, title = file_path(result), result.title
            known.update(Known(path, rule, title) for rule, _, _ in result.findings if rule not in OBSTACLES)
            if standing_of(result) != Standing.NOT_JUDGED:
                pages.add((path, title))
        return cls(frozenset(known), pages=frozenset(pages))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            stored = json.loads(Path(path).read_bytes())
            FORMAT.check(path, stored["format"], stored["version"])
            known = frozenset(Known(**entry) for entry in stored["findings"])
            pages = frozenset((page["path"], page["title"]) for page in stored.get("pages", ()))
            texts = chain((entry.rule for entry in known), (entry[0] for entry in chain(known, pages)))
            if not all(isinstance(text, str) for text in texts):
                raise ValueError
            known = frozenset(map(_cleaned, known))
            root = Path(path).parent.joinpath(stored["root"]).resolve() if "root" in stored else None
            return cls(known, root, pages)
        except FileNotFoundError:
            raise AboutnessError(f"{path}: there is no such baseline; make it with --write-baseline {path}") from None
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise AboutnessError(
                f"{path}{line}: not a baseline, or a damaged one; name another file, or delete it and write it again"
            ) from error

    @classmethod
    def load_if_any(cls, path: str | os.PathLike[str]) -> Self:
        """As `load`, but a missing or empty file gives an empty baseline."""
        return cls.load(path) if Path(path).is_file() and Path(path).stat().st_size else cls()

    @property
    def paths(self) -> set[str]:
        return {entry.path for entry in self.known} | {path for path, _ in self.pages}

    def merged(self, new: "Baseline", kept: set[str], *, is_part: bool) -> "Baseline":
        """`new`, with this baseline's entries for the `kept` paths.

        If `new` is of only part of the site, an unchanged title also keeps the findings that depend on other pages.
        """

        def stays(entry: Known) -> bool:
            is_unchanged = (entry.path, entry.title) in new.pages
            return entry.path in kept or (is_part and is_unchanged and entry.rule not in _SHOWN_BY_ONE_PAGE)

        pages = new.pages | {page for page in self.pages if page[0] in kept}
        return Baseline(new.known.union(filter(stays, self.known)), new.root, pages)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Sorted, an entry to a line, so that changes are easy to review."""
        known = sorted(self.known, key=lambda entry: (entry.path, entry.rule, repr(entry.title)))
        findings = _lines(entry._asdict() for entry in known)
        titled = sorted(self.pages, key=lambda page: (page[0], repr(page[1])))
        pages = _lines({"path": page, "title": title} for page, title in titled)
        head: dict[str, object] = {"format": FORMAT.name, "version": FORMAT.version}
        folder = Path(path).parent.resolve()
        # A folder elsewhere on the machine would not be there in another checkout.
        if self.root and self.root.parts[:2] == folder.parts[:2]:
            head["root"] = os.path.relpath(self.root, folder).replace(os.sep, "/")
        text = f'{json.dumps(head).removesuffix("}")}, "findings": [{findings}\n], "pages": [{pages}\n]}}\n'
        with replacing(Path(path)) as file:
            file.write(text.encode(errors="backslashreplace"))

    def apply(self, results: Iterable[TitleResult], *, picked: bool = False) -> Iterator[TitleResult]:
        """Move known findings to `accepted`.

        In an audit of part of a site, every finding on an unchanged title is accepted, since a page may be judged
        otherwise without its neighbours. An audit is of a part if it has at most half of the baseline's pages,
        or if the user `picked` pages and it has fewer than all.
        """
        if not (size := len(self.paths)):
            yield from results
            return
        rules: dict[TitledPath, set[str]] = {}
        for path, rule, title in self.known:
            rules.setdefault((path, title), set()).add(rule)
        results, enough = iter(results), size if picked else size // 2 + 1
        first = list(islice(results, enough))
        is_part, reason = len(first) < enough, message("report.in-baseline")

        def reason_for(result: TitleResult, finding: Finding) -> str | None:
            page = (file_path(result), result.title)
            if page not in self.pages:
                # A baseline of release 0.1 lists no pages and knew fewer rules, so any entry covers all of them.
                return reason if page in rules else None
            covering = _COVERED_BY.get(finding.rule, {finding.rule})
            return reason if is_part or not covering.isdisjoint(rules.get(page, ())) else None

        yield from accepting(chain(first, results), reason_for)


def _lines(entries: Iterable[object]) -> str:
    return ",".join(f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)


def _cleaned(entry: Known) -> Known:
    """The entry without the passwords and tokens that release 0.1 left in addresses."""
    path = as_file_path(entry.path)
    if path == entry.path:
        return entry
    return entry._replace(path=path, title=entry.title and text_without_secrets(entry.title))


def accepting(
    results: Iterable[TitleResult], reason_for: Callable[[TitleResult, Finding], str | None]
) -> Iterator[TitleResult]:
    """Move each finding that gets a reason to `accepted`, but never one that says why a page was not judged."""
    for result in results:
        reasons = {
            finding: reason
            for finding in result.findings
            if finding.rule not in OBSTACLES and (reason := reason_for(result, finding))
        }
        if reasons:
            left = tuple(finding for finding in result.findings if finding not in reasons)
            result = replace(result, findings=left, accepted=(*result.accepted, *map(Accepted._make, reasons.items())))
        yield result
