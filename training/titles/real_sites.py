"""The real sites whose titles have labels, or were mended by their owners, each with its fold."""

import zlib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from training.common import manifest
from training.titles.page_sets import FOLDS

LABELLED, MENDED = "real-sites", "owner-fixes"
# Some owners mended many titles, each time in a new copy of their site.
COPIES_PLANTED_PER_OWNER = 6


class RealSite(NamedTuple):
    data_set: str
    name: str
    fold: int
    rows: list[dict]
    planted: bool


@cache
def real_sites() -> list[RealSite]:
    """The folds are those of the owners, so that no owner's habits are on both sides."""
    found, seen = [], defaultdict(int)
    for data_set in (LABELLED, MENDED):
        rows = defaultdict(list)
        for row in manifest(data_set):
            rows[row["site"]].append(row)
        for name, own in rows.items():
            repo = own[0]["repo"]
            seen[repo] += 1
            fold = zlib.crc32(repo.split("/")[0].encode()) % len(FOLDS)
            found.append(RealSite(data_set, name, fold, own, seen[repo] <= COPIES_PLANTED_PER_OWNER))
    return found
