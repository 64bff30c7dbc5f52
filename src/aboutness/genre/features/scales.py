"""Turns measurements into tokens, so that all evidence has one form."""

import math
from collections.abc import Iterator, Mapping

_LENGTHS = (100, 300, 1000, 2000, 3000, 4500, 6000, 9000, 15_000, 30_000)


def graded(measures: Mapping[str, float]) -> Iterator[str]:
    """Each measure's place on a logarithmic scale, at two grains, so that near values share a token."""
    for name, value in measures.items():
        if value > 0:
            step = math.floor(2 * math.log2(value))
            yield f"{name}~{step}"
            yield f"{name}~~{step // 3}"
        else:
            yield f"{name}=0"


def threshold_tokens(name: str, length: int) -> Iterator[str]:
    """On which side of each threshold a length falls, so that a weight can grow steadily with it."""
    return (f"{name}{'>' if length > threshold else '<'}{threshold}" for threshold in _LENGTHS)
