"""Trains the scorer's two stages and the suggester, and keeps a copy of each that has not seen one fold's sites."""

from collections import Counter
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from aboutness.parallel import Workers
from aboutness.titles.scorer import model
from aboutness.titles.suggestions import ranker
from training.titles import planted, real_sites, short_pages, site_examples, suggester, trees
from training.titles.examples import Example
from training.titles.page_sets import EXTRA_SETS, FOLDS, HELD_OUT, SHORT_PAGES

# For each source of labels, what its fair titles weigh together, and its wrong ones.
SHARES = {
    "labelled": (8, 1.5),
    "before": (1, 4),
    "after": (4, 0),
    "real site": (30, 14),
    "intact": (18, 9),
    "headless": (22, 10),
    "reheaded": (6, 3),
    "abridged": (2, 1.2),
    "written": (16, 80),
    "written site": (7, 5),
}
# Within their source, these count for more: home pages are few, and most real faults are shared titles.
FAIR_HOME_WEIGHT, SHARED_FAULT_WEIGHT, OTHER_SUBJECT_WEIGHT = 2, 2.5, 6
TOTAL_WEIGHT = 115_000
# The first stage runs on every page, so it is kept small.
FIRST_STAGE_TREES, FIRST_STAGE_SETTINGS = 150, {"learning_rate": 0.12, "feature_fraction": 0.5}
QUICK = "quick."


class Table(NamedTuple):
    """Examples with their features as rows, which take a twentieth of the memory."""

    names: list[str]
    rows: np.ndarray
    examples: list[Example]

    @classmethod
    def of(cls, examples: list[Example]) -> "Table":
        names = sorted({name for example in examples for name in example.features})
        rows = model.table([example.features for example in examples], names).astype(np.float32)
        return cls(names, rows, [example._replace(features={}) for example in examples])

    def column(self, name: str) -> np.ndarray:
        return self.rows[:, self.names.index(name)]

    def where(self, chosen: np.ndarray) -> "Table":
        return Table(self.names, self.rows[chosen], list(compress(self.examples, chosen)))

    @property
    def fair(self) -> np.ndarray:
        return np.array([example.fair for example in self.examples])

    @classmethod
    def joined(cls, tables: list["Table"]) -> "Table":
        tables = [table for table in tables if table.examples]
        names = sorted({name for table in tables for name in table.names})
        rows = [np.full((len(table.rows), len(names)), model.ABSENT, np.float32) for table in tables]
        for wide, table in zip(rows, tables, strict=True):
            wide[:, list(map(names.index, table.names))] = table.rows
        return cls(names, np.concatenate(rows), [example for table in tables for example in table.examples])


def gather(source: str | real_sites.RealSite) -> tuple[Table, list[suggester.Choice]]:
    if isinstance(source, str):
        return Table.of(list(short_pages.examples()) if source == SHORT_PAGES else planted.examples(source)), []
    examples, choices = site_examples.examples(source)
    return Table.of(examples), choices


def weights(table: Table) -> np.ndarray:
    """The pages of one site are much alike, so a site weighs as the square root of their number."""
    sizes, fair = Counter((one.source, one.fair, one.site) for one in table.examples), table.fair
    found = np.array([sizes[one.source, one.fair, one.site] ** -0.5 for one in table.examples])
    found[fair & (table.column("page.front") > 0)] *= FAIR_HOME_WEIGHT
    found[~fair & (table.column(model.SHARED) > 0)] *= SHARED_FAULT_WEIGHT
    found[[(one.source, one.kind) == ("written", "subject") for one in table.examples]] *= OTHER_SUBJECT_WEIGHT
    sources = np.array([one.source for one in table.examples])
    for source, shares in SHARES.items():
        for is_fair, share in zip((True, False), shares, strict=True):
            chosen = (sources == source) & (fair == is_fair)
            found[chosen] *= share / (found[chosen].sum() or 1)
    return found * TOTAL_WEIGHT / found.sum()


def fit(table: Table, stage: str) -> dict[str, np.ndarray]:
    """Each stage sees only its own features, and the first only the pages that have any."""
    is_first = stage == model.FIRST_STAGE
    own = np.array([name.startswith(QUICK) == is_first for name in table.names])
    chosen, size = pages_for(table, stage), (FIRST_STAGE_TREES, FIRST_STAGE_SETTINGS) if is_first else ()
    names = list(compress(table.names, own))
    return trees.fit(table.rows[np.ix_(chosen, own)], table.fair[chosen], weights(table)[chosen], names, *size)


def pages_for(table: Table, stage: str) -> np.ndarray:
    return table.column(f"{QUICK}words") > 0 if stage == model.FIRST_STAGE else np.ones(len(table.rows), bool)


def votes_of(arrays: dict[str, np.ndarray], table: Table) -> np.ndarray:
    return model.Trees(arrays).votes(table.rows[:, [table.names.index(name) for name in arrays["names"]]])


def calibration(table: Table, votes: np.ndarray) -> np.ndarray:
    """Platt scaling on real labels. Faults are much rarer there than among planted ones, unless a title is shared."""
    fitted = LogisticRegression(C=10).fit(np.c_[votes, table.column(model.SHARED) > 0], table.fair)
    return np.array([*fitted.coef_[0], *fitted.intercept_], np.float32)


def train_scorers(table: Table, stage: str) -> None:
    folds, real = (np.array([getattr(one, name) for one in table.examples]) for name in ("fold", "calibrates"))
    real &= pages_for(table, stage)
    seen = {HELD_OUT / str(fold): folds != fold for fold in range(len(FOLDS))}
    scorers, votes = {}, np.zeros(len(folds))
    for folder, known in seen.items():
        scorers[folder] = fit(table.where(known), stage)
        votes[real & ~known] = votes_of(scorers[folder], table.where(real & ~known))
    seen[model.FOLDER], scorers[model.FOLDER] = folds >= 0, fit(table, stage)
    for folder, known in seen.items():
        scale = calibration(table.where(real & known), votes[real & known])
        print(f"{folder / stage}: calibration {scale}")
        _save(folder / stage, scorers[folder] | {"calibration": scale})


def train_suggesters(choices: list[suggester.Choice]) -> None:
    for fold in range(len(FOLDS)):
        _save(HELD_OUT / str(fold) / ranker.WEIGHTS.name, suggester.fit([one for one in choices if one.fold != fold]))
    _save(ranker.WEIGHTS, suggester.fit(choices))


def _save(path: Path, arrays: dict[str, np.ndarray]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **arrays)


def build() -> None:
    sources = [*EXTRA_SETS, *(name for fold in FOLDS for name in fold), *real_sites.real_sites()]
    tables, choices = zip(*Workers().map(gather, sources), strict=True)
    table = Table.joined(list(tables))
    for stage in (model.FIRST_STAGE, model.SECOND_STAGE):
        train_scorers(table, stage)
    train_suggesters([one for found in choices for one in found])
