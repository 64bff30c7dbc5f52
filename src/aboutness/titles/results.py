"""What an audit says of each page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from aboutness.messages import catalogue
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


class Conformity(StrEnum):
    """RGAA's marks for a criterion on one page."""

    CONFORMS = "C"
    FAILS = "NC"
    INAPPLICABLE = "NA"
    UNDECIDED = "undecided"


class Indexability(StrEnum):
    """What a page's own markup asks of search engines."""

    INDEXABLE = "indexable"
    NOINDEX = "noindex"
    CANONICALISED = "canonicalised"
    """It names another page as the one to list."""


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
CRITERIA = ("8.5", "8.6")

_VERDICTS = {
    Severity.ERROR: Verdict.FAILED,
    Severity.SKIP: Verdict.INAPPLICABLE,
    Severity.REVIEW: Verdict.CANT_TELL,
}
_CONFORMITIES = {
    Verdict.PASSED: Conformity.CONFORMS,
    Verdict.FAILED: Conformity.FAILS,
    Verdict.INAPPLICABLE: Conformity.INAPPLICABLE,
    Verdict.CANT_TELL: Conformity.UNDECIDED,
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
    is_dead_link: bool = False
    """There is no such page, so RGAA does not apply."""
    origin: Origin | None = None
    heading: str | None = None
    first_sentence: str | None = None
    description: str | None = None
    """From its `meta` element."""
    role: str | None = None
    canonical: str | None = None
    indexability: Indexability | None = None
    inbound_links: int | None = None
    """From the site's other pages, if links were counted."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The other cells of its row in a table of addresses. All the results of an audit have the same names here."""
    checksum: int = 0
    """Copies of a page have the same, unless it is 0."""
    layout: int = 0
    """Pages that one template left without exactly one title have the same, unless it is 0."""

    @property
    def verdict(self) -> Verdict:
        """The gravest finding decides."""
        if not self.findings:
            return Verdict.PASSED
        severities = {finding.severity for finding in self.findings}
        return next((verdict for key, verdict in _VERDICTS.items() if key in severities), Verdict.PASSED)

    @property
    def rgaa(self) -> dict[str, Conformity]:
        """For criteria 8.5 (there is a title) and 8.6 (it is relevant). To RGAA, a blank title is there."""
        if self.is_dead_link:
            return dict.fromkeys(CRITERIA, Conformity.INAPPLICABLE)
        present, relevant = (_CONFORMITIES[self.outcomes[rule]] for rule in (HAS_TITLE, DESCRIPTIVE_TITLE))
        if present is Conformity.FAILS and self.title is not None:
            present, relevant = Conformity.CONFORMS, Conformity.FAILS
        return dict(zip(CRITERIA, (present, relevant), strict=True))

    def translated(self, language: str) -> "TitleResult":
        """With its findings' messages in that language."""
        words = catalogue(language)
        said = (finding.message for finding in self.findings)
        if not self.accepted and all(words.translate(text) is text for text in said):
            return self
        findings = tuple(one._replace(message=words.translate(one.message)) for one in self.findings)
        accepted = tuple(
            Accepted(one._replace(message=words.translate(one.message)), words.translate(reason))
            for one, reason in self.accepted
        )
        return replace(self, findings=findings, accepted=accepted)


def file_path(result: TitleResult) -> str:
    """The same for a page whether it was read from the site's folder or fetched from its server."""
    return as_file_path(result.path)


def as_file_path(path: str) -> str:
    # A mirror's file names hold queries, and so do baselines that were written before addresses were cleaned.
    path = composed(without_secrets(path)).lstrip("/")
    return f"{path}index.html" if not path or path.endswith("/") else path
