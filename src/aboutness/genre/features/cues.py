"""Groups of sites and words that say the same thing of a genre."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from aboutness.urls import split_host


def site_group(host: str) -> str | None:
    labels, groups = host.split("."), _groups("sites")
    names = (
        *(".".join(labels[start:]) for start in range(max(0, len(labels) - 6), len(labels) - 1)),
        split_host(host, by_owner=False).name,
    )
    return next((groups[name] for name in names if name in groups), None)


def word_groups(words: Sequence[str]) -> Iterator[str]:
    groups = _groups("words")
    return (groups[word] for word in (*words, *map("-".join, pairwise(words))) if word in groups)


def groups_within(name: str) -> Iterator[str]:
    """Host names run their words together."""
    return (group for word, group in _long_words() if word in name)


@cache
def _long_words() -> list[tuple[str, str]]:
    return [(word, group) for word, group in _groups("words").items() if len(word) >= 4]


@cache
def _groups(table: str) -> dict[str, str]:
    lists = tomllib.loads((Path(__file__).parents[1] / "data" / "cues.toml").read_text("utf-8"))[table]
    return {member: group for group, members in lists.items() for member in members.split()}
