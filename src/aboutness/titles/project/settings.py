"""What a project asks of its audits."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.sources.paths import file_paths, matcher
from aboutness.titles.project.baseline import accepting
from aboutness.titles.results import Finding, Severity, TitleResult, file_path
from aboutness.titles.rules import RULES
from aboutness.titles.rules.presence import OBSTACLES

OFF = "off"
LEVELS = (OFF, Severity.WARNING.value, Severity.ERROR.value)


@dataclass(frozen=True, slots=True, kw_only=True)
class Waiver:
    """Accepts findings on the pages that `path` matches: those of one rule, or of all."""

    path: str
    reason: str
    rule: str | None = None

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise AboutnessError(f"the waiver for {self.path!r} needs a reason")
        if self.rule is not None:
            _check_rule(self.rule)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    threshold: float | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    """For a rule's name: "off", "warning" or "error"."""
    exclude: tuple[str, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    root: Path | None = None
    """The site's top folder, from which a page has its path even when it is audited alone."""
    baseline: Path | None = None
    profile: Path | str | None = None
    """A file, or the name of a stored profile."""
    allow_incomplete: bool = False
    """Pages that were missed are reported, and do not keep the audit from passing."""
    file: Path | None = None
    """Where these settings were read from."""

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 100:
            raise AboutnessError(f"the threshold is a score from 0 to 100, not {self.threshold}")
        for rule, level in self.rules.items():
            _check_rule(rule)
            check_choice(level, LEVELS, f"level for {rule}")

    @property
    def ignored(self) -> frozenset[str]:
        return frozenset(rule for rule, level in self.rules.items() if level == OFF)

    def apply(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Give findings the levels that were asked for, and move waived ones to `accepted`."""
        covers = [(waiver, matcher([waiver.path])) for waiver in self.waivers]

        def reason_for(result: TitleResult, finding: Finding) -> str | None:
            paths = {*file_paths(result.path, result.source), file_path(result)}
            fitting = (each for each, match in covers if each.rule in (None, finding.rule) and any(map(match, paths)))
            return next((waiver.reason for waiver in fitting), None)

        results = map(self._graded, results) if self.rules else results
        if self.allow_incomplete:
            results = (replace(result, miss_allowed=True) if result.missed else result for result in results)
        return accepting(results, reason_for) if covers else iter(results)

    def _graded(self, result: TitleResult) -> TitleResult:
        if not any(finding.rule in self.rules for finding in result.findings):
            return result
        levels = ((finding, self.rules.get(finding.rule, finding.severity)) for finding in result.findings)
        findings = (finding._replace(severity=Severity(level)) for finding, level in levels if level != OFF)
        return replace(result, findings=tuple(findings))


def check_choice(name: str, choices: Collection[str], kind: str) -> None:
    if name not in choices:
        close = get_close_matches(name[:100].lower(), choices, n=1, cutoff=0.75)
        cure = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(choices)}"
        raise AboutnessError(f"{name!r} is no {kind}; {cure}")


def _check_rule(name: str) -> None:
    if name in OBSTACLES:
        raise AboutnessError(f"{name!r} is no fault of a title, but says why a page was not judged; exclude the page")
    check_choice(name, [rule for rule in RULES if rule not in OBSTACLES], "rule")
