"""Trains the scorer and the suggester, and keeps a copy of each that has not seen one fold's sites."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aboutness.parallel import Workers
from aboutness.titles.scorer import model
from aboutness.titles.suggestions import ranker
from training.titles import planted, real_sites, suggester, trees
from training.titles.examples import Example
from training.titles.page_sets import EXTRA_SETS, FOLDS, HELD_OUT

# For each source of labels, what its fair titles weigh together, and its wrong ones.
SHARES = {
    "labelled": (16, 3),
    "before": (2, 7),
    "after": (7, 0),
    "real site": (16, 3),
    "intact": (12, 3),
    "headless": (12, 2),
    "reheaded": (4, 0.7),
    "abridged": (2, 0.7),
    "written": (6, 3),
}
TOTAL_WEIGHT = 50_000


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

    @classmethod
    def joined(cls, tables: list["Table"]) -> "Table":
        tables = [table for table in tables if table.examples]
        names = sorted({name for table in tables for name in table.names})
        rows = [np.full((len(table.rows), len(names)), model.ABSENT, np.float32) for table in tables]
        for wide, table in zip(rows, tables, strict=True):
            wide[:, list(map(names.index, table.names))] = table.rows
        return cls(names, np.concatenate(rows), [example for table in tables for example in table.examples])


def gather(source: str | real_sites.RealSite) -> Table:
    return Table.of(planted.examples(source) if isinstance(source, str) else real_sites.examples(source))


def weights(examples: list[Example]) -> np.ndarray:
    """The pages of one site are much alike, so a site weighs as the square root of their number."""
    sizes = Counter((one.source, one.fair, one.site) for one in examples)
    totals: Counter[tuple[str, bool]] = Counter()
    for (source, fair, _), size in sizes.items():
        totals[source, fair] += size**0.5
    found = np.array(
        [
            SHARES[one.source][not one.fair]
            / totals[one.source, one.fair]
            / sizes[one.source, one.fair, one.site] ** 0.5
            for one in examples
        ]
    )
    return found * TOTAL_WEIGHT / found.sum()


def train(table: Table, left_out: int | None, folder: Path) -> None:
    seen = np.array([example.fold != left_out for example in table.examples])
    known = [example for example in table.examples if example.fold != left_out]
    scorer = trees.fit(table.rows[seen], np.array([one.fair for one in known]), weights(known), table.names)
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / model.WEIGHTS.name, **scorer)
    np.savez(folder / ranker.WEIGHTS.name, **suggester.fit([one.choice for one in known if one.choice]))


def build() -> None:
    sources = [*EXTRA_SETS, *(name for fold in FOLDS for name in fold), *real_sites.real_sites()]
    table = Table.joined(list(Workers().map(gather, sources)))
    train(table, None, model.WEIGHTS.parent)
    for fold in range(len(FOLDS)):
        train(table, fold, HELD_OUT / str(fold))
