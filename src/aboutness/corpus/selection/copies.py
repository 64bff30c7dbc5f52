"""Pages that repeat each other."""

import re
from collections import Counter
from collections.abc import Sequence

from aboutness.corpus.terms import hashed_runs
from aboutness.page import Page
from aboutness.urls import bare_key, route_of

# Pages are compared by runs of this many words. Small edits would break longer runs.
RUN = 6
DUPLICATE_SHARE = 0.7

# Parameters that say where a visitor came from, and the forms of a page that are meant for phones.
_TRACKING = re.compile(r"(?:utm_\w+|[a-z]{1,2}clid|mc_[ce]id|igshid|srsltid|_ga|ref_(?:src|url)|amp|outputType)(?:=|$)")
_MOBILE = re.compile(r"^(?:m|mobile|amp)\.|(?<=\.)m\.(?=[^/.]+\.[^/]+/)|[/.]amp/?$")


def source_key(address: str) -> str:
    """A key that ignores tracking parameters and mobile forms, so that one page's addresses share it."""
    path, _, query = address.partition("#")[0].partition("?")
    kept = sorted(parameter for parameter in query.split("&") if parameter and not _TRACKING.match(parameter))
    return f"{_MOBILE.sub('', bare_key(path))}?{'&'.join(kept)}{route_of(address)}"


def page_names(address: str, page: Page) -> set[str]:
    """Keys for a page's address and canonical address. Two pages that share a key are the same page.

    Some sites give all their pages the same canonical address, so that counts only together with the title.
    """
    titled = {f"{source_key(each)} {page.title}" for each in (address, page.canonical) if each and page.title}
    return {source_key(address), *titled}


class DuplicateDetector:
    """Remembers the pages that it admits. A page costs time in proportion to its own length only."""

    def __init__(self) -> None:
        self._owners: dict[int, int] = {}
        self._sizes: list[int] = []

    def admit(self, page: Sequence[str]) -> bool:
        """False if most of the page is in one admitted before, or most of such a page is in this one."""
        runs = hashed_runs(page, RUN)
        shared = Counter(map(self._owners.__getitem__, self._owners.keys() & runs))
        if any(count >= DUPLICATE_SHARE * min(len(runs), self._sizes[owner]) for owner, count in shared.items()):
            return False
        self._owners.update(dict.fromkeys(runs.difference(self._owners), len(self._sizes)))
        self._sizes.append(len(runs))
        return True
