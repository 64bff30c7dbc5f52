"""The shipped logistic models. Each is a JSON file with a bias, and a weight for each named measure."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"
Measures = Mapping[str, float]


def chance(weights: Measures, measures: Measures) -> float:
    odds = weights["bias"] + sum(weights[name] * value for name, value in measures.items())
    # Rounding keeps the last digits, which differ between processors, out of the stored files.
    return round((1 + math.tanh(odds / 2)) / 2, 4)


@cache
def shipped(name: str) -> Measures:
    weights: Measures = json.loads((FOLDER / f"{name}.json").read_bytes())
    return weights
