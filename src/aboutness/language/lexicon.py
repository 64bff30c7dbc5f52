"""How common each stem of a language is, and a small vector for its meaning."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent / "data" / "lexicon"
DIMENSIONS = 64
UNKNOWN = 0
# On the Zipf scale, log10 of uses in a billion words: "the" is 7.7, "harvest" 4.3, and a rare name 2.
UNKNOWN_ZIPF = 2.0


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Row `UNKNOWN` stands for every stem that the table lacks. All languages share one vector space."""

    rows: dict[str, int]
    zipfs: NDArray[np.float32]
    vectors: NDArray[np.int8]
    """Of length 127, for the commonest stems only, and for none in some languages."""

    def zipf(self, stem: str) -> float:
        return self.zipfs.item(self.rows.get(stem, UNKNOWN))

    def rows_of(self, stems: Iterable[str]) -> NDArray[np.intp]:
        return np.fromiter(map(self.rows.get, stems, repeat(UNKNOWN)), np.intp)

    def meanings_of(self, stems: Iterable[str]) -> NDArray[np.float32]:
        return self.meanings(self.rows_of(stems))

    def meanings(self, rows: NDArray[np.intp]) -> NDArray[np.float32]:
        """Unit vectors, or zeros for a stem that has none."""
        return self.vectors.take(rows * (rows < len(self.vectors)), axis=0).astype(np.float32) * np.float32(1 / 127)


@cache
def lexicon(language: str | None) -> Lexicon:
    """Keyed by `stems.stemmer(language)`. A language with no table gets one in which every stem is unknown."""
    path = FOLDER / f"{language}.npz"
    if not path.is_file():
        return Lexicon({}, np.array([UNKNOWN_ZIPF], np.float32), np.zeros((1, DIMENSIONS), np.int8))
    with np.load(path) as table:
        stems = table["stems"].tobytes().decode().split("\n")
        zipfs = table["zipf_tenths"] / np.float32(10)
        return Lexicon(dict(zip(stems, range(1, len(stems) + 1), strict=True)), zipfs, table["vectors"])
