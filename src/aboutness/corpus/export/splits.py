"""Assigns topics to splits so that no source is in two of them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from aboutness.corpus.export.settings import ExportSettings
from aboutness.corpus.records import Listing
from aboutness.corpus.selection.copies import source_key


def split_topics(listings: Sequence[Listing], settings: ExportSettings) -> dict[str, str]:
    """Each topic's split, by its id. Topics that share an address, a page's text or a summary stay together."""
    groups, holders = DisjointSet(listing.topic.id for listing in listings), dict[str, str]()
    for listing in listings:
        keys = [key for source in listing.sources for key in (source_key(source.url), source.text_sha256)]
        for key in (*keys, listing.topic.summary):
            groups.merge(listing.topic.id, holders.setdefault(key, listing.topic.id))
    # The largest groups go first, each to the split that is furthest below its share. The last ones fill any empty
    # split.
    ordered = sorted(groups.subsets(), key=lambda group: (-len(group), shuffle_key(settings.split_seed, min(group))))
    shares, sizes, splits = settings.shares, defaultdict[str, int](int), {}
    for left, group in zip(range(len(ordered), 0, -1), ordered, strict=True):
        empty = [name for name in shares if not sizes[name]]
        name = max(empty if left <= len(empty) else shares, key=lambda name: shares[name] * len(listings) - sizes[name])
        sizes[name] += len(group)
        splits.update(dict.fromkeys(group, name))
    return splits


def shuffle_key(seed: int, name: str) -> bytes:
    """A key to shuffle by. Unlike `random.shuffle`, it gives the same order in every version of Python."""
    return hashlib.sha256(f"{seed or ''}{name}".encode()).digest()
