"""What an audit says of each page."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from aboutness.sources.paths import composed
from aboutness.urls import without_secrets


class Verdict(StrEnum):
    """W3C's words for the outcome of a test."""

    PASSED = "passed"
    FAILED = "failed"
    CANT_TELL = "cantTell"
    INAPPLICABLE = "inapplicable"


class Severity(StrEnum):
    ERROR = "error"
    """The page fails."""
    REVIEW = "review"
    """A person has to look."""
    SKIP = "skip"
    """This is not a page that needs a title."""
    WARNING = "warning"
    """Worth mending, though the page passes."""

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS.get(self, Verdict.PASSED)


class Support(StrEnum):
    """What the page says of one word of its title."""

    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    TEMPLATE = "template"


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str


class Accepted(NamedTuple):
    """A finding that a waiver or the baseline has set aside."""

    finding: Finding
    reason: str


class Mark(NamedTuple):
    """A stretch of the title, in code points. Words such as "the" are not marked."""

    start: int
    end: int
    support: Support


class Origin(NamedTuple):
    """Where a title was written."""

    file: str
    """From the repository's root."""
    line: int


HAS_TITLE = "2779a5"
DESCRIPTIVE_TITLE = "c4a8a4"

_VERDICTS = {
    Severity.ERROR: Verdict.FAILED,
    Severity.SKIP: Verdict.INAPPLICABLE,
    Severity.REVIEW: Verdict.CANT_TELL,
}


@dataclass(frozen=True, slots=True)
class TitleResult:
    source: str
    title: str | None
    score: float | None
    """From 0 to 100, or None where title and text could not be compared."""
    outcomes: dict[str, Verdict]
    """For the two W3C ACT rules, each on its own."""
    findings: tuple[Finding, ...]
    suggestion: str | None
    language: str | None
    path: str
    """Where the page is in its site, the same on any machine: under the named folder, or the URL's path."""
    site: str
    """The host, or "" where a file does not name one."""
    line: int | None
    """Of the title element."""
    marks: tuple[Mark, ...]
    key_terms: tuple[str, ...]
    duplicate_group: int | None
    """Pages that wrongly share a title have the same number."""
    profile: str | None
    accepted: tuple[Accepted, ...] = ()
    missed: bool = False
    """This page, or those that it leads to, went unseen, so the audit is incomplete. The first finding says why."""
    miss_allowed: bool = False
    """The settings allow an incomplete audit."""
    origin: Origin | None = None

    @property
    def verdict(self) -> Verdict:
        """The gravest finding decides."""
        severities = {finding.severity for finding in self.findings}
        return next((verdict for key, verdict in _VERDICTS.items() if key in severities), Verdict.PASSED)


def file_path(result: TitleResult) -> str:
    """The same for a page whether it was read from the site's folder or fetched from its server."""
    return as_file_path(result.path)


def as_file_path(path: str) -> str:
    # A mirror's file names hold queries, and so do baselines that were written before addresses were cleaned.
    path = composed(without_secrets(path)).lstrip("/")
    return f"{path}index.html" if not path or path.endswith("/") else path
