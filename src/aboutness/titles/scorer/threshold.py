"""The score below which a title fails, unless the user names one.

A middling score means a wrong title on a site that is full of them, and an unusual fair one on a site that has
next to none. So the threshold follows how common wrong titles are among a page's neighbours, by Bayes' rule.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from aboutness.titles.scorer.model import USUAL_SHARE

# For a page alone.
USUAL_THRESHOLD = 70.0
# How many pages it takes to outweigh the usual share.
USUAL_SHARE_PAGES = 30
# Only plainly wrong titles are counted, since a site without headlines has middling scores for many fair ones.
PLAINLY_WRONG = 9.0
PLAIN_SHARE_OF_WRONG = 0.4
# Any site may have this many, and its other titles are none the worse for it.
STRAY_FAULTS = 3
# No site is so clean that plain evidence is ignored, or so bad that a fair title fails with the rest.
LEAST_SHARE, GREATEST_SHARE = 0.01, 0.33


def thresholds(scores: Sequence[float], sites: Sequence[str]) -> list[float]:
    """One for each page. Wrong titles are counted for each large site, and for the small ones together."""
    sizes = Counter(sites)
    numbers = {site: number for number, site in enumerate(site for site in sizes if sizes[site] >= USUAL_SHARE_PAGES)}
    groups = np.array([numbers.get(site, len(numbers)) for site in sites], np.intp)
    plain = np.array(scores) < PLAINLY_WRONG
    # A page is no evidence for itself.
    wrong = (np.bincount(groups, plain)[groups] - plain - STRAY_FAULTS).clip(0) / PLAIN_SHARE_OF_WRONG
    others = np.bincount(groups)[groups] - 1
    shares = ((wrong + USUAL_SHARE * USUAL_SHARE_PAGES) / (others + USUAL_SHARE_PAGES)).clip(
        LEAST_SHARE, GREATEST_SHARE
    )
    odds = USUAL_THRESHOLD / (100 - USUAL_THRESHOLD) * shares / (1 - shares) * (1 - USUAL_SHARE) / USUAL_SHARE
    found: list[float] = (100 * odds / (1 + odds)).round(1).tolist()
    return found
