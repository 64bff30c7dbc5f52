"""What a whole audit comes to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aboutness.page.records import ObstacleKind
from aboutness.titles.results import Finding, TitleResult, Verdict

OBSTACLES = frozenset(ObstacleKind)
_NEVER_SEEN = (ObstacleKind.UNREADABLE, ObstacleKind.NOT_FETCHED)
_WORST_FIRST = {Verdict.FAILED: 0, Verdict.CANT_TELL: 1, Verdict.PASSED: 2, Verdict.INAPPLICABLE: 3}


def obstacle_of(result: TitleResult) -> Finding | None:
    """What kept a page from being judged. A page that fails, such as a script shell with no title, was judged."""
    obstacle = next((finding for finding in result.findings if finding.rule in OBSTACLES), None)
    return obstacle if obstacle and result.verdict != Verdict.FAILED else None


def worst_first(result: TitleResult) -> tuple[int, bool, bool, float]:
    """A sort key: failures, doubts, pages that could not be judged, warnings, the rest; low scores first in each."""
    return _WORST_FIRST[result.verdict], obstacle_of(result) is not None, not result.findings, result.score or 0.0


@dataclass(slots=True)
class Summary:
    """Counts of pages. Its size does not grow with their number."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    """Of the pages that were judged."""
    skips: Counter[str] = field(default_factory=Counter)
    """The other pages, by what was in the way."""
    rules: Counter[str] = field(default_factory=Counter)
    profiles: Counter[str] = field(default_factory=Counter)

    def add(self, result: TitleResult) -> None:
        if obstacle := obstacle_of(result):
            self.skips[obstacle.rule] += 1
        else:
            self.verdicts[result.verdict] += 1
        self.rules.update(finding.rule for finding in result.findings if finding.rule not in OBSTACLES)
        if result.profile:
            self.profiles[result.profile] += 1

    def counting(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Pass results on, counting each."""
        for result in results:
            self.add(result)
            yield result

    @property
    def pages(self) -> int:
        return self.verdicts.total() + self.skips.total()

    @property
    def failed(self) -> int:
        return self.verdicts[Verdict.FAILED]

    @property
    def fruitless(self) -> bool:
        """Nothing was judged. For one page that we saw, though, "this is a fragment" is a full answer."""
        return not self.verdicts and (self.pages != 1 or any(kind in self.skips for kind in _NEVER_SEEN))

    def lines(self) -> Iterator[str]:
        """The counts in words, with the totals last."""
        if self.rules:
            yield f"Findings: {_listed(self.rules)}"
        if self.skips:
            yield f"Not judged: {_listed(self.skips)}"
        totals = [f"{self.failed:,} failed", f"{self.verdicts[Verdict.CANT_TELL]:,} to review"]
        totals.append(f"{self.verdicts[Verdict.PASSED]:,} passed")
        if self.skips:
            totals.append(f"{self.skips.total():,} not judged")
        yield f"{counted(self.pages, 'page')}: {', '.join(totals)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
