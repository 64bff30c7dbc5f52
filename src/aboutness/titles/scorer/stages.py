"""Scores titles in two stages. Many are plainly fair, and the first stage settles those at little cost."""

from collections.abc import Sequence

from aboutness.titles.scorer.features import features
from aboutness.titles.scorer.model import FIRST_STAGE, SECOND_STAGE, Features, scorer
from aboutness.titles.scorer.quick_features import quick_features
from aboutness.titles.site.context import PageContext

# A title fails below the first score, and a person has to look below the second.
FAILING_SCORE, PASSING_SCORE = 50.0, 90.0
# From this score of the first stage, the second almost never finds cause for doubt.
SETTLING_SCORE = 99.5
# Words that have nothing to do with a page seldom come nearer to it than this, by their vectors or by their letters.
NEAR = 0.25
KNOWN_SHARE = 0.9
UNRELATED_SCORE = 25.0


def scores(contexts: Sequence[PageContext]) -> list[float | None]:
    """The chance, in percent, that each title is fair. None where there is no title or no text."""
    judged = {number: (one, own) for number, one in enumerate(contexts) if (own := one.page.evidence)}
    quick = {number: row for number, page in judged.items() if (row := quick_features(*page))}
    first = zip(quick, scorer(FIRST_STAGE).scores(list(quick.values())), strict=True)
    found = {number: score for number, score in first if score >= SETTLING_SCORE}
    if full := {number: features(*page) for number, page in judged.items() if number not in found}:
        for (number, row), score in zip(full.items(), scorer(SECOND_STAGE).scores(list(full.values())), strict=True):
            capped = min(score, UNRELATED_SCORE) if _is_unrelated(row) else score
            found[number] = max(capped, PASSING_SCORE) if contexts[number].passes_outright else capped
    return [found.get(number) for number in range(len(contexts))]


def _is_unrelated(row: Features) -> bool:
    """Nothing in the page, its address or the links to it is even near the title's words, and we know those words.

    No real title that was labelled fair is like this, and the wrong ones are too few for the trees to be as sure.
    """
    if row["page.front"] or row["page.customary"] or row["words.has_vector"] < KNOWN_SHARE:
        return False
    meaning = (row["words.near_text"] + row["words.near_gist"]) / 2
    signs = ("title.supported", "words.in_visible", "words.in_name", "page.name_gist", "links.recall")
    return max(meaning, *(row.get(sign, 0) for sign in signs)) < NEAR
