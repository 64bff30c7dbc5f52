"""Turns measurements into tokens, so that all evidence has one form."""

import math
from collections.abc import Iterator, Mapping


def graded(measures: Mapping[str, float]) -> Iterator[str]:
    """Each measure's place on a logarithmic scale, at two grains, so that near values share a token."""
    for name, value in measures.items():
        if value > 0:
            step = math.floor(2 * math.log2(value))
            yield f"{name}~{step}"
            yield f"{name}~~{step // 3}"
        else:
            yield f"{name}=0"
