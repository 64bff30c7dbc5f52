"""Findings as a code host shows them: each on a line of a file."""

import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aboutness.messages import Catalogue
from aboutness.titles.origins.repository import repository_root
from aboutness.titles.reports.sections import is_file
from aboutness.titles.reports.wording import clipped
from aboutness.titles.results import Finding, Origin, Severity, TitleResult, file_path
from aboutness.urls import host_of

GRAVEST_FIRST = (Severity.ERROR, Severity.WARNING, Severity.REVIEW)


class Alert(NamedTuple):
    result: TitleResult
    finding: Finding
    root: Path
    """The root of the repository that the command runs in, or else the working folder."""

    @property
    def gravity(self) -> int:
        return GRAVEST_FIRST.index(self.finding.severity)

    @property
    def page(self) -> str:
        """The page as a relative path, even on the web: GitHub rejects a SARIF file with an `https:` location."""
        result = self.result
        path = posixpath.normpath(f"/{file_path(result)}").lstrip("/") or "index.html"
        if host := host_of(result.source):
            return f"{host}/{path}"
        # GitHub does not follow symbolic links.
        if is_file(result) and (file := Path(result.source).resolve()).is_relative_to(self.root):
            return file.relative_to(self.root).as_posix()
        return path

    @property
    def place(self) -> Origin:
        return self.result.origin or Origin(self.page, self.result.line or 1)

    def message(self, words: Catalogue) -> str:
        result, sentences = self.result, [clipped(self.finding.message).removesuffix(".") + "."]
        if result.suggestion:
            sentences.append(
                words.say("report.suggestion", text=words.say("list.quoted", text=result.suggestion)) + "."
            )
        if host_of(result.source):
            sentences.append(words.say("report.page", text=clipped(result.source)))
        elif result.origin and result.origin.file != self.page:
            sentences.append(words.say("report.page", text=clipped(result.path)))
        return " ".join(sentences)


def alerts_of(results: Iterable[TitleResult]) -> Iterator[Alert]:
    here = Path.cwd().resolve()
    root = repository_root(here) or here
    for result in results:
        yield from (Alert(result, finding, root) for finding in result.findings if finding.severity in GRAVEST_FIRST)
