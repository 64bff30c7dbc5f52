"""The genres of a page's parents, children and siblings (Qi and Davison, 2009), among the pages of one input.

A parent links to the page, a child is linked from it, and siblings share a parent. A web address's folder counts as
a parent too, so that the threads of one forum are siblings even when its index is not in the input.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.genre.linear import softmax
from aboutness.page import Page
from aboutness.urls import page_key

RELATIONS = ("parents", "children", "siblings")
MOST_LINKS = 50
LONGEST_LINK = 2000
PAGES_AT_ONCE = 4096

Matrix = NDArray[np.float64]
_KEY = np.dtype("<u8")


class FamilyLinks(NamedTuple):
    """Digests of addresses, which keep the links of a whole crawl small."""

    own: bytes
    folder: bytes
    """The folder of its web address. Empty for a file, since people keep unrelated pages in one folder."""
    links: bytes


def family_links(page: Page) -> FamilyLinks:
    address = _place(page.url or page.base)
    # Menus are left out: they lead from every page to the same few.
    hrefs = {
        (href or "#")[:LONGEST_LINK] for href in islice(page.markup.attributes("a", "href", menus=False), MOST_LINKS)
    }
    links = {_place(href if href.startswith("http") else page.resolve(href) or "") for href in hrefs if href[0] != "#"}
    path = address.partition("?")[0]
    folder = path if path != address else path.rpartition("/")[0]
    return FamilyLinks(
        # Relative links start from the base, which for a saved page is its file.
        _digest(_place(page.document.url or page.base)),
        _digest(folder) if page.url and folder else b"",
        b"".join(map(_digest, sorted(links))),
    )


def relatives(families: Sequence[FamilyLinks], probabilities: Matrix) -> Matrix:
    """For each relation, page and genre, the mean probability among those relatives; zero where there are none."""
    count = len(families)
    pairs, first = _pairs(families)
    # Sorting in place takes a fraction of the memory that np.unique does.
    pairs.sort()
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    parents, children = np.divmod(pairs, 2 * count or 1)
    del pairs

    def over_parents(values: Matrix) -> Matrix:
        return np.bincount(children, values[parents], count).astype(float)

    child_counts = np.bincount(parents, minlength=2 * count)
    # Each parent gives its child the mean of its other children.
    share = (child_counts > 1) / (child_counts - 1).clip(1)
    own_share = over_parents(share)
    is_page = np.repeat([1.0, 0.0], count)
    sizes = np.array([over_parents(is_page), child_counts[:count], over_parents(np.ceil(share))]).clip(1)
    means = np.zeros((len(RELATIONS), count, probabilities.shape[1]))
    for genre, column in enumerate(probabilities.T):
        below = np.bincount(parents, column[children], 2 * count)
        above = over_parents(np.pad(column, (0, count)))
        means[:, :, genre] = np.array([above, below[:count], over_parents(below * share) - column * own_share]) / sizes
    return means[:, first]


def with_relatives(probabilities: Matrix, means: Matrix, family_weight: float) -> Matrix:
    """Each page's probabilities, moved towards the mean of its relatives'."""
    return softmax(np.log(probabilities + np.finfo(float).tiny) + family_weight * means.sum(axis=0))


def _pairs(families: Sequence[FamilyLinks]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each link from a parent to a child, packed into one number; and for each page, the first with the same address.

    Pages are numbered first and folders after them, so a folder that is also a page is that page.
    """
    count = len(families)
    own = _keys(b"".join(family.own for family in families))
    folders = _keys(b"".join(family.folder for family in families))
    keys, numbers = np.unique(np.concatenate([own, folders]), return_index=True)
    first = numbers[np.searchsorted(keys, own)]

    def joined(parents: NDArray[np.intp], children: NDArray[np.intp]) -> NDArray[np.intp]:
        pairs: NDArray[np.intp] = (parents * 2 * count + children)[parents != children]
        return pairs

    found = [joined(numbers[np.searchsorted(keys, folders)], first[[bool(family.folder) for family in families]])]
    for start in range(0, count, PAGES_AT_ONCE):
        part = slice(start, start + PAGES_AT_ONCE)
        links = _keys(b"".join(family.links for family in families[part]))
        linkers = np.repeat(first[part], [len(family.links) // _KEY.itemsize for family in families[part]])
        places = np.searchsorted(keys, links).clip(max=len(keys) - 1)
        linked = (keys[places] == links) & (numbers[places] < count)
        found.append(joined(linkers[linked], numbers[places[linked]]))
    return np.concatenate(found), first


def _place(address: str) -> str:
    """A key for an address that ignores a last slash, so that /a and /a/ are both the parent of /a/b."""
    return page_key(address).removesuffix("/")


def _digest(address: str) -> bytes:
    return blake2b(address.encode(errors="replace"), digest_size=_KEY.itemsize).digest()


def _keys(digests: bytes) -> NDArray[np.uint64]:
    return np.frombuffer(digests, _KEY)
