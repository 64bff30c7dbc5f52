"""Gives each nugget one page, and no page twice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

import numpy as np

# What a page gains for a new phrase of the summary and for a new genre, and the least gain for which it is taken. A new
# fact that it surely states gains 1.
PHRASE_GAIN, GENRE_GAIN, LEAST_GAIN = 0.25, 1.0, 0.01


class Option(NamedTuple):
    """A page that could be a nugget's source. `merit` is from 0 to 1."""

    nugget: int
    page: int
    genre: str
    merit: float


def by_support(options: Sequence[Option], wordings: Sequence[Set[Hashable]], limit: int) -> list[Option]:
    """Takes the page that adds the most, until none adds anything. Each must have a nugget of its own.

    A page adds to the chance that each of its facts is stated somewhere. It may also add a genre, and any of its
    `wordings`, which are the phrases of the summary that it holds.
    """
    left: dict[int, list[Option]] = defaultdict(list)
    for option in sorted(options):
        left[option.page].append(option)
    doubt, worded, genres = defaultdict[int, float](lambda: 1.0), set[Hashable](), set[str]()

    def gain(page: int) -> float:
        facts = sum(option.merit * doubt[option.nugget] for option in left[page])
        return facts + PHRASE_GAIN * len(wordings[page] - worded) + GENRE_GAIN * (left[page][0].genre not in genres)

    taken, chosen = list[Option](), list[Option]()
    while left and len(chosen) < limit and gain(page := max(left, key=gain)) >= LEAST_GAIN:
        own = left.pop(page)
        # The pages before it may move to other nuggets, to make room.
        if len(paired := optimal(taken + own, limit)) > len(chosen):
            taken, chosen = taken + own, paired
            worded |= wordings[page]
            genres.add(own[0].genre)
            doubt |= {option.nugget: doubt[option.nugget] * (1 - option.merit) for option in own}
    return chosen


def optimal(options: Sequence[Option], limit: int) -> list[Option]:
    """At most `limit` options: the most nuggets, then the most genres, then the most merit.

    It is one linear assignment in which each page is a column. A page goes to a nugget's row or else to a spare
    row of its genre. A genre has a spare row for each of its pages, and the last carries a penalty: it is needed only
    when none of them serves a nugget. Further columns, open to nuggets alone, keep their number to the limit.
    """
    from scipy.optimize import linear_sum_assignment

    if not options:
        return []
    rows = {nugget: row for row, nugget in enumerate(sorted({option.nugget for option in options}))}
    genres = dict(sorted((option.page, option.genre) for option in options))
    columns = {page: column for column, page in enumerate(genres)}
    penalty = len(rows) + 1
    reward = penalty * (len(set(genres.values())) + 1)

    cost = np.full((len(rows) + len(columns), len(columns) + max(0, len(rows) - limit)), np.inf)
    cost[: len(rows), len(columns) :] = 0
    cells = {(rows[option.nugget], columns[option.page]): option for option in options}
    for cell, option in cells.items():
        cost[cell] = -reward - option.merit
    members = defaultdict(list)
    for page, genre in genres.items():
        members[genre].append(columns[page])
    for group in members.values():
        cost[np.ix_(np.add(group, len(rows)), np.array(group))] = 0
        cost[len(rows) + group[0], group] = penalty
    return [cells[cell] for cell in zip(*linear_sum_assignment(cost), strict=True) if cell in cells]


def greedy(options: Sequence[Option], limit: int) -> list[Option]:
    """Kameni's order: the genres take turns, rarest first, and each takes the first free nugget that it can serve."""
    pages = Counter(dict(sorted((option.page, option.genre) for option in options)).values())
    turns = sorted(pages, key=pages.__getitem__)
    free = sorted(options, key=lambda option: (option.nugget, -option.merit, option.page))
    chosen: list[Option] = []
    while free and len(chosen) < limit:
        genre = turns.pop(0)
        if taken := next((option for option in free if option.genre == genre), None):
            chosen.append(taken)
            turns.append(genre)
            free = [option for option in free if option.nugget != taken.nugget and option.page != taken.page]
    return sorted(chosen)
