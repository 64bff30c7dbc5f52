"""Opens the search back ends that the user names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from aboutness.corpus.search.citations import Citations, IndexedCitations
from aboutness.corpus.search.interface import Search
from aboutness.corpus.search.local_index import LocalIndex
from aboutness.errors import AboutnessError
from aboutness.sources import Network

if TYPE_CHECKING:
    from aboutness.sources.web import Client

SearchLike = Search | str | os.PathLike[str]
"""A back end, the name of one (`citations`, `searxng` or `brave`), the folder of an index, or `citations:` and one."""
NAMES = ("citations", "searxng", "brave")
ONLY_CITED = "citations:"


@contextmanager
def open_searches(
    wanted: SearchLike | Sequence[SearchLike], network: Network | None, named_hosts: Sequence[str]
) -> Iterator[tuple[tuple[Search, ...], "Client | None"]]:
    """The back ends, and an HTTP client unless all of them read local indexes."""
    named = list(map(_local, wanted if isinstance(wanted, Sequence) and not isinstance(wanted, str) else [wanted]))
    if not named:
        raise AboutnessError("name at least one search")
    if indexes := [each for each in named if isinstance(each, LocalIndex)]:
        named = [IndexedCitations(indexes) if each == "citations" else each for each in named]
    if len(local := tuple(each for each in named if isinstance(each, LocalIndex | IndexedCitations))) == len(named):
        yield local, None
        return
    from aboutness.corpus.search.downloads import addresses_of
    from aboutness.corpus.search.engines import Brave, SearXNG
    from aboutness.sources.web import Client

    with Client(network, addresses_of(named_hosts)) as client:

        def online(name: str) -> Search:
            return Citations() if name == "citations" else Brave(client) if name == "brave" else SearXNG(client)

        yield tuple(online(each) if isinstance(each, str) else each for each in named), client


def _local(search: SearchLike) -> Search | str:
    if not isinstance(search, str | os.PathLike):
        return search
    if isinstance(search, str) and (search in NAMES or (search.lower() in NAMES and not Path(search).exists())):
        return search.lower()
    if isinstance(search, str) and search.startswith(ONLY_CITED) and search != ONLY_CITED:
        return IndexedCitations([LocalIndex(os.path.expanduser(search.removeprefix(ONLY_CITED)))])  # noqa: PTH111
    if not Path(search).exists():
        # What was typed may be an address with a password, or a key, so it is quoted only if it looks like a path.
        shown = "an address (SearXNG's goes in SEARXNG_URL)" if "://" in str(search) else search
        raise AboutnessError(f"cannot search {shown}: name the folder of an index, or one of {', '.join(NAMES)}")
    return LocalIndex(search)
