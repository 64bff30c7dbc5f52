"""Which articles of a dump become topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, get_args
from unicodedata import normalize

from aboutness.errors import AboutnessError

Quality = Literal["featured", "good"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)


@dataclass(frozen=True, slots=True, kw_only=True)
class ArticleChoice:
    """An article must meet every condition that is given."""

    titles: Sequence[str] = ()
    categories: Sequence[str] = ()
    """The article's own text must put it in one of these. Subcategories and templates do not count."""
    quality: Sequence[Quality] = ()
    min_words: int | None = None
    """The fewest words in the lead."""
    max_words: int | None = None
    sample: int | None = None
    """Take this many at random, from those that meet the other conditions."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("titles", "categories", "quality"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))
        if unknown := set(self.quality).difference(QUALITIES):
            raise AboutnessError(f"there is no quality {unknown.pop()!r}; choose from {', '.join(QUALITIES)}")
        if self.sample is not None and self.sample < 1:
            raise AboutnessError(f"a sample must have at least 1 article, not {self.sample}")
        if self.max_words is not None and self.max_words < (least := max(self.min_words or 1, 1)):
            raise AboutnessError(f"no lead has at least {least} and at most {self.max_words} words")

    def allows_length(self, words: int) -> bool:
        return (self.min_words or 0) <= words <= (self.max_words or words)

    def draw(self, title: str) -> float:
        """The title's random number, from 0 to 1.

        A sample takes the lowest, so a larger sample contains a smaller one.
        """
        return int.from_bytes(blake2b(f"{self.seed} {title}".encode(), digest_size=8).digest()) / 2**64


def name_key(name: str) -> str:
    """A title or a category as MediaWiki compares it."""
    name = normalize("NFC", " ".join(name.partition("#")[0].replace("_", " ").split()))
    return name[:1].upper() + name[1:]
