"""Has the Wayback Machine save a corpus's sources, so that it can be rebuilt when they are gone."""

import os
from collections.abc import Iterator
from pathlib import Path

from aboutness.corpus.store.manifest import read_manifest
from aboutness.corpus.wayback.client import Wayback
from aboutness.sources import Network
from aboutness.sources.web import Client


def archive_corpus(
    folder: str | os.PathLike[str], *, network: Network | None = None
) -> Iterator[tuple[str, str | None]]:
    """Yield each address, with the reason if it was not saved. This makes the addresses public.

    The archive skips a page that it has saved in the last 30 days, so an interrupted run can simply be repeated.
    """
    listings = read_manifest(Path(folder)).topics
    urls = dict.fromkeys(source.url for listing in listings for source in listing.sources if not source.archive_url)
    with Client(network) as client:
        wayback = Wayback(client)
        for url in urls:
            yield url, wayback.save(url) if wayback.may_know(url) else "it is not a public web address"
