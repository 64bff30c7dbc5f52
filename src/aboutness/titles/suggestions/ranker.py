"""Estimates how close each candidate is to the subject that the page's author would write."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aboutness.language.stems import stemmer
from aboutness.language.stopwords import stop_words
from aboutness.language.words import fold, words
from aboutness.titles.reading.location import share_spelt, spelt
from aboutness.titles.scorer.model import Features, Trees, table
from aboutness.titles.site.context import PageContext
from aboutness.titles.suggestions.candidates import Candidate, Place

WEIGHTS = Path(__file__).parent.parent / "data" / "suggester.npz"

_LIKENESS = {place: f"like.{place.name}" for place in Place}


def merits(context: PageContext, found: Sequence[Candidate]) -> list[float]:
    """For each candidate, its expected word overlap (F1) with the author's subject, from 0 to 1."""
    if not found:
        return []
    names, trees = default_ranker()
    expected: list[float] = (1 / (1 + np.exp(-trees.votes(table(describe(context, found), names))))).tolist()
    return expected


def describe(context: PageContext, found: Sequence[Candidate]) -> list[Features]:
    """The ranker's features for each candidate. None uses the page's own title, which is wrong or missing."""
    page, stem, ignored = context.page, stemmer(context.page.language), stop_words(context.page.language)

    def stems(text: str) -> set[str]:
        return {stem(word) for word in words(text) if word not in ignored}

    neighbours = context.site.neighbours.of(page.location.address)[-1]
    headed = Counter(fold(text) for neighbour in neighbours for text in set(neighbour.headings))
    titled = [fold(neighbour.title) for neighbour in neighbours]
    unique = {title for title, count in Counter(titled).items() if title and count == 1}
    # For each neighbour, whether its title holds its heading. If most do, this page's title would too.
    habits = [
        any(fold(text) in title for text in neighbour.headings if headed[fold(text)] == 1)
        for neighbour, title in zip(neighbours, titled, strict=True)
        if title in unique
    ]
    labels, levels = {fold(text) for _, text in page.links}, {text: level for level, text in page.headings[::-1]}
    bags, opening, name = [stems(one.text) for one in found], stems(page.opening), page.location.name
    repeats = [max(headed[fold(text)] for text in one.as_written) for one in found]
    own_headings = [text for _, text in page.headings if not headed[fold(text)]]
    rows = []
    for candidate, bag, repeated in zip(found, bags, repeats, strict=True):
        text, folded, letters = candidate.text, fold(candidate.text), spelt(candidate.text)
        row: Features = {f"rank.{place.name}": rank for place, rank in candidate.ranks.items()}
        for other, other_bag, other_repeats in zip(found, bags, repeats, strict=True):
            if other is not candidate and not other_repeats:
                likeness = 2 * len(bag & other_bag) / (len(bag) + len(other_bag) or 1)
                for key in map(_LIKENESS.__getitem__, other.ranks):
                    row[key] = max(row.get(key, 0), likeness)
                if other_bag and (other_bag < bag or bag < other_bag):
                    key = "holds" if other_bag < bag else "is_within"
                    row[key] = max(row.get(key, 0), len(other.ranks))
        if headings := [written for written in candidate.as_written if written in levels]:
            row["level"] = levels[headings[0]]
            row["same_level"] = sum(level == row["level"] for level in levels.values())
            if headings[0] in own_headings:
                row["own_rank"] = own_headings.index(headings[0])
                row["is_highest"] = row["level"] == min(map(levels.__getitem__, own_headings))
        if name and not context.is_front:
            row |= {"has_name": share_spelt(name, letters), "in_name": share_spelt(letters, name)}
        if habits:
            row["neighbours_use_headings"] = sum(habits) / len(habits)
        if neighbours:
            row["neighbours_headed"] = repeated / len(neighbours)
            row["neighbours_titled"] = sum(folded in title for title in titled) / len(neighbours)
        rows.append(
            row
            | {
                "places": len(candidate.ranks),
                "words": len(words(text)),
                "is_label": any(fold(written) in labels for written in candidate.as_written),
                "ends_sentence": text.endswith((".", "。", "!")),
                "has_comma": ", " in text or "、" in text or "，" in text,
                "starts_lower": text[0].islower(),
                "digits": sum(map(str.isdigit, text)) / len(text),
                "in_opening": len(bag & opening) / (len(bag) or 1),
                "own_top_headings": sum(levels[heading] == 1 for heading in own_headings),
                "is_front": context.is_front,
            }
        )
    return rows


@cache
def default_ranker() -> tuple[list[str], Trees]:
    with np.load(WEIGHTS) as arrays:
        return arrays["names"].tolist(), Trees(arrays)
