"""Keeps filters and sort orders, which give one page countless addresses, from using up a crawl."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterator
from typing import Generic, TypeVar

from aboutness.sources.web.addresses import query_names, without_parameters

# Parameters count as redundant after `SAMPLES` variants in a row with the same parameters on one path led to no new
# page. So they do after `WIDE_SAMPLES` with any parameters on one path, or with the same ones on any path.
SAMPLES = 5
WIDE_SAMPLES = 20

Item = TypeVar("Item")
Names = frozenset[str]


class Variants(Generic[Item]):
    """Holds addresses back until all else is fetched, and then lets a few go at a time, to learn from each round.

    A variant is a page whose canonical address lacks some of its parameters. Addresses here are page keys.
    """

    def __init__(self) -> None:
        self.passed_over = 0
        self._held: dict[tuple[str, Names], deque[tuple[str, Item]]] = {}
        self._headlines: dict[str, Names] = {}
        self._real: set[Names] = set()
        """The parameters of pages that were no variants."""
        self._useful: defaultdict[str, set[str]] = defaultdict(set)
        """By path, and under "" for all paths, the parameters that have led to a page."""
        self._fruitless: defaultdict[str, Counter[Names]] = defaultdict(Counter)
        """By path in the same way, how many variants in a row have led to no new page."""

    def hold(self, key: str, item: Item) -> None:
        self._held.setdefault((path_of(key), query_names(key)), deque()).append((key, item))

    def redundant_names(self, key: str, canonical: str | None, headline: Names) -> Names:
        """The parameters that the canonical address lacks.

        None count if the headlines differ, since some sites give different pages one canonical address.
        """
        redundant = query_names(key) - query_names(canonical or key)
        usual = self._headlines.setdefault(canonical if canonical and redundant else key, headline)
        return redundant if 2 * len(usual & headline) >= len(usual) else frozenset()

    def is_trusted(self, key: str) -> bool:
        names = query_names(key)
        return not names or (
            names in self._real and not any(redundant <= names for redundant in self._fruitless[path_of(key)])
        )

    def record(self, key: str, redundant: Names, *, led_on: bool) -> None:
        if not (names := query_names(key)):
            return
        if not redundant:
            self._real.add(names)
            del self._fruitless[path_of(key)][names]
        for place in (path_of(key), ""):
            self._useful[place] |= names if led_on else names - redundant
            if redundant:
                self._fruitless[place][redundant] = 0 if led_on else self._fruitless[place][redundant] + 1

    def release(self, known: Container[str]) -> Iterator[Item]:
        """The next few held addresses to fetch. It is empty only when nothing is held."""
        room = WIDE_SAMPLES
        for group in list(self._held):
            held, tried = self._held.pop(group), 0
            is_trusted, redundant = self.is_trusted(held[0][0]), self._proven_redundant(*group)
            while held and (is_trusted or tried < SAMPLES):
                key, item = held.popleft()
                if redundant and without_parameters(key, redundant.__contains__) in known:
                    self.passed_over += 1
                else:
                    tried += not is_trusted
                    yield item
            if held:
                self._held[group] = held
            if (room := room - tried) <= 0:
                return

    def _proven_redundant(self, path: str, names: Names) -> set[str]:
        here = self._fruitless[path]
        proven = [redundant for redundant, count in here.items() if count >= SAMPLES and redundant <= names]
        if here.total() >= WIDE_SAMPLES:
            proven.append(names - self._useful[path])
        if self._fruitless[""][names] >= WIDE_SAMPLES:
            proven.append(names - self._useful[""])
        return set().union(*proven)


def path_of(key: str) -> str:
    return key.partition("?")[0]
