"""Audits the titles of any input."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.language.words import fold
from aboutness.parallel import Workers
from aboutness.sources import InputsLike, Progress, map_pages
from aboutness.titles.bench import Bench
from aboutness.titles.profiles.store import Profiles
from aboutness.titles.ranking.method import Method
from aboutness.titles.results import TitleResult
from aboutness.titles.rules import RULES
from aboutness.titles.spool import Spool
from aboutness.titles.survey import sight, survey
from aboutness.titles.threshold import thresholds

PAGES_PER_BATCH = 100


def analyse(
    inputs: InputsLike,
    *,
    threshold: float | None = None,
    ignore: Collection[str] = (),
    draft: str | None = None,
    method: Method | None = None,
    profiles: Profiles | None = None,
    concepts: str | PathLike[str] | None = None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Iterator[TitleResult]:
    """Judge every page's title, in the order of the input.

    A title fails if it scores below `threshold`, which by default follows the site. `ignore` names rules to turn
    off. `draft` is judged in place of the title of the input's one page. `method` scores in place of the learned
    model, and `concepts` names a table of what belongs to what. All pages are read before the first result, since
    each is judged beside the rest of its site.
    """
    if threshold is not None and not 0 <= threshold <= 100:
        raise AboutnessError(f"the threshold is a score from 0 to 100, not {threshold}")
    if unknown := sorted(set(ignore) - set(RULES)):
        raise AboutnessError(f"there is no rule '{unknown[0]}'; the rules are {', '.join(RULES)}")
    table = None
    if concepts is not None:
        from aboutness.titles.ranking.concept_table import ConceptTable

        table = ConceptTable.read(Path(concepts))
    workers = workers or Workers()
    read = partial(sight, draft=draft, concepts=table, with_passage=method is not None)
    with Spool[bytes]() as sealed:
        sightings = map_pages(read, inputs, workers=workers, progress=progress)
        known = survey(sightings, profiles or Profiles.stored(), sealed)
        if draft is not None and len(sealed) > 1:
            raise AboutnessError(f"a draft title is judged against one page, and the input has {len(sealed)}")
        bench = Bench(known, method, threshold, frozenset(ignore))
        scores = {} if method else _scores(workers.map(bench.score, _batches(sealed)))
        yield from _with_suggestions(workers.map(partial(bench.judge, scores), _batches(sealed)))


def _batches(sealed: Spool[bytes]) -> Iterator[list[tuple[int, bytes]]]:
    numbered = enumerate(sealed)
    return iter(lambda: list(islice(numbered, PAGES_PER_BATCH)), [])


def _scores(scored: Iterable[list[tuple[int, str, float]]]) -> dict[int, tuple[float, float]]:
    if not (rows := list(chain.from_iterable(scored))):
        return {}
    numbers, sites, scores = zip(*rows, strict=True)
    return dict(zip(numbers, zip(scores, thresholds(scores, sites), strict=True), strict=True))


def _with_suggestions(judged: Iterable[list[tuple[TitleResult, list[str]]]]) -> Iterator[TitleResult]:
    """No two pages of a site are offered the same title."""
    offered: set[tuple[str, str]] = set()
    for result, options in chain.from_iterable(judged):
        choice = next((title for title in options if (result.site, fold(title)) not in offered), None)
        if choice:
            offered.add((result.site, fold(choice)))
        yield replace(result, suggestion=choice) if choice else result
