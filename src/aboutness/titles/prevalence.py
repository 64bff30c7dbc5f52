"""Turns the scorer's evidence into a chance, given how common wrong titles are among a page's neighbours.

The same weak evidence means a wrong title on a site that is full of them, and an unusual fair one on a site
that has next to none.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# What is assumed of a page alone, and how many pages it takes to outweigh that.
USUAL_SHARE = 0.1
USUAL_SHARE_PAGES = 30
# No site is so clean that plain evidence is ignored, or so bad that a fair title fails with the rest.
LEAST_SHARE, GREATEST_SHARE = 0.02, 0.3
ROUNDS = 20


def scores(evidence: Sequence[float], sites: Sequence[str]) -> NDArray[np.float64]:
    """The chance, in percent, that each title is fair. `evidence` is the log of its likelihood ratio.

    The share of wrong titles is estimated by expectation-maximisation, for each large site and for all the
    small ones together.
    """
    sizes = Counter(sites)
    numbers = {site: number for number, site in enumerate(site for site in sizes if sizes[site] >= USUAL_SHARE_PAGES)}
    groups = np.array([numbers.get(site, len(numbers)) for site in sites], np.intp)
    ratios, others = np.exp(np.clip(evidence, -30, 30)), np.bincount(groups)[groups] - 1
    shares = np.full(len(ratios), USUAL_SHARE)
    for _ in range(ROUNDS):
        wrong = shares / (shares + (1 - shares) * ratios)
        # A page is no evidence for itself.
        wrong_others = np.bincount(groups, wrong)[groups] - wrong
        estimate = (wrong_others + USUAL_SHARE * USUAL_SHARE_PAGES) / (others + USUAL_SHARE_PAGES)
        shares = estimate.clip(LEAST_SHARE, GREATEST_SHARE)
    return np.asarray(100 * (1 - wrong), np.float64).round(4)
