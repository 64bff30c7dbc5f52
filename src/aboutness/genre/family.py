"""The genres of a page's parents, children and siblings (Qi and Davison, 2009), among the pages of one input.

A parent links to the page, a child is linked from it, and siblings share a parent. A web address's folder counts as
a parent too, so that the threads of one forum are siblings even when its index is not in the input.
"""

import re
from collections.abc import Sequence
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aboutness.genre.linear import softmax
from aboutness.page import Page

RELATIONS = ("parents", "children", "siblings")
MOST_LINKS = 50

Table = NDArray[np.float64]
_KEY = np.dtype("<u8")
_SCHEME = re.compile(r"^\w+://(www\.)?")
_INDEX = re.compile(r"/(index\.\w+)?$")


class Ties(NamedTuple):
    """Digests of addresses, which keep the ties of a whole crawl small."""

    own: bytes
    folder: bytes
    """Empty for a file, since people keep unrelated pages in one folder."""
    links: bytes


def ties_of(page: Page) -> Ties:
    address = _plain(page.url or page.base)
    # Menus are left out: they lead from every page to the same few.
    anchors = page.tree.iter_elements("a") if page.tree is not None else ()
    hrefs = {anchor.attr("href") or "#" for anchor in islice(anchors, MOST_LINKS)}
    links = {_plain(href if href.startswith("http") else page.resolve(href) or "") for href in hrefs if href[0] != "#"}
    path = address.partition("?")[0]
    folder = path if path != address else path.rpartition("/")[0]
    return Ties(
        # Relative links start from the base, which for a saved page is its file.
        _digest(_plain(page.document.url or page.base)),
        _digest(folder) if page.url and folder else b"",
        b"".join(map(_digest, sorted(links))),
    )


def relatives(ties: Sequence[Ties], probabilities: Table) -> Table:
    """For each relation, page and genre, the mean probability among those relatives; zero where there are none."""
    count = len(ties)
    own = _keys(b"".join(tie.own for tie in ties))
    filed = np.flatnonzero([bool(tie.folder) for tie in ties])
    folders = _keys(b"".join(tie.folder for tie in ties))
    # Pages come first, so a folder that is also a page is that page. A page's first copy stands for the rest.
    keys, nodes = np.unique(np.concatenate([own, folders]), return_index=True)
    links = _keys(b"".join(tie.links for tie in ties))
    places = np.searchsorted(keys, links).clip(max=len(keys) - 1)
    linked = (keys[places] == links) & (nodes[places] < count)
    linkers = np.repeat(np.arange(count), [len(tie.links) // _KEY.itemsize for tie in ties])
    first = nodes[np.searchsorted(keys, own)]
    parents = np.concatenate([first[linkers[linked]], nodes[np.searchsorted(keys, folders)]])
    children = np.concatenate([nodes[places[linked]], first[filed]])
    size = count + len(folders)
    parents, children = np.divmod(np.unique((parents * size + children)[parents != children]), size)

    means = np.zeros((len(RELATIONS), count, probabilities.shape[1]))
    real = parents < count
    brood = np.bincount(parents, minlength=size)
    shared = brood[parents] > 1
    for genre, column in enumerate(probabilities.T):
        others = np.bincount(parents, column[children], size)[parents] - column[children]
        means[:, :, genre] = (
            _mean(children[real], column[parents[real]], count),
            _mean(parents[real], column[children[real]], count),
            _mean(children[shared], others[shared] / (brood[parents[shared]] - 1), count),
        )
    return means[:, first]


def swayed(probabilities: Table, means: Table, sway: float) -> Table:
    """The probabilities once each relation has had its say."""
    return softmax(np.log(probabilities + np.finfo(float).tiny) + sway * means.sum(axis=0))


def _mean(pages: NDArray[np.intp], values: Table, count: int) -> Table:
    means: Table = np.bincount(pages, values, count) / np.bincount(pages, minlength=count).clip(1)
    return means


def _plain(address: str) -> str:
    return _INDEX.sub("", _SCHEME.sub("", address.partition("#")[0]))


def _digest(address: str) -> bytes:
    return blake2b(address.encode(errors="replace"), digest_size=_KEY.itemsize).digest()


def _keys(digests: bytes) -> NDArray[np.uint64]:
    return np.frombuffer(digests, _KEY)
