"""What a whole audit comes to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aboutness.errors import AboutnessError
from aboutness.page.records import ObstacleKind
from aboutness.tallies import counted, listed
from aboutness.titles.reports.wording import Standing, clipped, standing_of
from aboutness.titles.results import TitleResult
from aboutness.titles.rules.presence import OBSTACLES

MISSES_NAMED = 10

_NEVER_SEEN = (ObstacleKind.UNREADABLE, ObstacleKind.NOT_FETCHED)
_PLACES = {standing: place for place, standing in enumerate(Standing)}


def worst_first(result: TitleResult) -> tuple[int, bool, bool, float]:
    """A sort key: by standing, then pages that were missed, then pages with findings, then by score."""
    return _PLACES[standing_of(result)], not result.missed, not result.findings, result.score or 0.0


@dataclass(slots=True)
class Summary:
    """Counts of pages and findings. Its size does not grow with their number."""

    whole_site: bool = False
    """Set where a lone page means that the rest were never reached, as in a crawl that meets a bot wall."""
    standings: Counter[Standing] = field(default_factory=Counter)
    skips: Counter[str] = field(default_factory=Counter)
    """The pages that were not judged, by what was in the way."""
    findings: Counter[str] = field(default_factory=Counter)
    accepted: Counter[str] = field(default_factory=Counter)
    profiles: Counter[str] = field(default_factory=Counter)
    first_skip: str | None = None
    misses: Counter[str] = field(default_factory=Counter)
    """The pages that went unseen, by what was in the way."""
    first_misses: list[TitleResult] = field(default_factory=list)
    misses_allowed: bool = True
    """Whether the settings allow every one of them."""

    def counting(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Pass results on, counting each."""
        for result in results:
            standing = standing_of(result)
            self.standings[standing] += 1
            for rule, _, message in result.findings:
                if rule not in OBSTACLES:
                    self.findings[rule] += 1
                elif standing == Standing.NOT_JUDGED:
                    self.skips[rule] += 1
                    reason = message.removeprefix(f"{result.source}: ")
                    self.first_skip = self.first_skip or clipped(f"{result.source}: {reason}")
            if result.missed:
                self.misses[result.findings[0].rule] += 1
                self.misses_allowed &= result.miss_allowed
                if len(self.first_misses) < MISSES_NAMED:
                    self.first_misses.append(result)
            for finding, _ in result.accepted:
                self.accepted[finding.rule] += 1
            if result.profile:
                self.profiles[result.profile] += 1
            yield result

    @property
    def pages(self) -> int:
        return self.standings.total()

    @property
    def failed(self) -> int:
        return self.standings[Standing.FAILED]

    @property
    def fruitless(self) -> bool:
        """No page was judged. Of a lone page that could be read, though, "this is a fragment" is a full answer."""
        if self.standings[Standing.NOT_JUDGED] < self.pages:
            return False
        return self.whole_site or self.pages != 1 or any(kind in self.skips for kind in _NEVER_SEEN)

    @property
    def incomplete(self) -> bool:
        """Pages were missed and the settings do not allow it, or no page was judged."""
        return not self.misses_allowed or self.fruitless

    @property
    def exit_status(self) -> int:
        """The command's: 1 if a page failed, or else 2 if the audit is incomplete, or else 0."""
        return 1 if self.failed else 2 if self.incomplete else 0

    @property
    def shortfall(self) -> str | None:
        """What was missed, in words."""
        if not self.misses:
            return "Incomplete: no page could be judged" if self.fruitless else None
        label = "Incomplete, as allowed" if self.misses_allowed and not self.fruitless else "Incomplete"
        return f"{label}: {counted(self.misses.total(), 'page')} or more missed ({listed(self.misses)})"

    def check_complete(self) -> None:
        """Raise `AboutnessError` where the command exits with status 2."""
        self.check_fruitful()
        if self.exit_status == 2:
            first = self.first_misses[0]
            reason = first.findings[0].message.removeprefix(f"{first.source}: ")
            raise AboutnessError(
                "the audit is incomplete, which --allow-incomplete accepts; "
                f"the first page missed was {clipped(f'{first.source}: {reason}')}"
            )

    def check_fruitful(self) -> None:
        if self.fruitless:
            raise AboutnessError(f"no page could be judged ({listed(self.skips)}); the first was {self.first_skip}")

    def lines(self) -> Iterator[str]:
        """The counts in words, with the totals last."""
        for label, counts in ("Findings", self.findings), ("Accepted", self.accepted), ("Not judged", self.skips):
            if counts:
                yield f"{label}: {listed(counts)}"
        if self.shortfall:
            yield self.shortfall
        shown = (standing for standing in Standing if self.standings[standing] or standing == Standing.FAILED)
        yield f"{counted(self.pages, 'page')}: " + ", ".join(f"{self.standings[each]:,} {each}" for each in shown)
