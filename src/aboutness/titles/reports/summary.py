"""What a whole audit comes to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aboutness.errors import AboutnessError
from aboutness.messages import ENGLISH, catalogue, joined, message
from aboutness.page.records import ObstacleKind
from aboutness.tallies import listed
from aboutness.titles.reports.wording import Standing, clipped, standing_of, without_place
from aboutness.titles.results import CRITERIA, Conformity, TitleResult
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
    """The input is a whole site, so one page that cannot be judged, such as a bot wall, is not a full answer."""
    standings: Counter[Standing] = field(default_factory=Counter)
    skips: Counter[str] = field(default_factory=Counter)
    """The pages that were not judged, by reason."""
    findings: Counter[str] = field(default_factory=Counter)
    accepted: Counter[str] = field(default_factory=Counter)
    profiles: Counter[str] = field(default_factory=Counter)
    marks: Counter[tuple[str, Conformity]] = field(default_factory=Counter)
    """By RGAA criterion."""
    first_skip: str | None = None
    misses: Counter[str] = field(default_factory=Counter)
    """The pages that went unseen, by reason."""
    first_misses: list[TitleResult] = field(default_factory=list)
    misses_allowed: bool = True
    """Whether the settings allow every one of them."""

    def counting(self, results: Iterable[TitleResult]) -> Iterator[TitleResult]:
        """Pass results on, counting each."""
        for result in results:
            standing = standing_of(result)
            self.standings[standing] += 1
            for mark in result.rgaa.items():
                self.marks[mark] += 1
            for rule, _, said in result.findings:
                if rule not in OBSTACLES:
                    self.findings[rule] += 1
                elif standing == Standing.NOT_JUDGED:
                    self.skips[rule] += 1
                    self.first_skip = self.first_skip or clipped(f"{result.source}: {without_place(said)}")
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
        """Whether no page was judged. It is False for one named page that was read and is, say, a fragment."""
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
            return message("report.fruitless") if self.fruitless else None
        key = "report.incomplete-allowed" if self.misses_allowed and not self.fruitless else "report.incomplete"
        return message(key, pages=self.misses.total(), counts=by_name(self.misses))

    def check_complete(self) -> None:
        """Raise `AboutnessError` where the command exits with status 2."""
        self.check_fruitful()
        if self.exit_status == 2:
            first = self.first_misses[0]
            reason = without_place(first.findings[0].message)
            raise AboutnessError(
                "the audit is incomplete, which --allow-incomplete accepts; "
                f"the first page missed was {clipped(f'{first.source}: {reason}')}"
            )

    def check_fruitful(self) -> None:
        if self.fruitless:
            raise AboutnessError(f"no page could be judged ({listed(self.skips)}); the first was {self.first_skip}")

    def lines(self, language: str = ENGLISH) -> Iterator[str]:
        """The counts in words, with the totals last."""
        words = catalogue(language)
        for key, counts in ("findings", self.findings), ("accepted", self.accepted), ("not-judged", self.skips):
            if counts:
                yield words.say(f"report.{key}", counts=by_name(counts))
        if self.shortfall:
            yield words.translate(self.shortfall)
        shown = (standing for standing in Standing if self.standings[standing] or standing == Standing.FAILED)
        totals = (message(f"standing.{each.key}.count", count=self.standings[each]) for each in shown)
        yield words.say("report.totals", pages=self.pages, counts=joined(totals))

    def conformity_lines(self, language: str = ENGLISH) -> Iterator[str]:
        """How many pages have each mark, for each RGAA criterion."""
        for criterion in CRITERIA if self.pages else ():
            counts = [
                message("report.undecided", count=count)
                if mark is Conformity.UNDECIDED
                else message("report.counted", count=count, name=mark)
                for mark in Conformity
                if (count := self.marks[criterion, mark])
            ]
            yield catalogue(language).say("report.conformity", criterion=criterion, counts=joined(counts))


def by_name(counts: Counter[str]) -> str:
    return joined(message("report.counted", count=count, name=name) for name, count in counts.most_common())
