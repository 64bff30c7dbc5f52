"""Deals topics into splits so that no source is in two of them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from aboutness.corpus.records import Listing

SHARES = {"train": 0.8, "validation": 0.1, "test": 0.1}


def split_topics(listings: Sequence[Listing]) -> dict[str, str]:
    """Each topic's split, by its id. Topics that share an address, a page's text or a summary stay together."""
    groups, holders = DisjointSet(listing.topic.id for listing in listings), dict[str, str]()
    for listing in listings:
        keys = [key for source in listing.sources for key in (source.url, source.text_sha256)]
        for key in (*keys, listing.topic.summary):
            groups.merge(listing.topic.id, holders.setdefault(key, listing.topic.id))
    # The largest go first, while there is room for them. The hash shuffles the rest, the same way each time.
    ordered = sorted(groups.subsets(), key=lambda group: (-len(group), hashlib.sha256(min(group).encode()).digest()))
    sizes, splits = defaultdict[str, int](int), {}
    for left, group in zip(range(len(ordered), 0, -1), ordered, strict=True):
        empty = [name for name in SHARES if not sizes[name]]
        name = max(empty if left <= len(empty) else SHARES, key=lambda name: SHARES[name] * len(listings) - sizes[name])
        sizes[name] += len(group)
        splits.update(dict.fromkeys(group, name))
    return splits
