"""Groups of sites and words that say the same thing of a genre."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

# A shorter word turns up inside names by chance.
SHORTEST = 4


def site_group(host: str, site: str) -> str | None:
    labels, groups = host.split("."), _groups("sites")
    names = (*(".".join(labels[start:]) for start in range(max(0, len(labels) - 6), len(labels) - 1)), site)
    return next((groups[name] for name in names if name in groups), None)


def word_groups(words: Sequence[str]) -> Iterator[str]:
    groups = _groups("words")
    return (groups[word] for word in (*words, *map("-".join, pairwise(words))) if word in groups)


def groups_within(name: str) -> Iterator[str]:
    """The groups of the cue words inside a name, such as "forum" in "gardenforum"."""
    starts = dict.fromkeys(name[place : place + SHORTEST] for place in range(len(name)))
    known = _long_words()
    return (group for start in starts for word, group in known.get(start, ()) if word in name)


@cache
def _long_words() -> dict[str, list[tuple[str, str]]]:
    """Each word and its group, under the word's first letters."""
    found: dict[str, list[tuple[str, str]]] = {}
    for word, group in _groups("words").items():
        if len(word) >= SHORTEST:
            found.setdefault(word[:SHORTEST], []).append((word, group))
    return found


@cache
def _groups(table: str) -> dict[str, str]:
    lists = tomllib.loads((Path(__file__).parents[1] / "data" / "cues.toml").read_text("utf-8"))[table]
    return {member: group for group, members in lists.items() for member in members.split()}
