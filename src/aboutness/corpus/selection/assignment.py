"""Gives each nugget one page, and no page twice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Option(NamedTuple):
    """A page that could be a nugget's source. `merit` is from 0 to 1."""

    nugget: int
    page: int
    genre: str
    merit: float


def optimal(options: Sequence[Option], limit: int) -> list[Option]:
    """At most `limit` options: the most nuggets, then the most genres, then the most merit.

    It is one linear assignment in which each page is a column. A page goes to a nugget's row or else to a spare
    row of its genre. A genre has a spare row for each of its pages, and the last carries a fine: it is needed only
    when none of them serves a nugget. Further columns, open to nuggets alone, keep their number to the limit.
    """
    from scipy.optimize import linear_sum_assignment

    if not options:
        return []
    rows = {nugget: row for row, nugget in enumerate(sorted({option.nugget for option in options}))}
    genres = dict(sorted((option.page, option.genre) for option in options))
    columns = {page: column for column, page in enumerate(genres)}
    fine = len(rows) + 1
    reward = fine * (len(set(genres.values())) + 1)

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
        cost[len(rows) + group[0], group] = fine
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
