"""The choices that shape an export for training."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from aboutness.errors import AboutnessError

ExportFormat = Literal["huggingface", "jsonl", "qrels", "hmds", "manifest"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportSettings:
    supported_only: bool = False
    """Cut each summary to the sentences that its documents support."""
    min_support: float = 0
    """Leave out a topic with a smaller share of supported sentences."""
    max_words: int | None = None
    """The most words in all of a topic's documents together."""
    seed: int | None = None
    """Shuffle each topic's documents. With none, they are in the corpus's order."""
    splits: tuple[float, float, float] = (80, 10, 10)
    """The sizes of train, validation and test, in any unit."""
    split_seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.min_support <= 1:
            raise AboutnessError(f"the least support must be a share from 0 to 1, not {self.min_support:g}")
        if self.max_words is not None and self.max_words < 1:
            raise AboutnessError(f"the number of words must be at least 1, not {self.max_words}")
        object.__setattr__(self, "splits", sizes := tuple(self.splits))
        if len(sizes) != len(SPLITS) or not any(sizes) or not all(0 <= size < math.inf for size in sizes):
            raise AboutnessError("the splits must be three sizes of 0 or more, such as 80,10,10, and not all 0")

    @property
    def shares(self) -> dict[str, float]:
        """Each split's share of the topics, leaving out splits of size 0."""
        return {name: size / sum(self.splits) for name, size in zip(SPLITS, self.splits, strict=True) if size}
