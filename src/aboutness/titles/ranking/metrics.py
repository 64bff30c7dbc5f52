"""How high a title's terms stand among its page's, from 0 to 1 (chapter 6)."""

from math import log2
from typing import NamedTuple

from aboutness.titles.method import Metric

# F-beta compares the title with this many top terms. With as many as the title has, as in F1, precision would equal
# recall and beta would change nothing.
F_BETA_DEPTH = 10


class Placing(NamedTuple):
    """Where a title's terms stand. The title has at least one."""

    ranks: tuple[int, ...]
    """Distinct and rising, from 1."""
    missing: int
    """Title terms that are not in the ranking."""
    length: int
    """Of the ranking."""

    @property
    def size(self) -> int:
        return len(self.ranks) + self.missing


def measure(placing: Placing, metric: Metric, beta: float) -> float:
    match metric:
        case Metric.AVERAGE_PRECISION:
            return average_precision(placing)
        case Metric.F1:
            return f_measure(placing, beta=1, depth=placing.size)
        case Metric.F_BETA:
            return f_measure(placing, beta=beta, depth=F_BETA_DEPTH)
        case Metric.NDCG:
            return ndcg(placing)
        case Metric.SPEARMAN:
            return spearman(placing)


def average_precision(placing: Placing) -> float:
    """Equations 6.8 to 6.10. Each term counts itself among those at or above its rank."""
    return sum(found / rank for found, rank in enumerate(placing.ranks, 1)) / placing.size


def f_measure(placing: Placing, *, beta: float, depth: int) -> float:
    """The title's terms are the retrieved ones, and the page's first `depth` the relevant ones (section 6.2)."""
    hits = sum(rank <= depth for rank in placing.ranks)
    if not hits:
        return 0.0
    precision, recall = hits / placing.size, hits / min(depth, placing.length)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def ndcg(placing: Placing) -> float:
    best = sum(1 / log2(rank + 1) for rank in range(1, placing.size + 1))
    return sum(1 / log2(rank + 1) for rank in placing.ranks) / best


def spearman(placing: Placing) -> float:
    """The rank correlation of a term's place with its being in the title, with missing terms placed last.

    Ties keep that correlation from reaching 1, so it is scaled to run from its worst value to its best.
    """
    others = placing.length - len(placing.ranks)
    if not others:
        return len(placing.ranks) / placing.size
    outranked = sum(others - (rank - found) for found, rank in enumerate(placing.ranks, 1))
    return outranked / (placing.size * others)
