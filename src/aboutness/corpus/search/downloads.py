"""Downloads pages whose addresses came from a search or a manifest."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from aboutness.corpus.turns import awaited
from aboutness.sources.web import Client, Response
from aboutness.sources.web.network_zones import NetworkZone
from aboutness.sources.web.records import Request
from aboutness.urls import host_of


def addresses_of(hosts: Iterable[str]) -> list[str]:
    """Each host as an address: "example.org" becomes "http://example.org"."""
    return [host if "://" in host else f"http://{host}" for host in hosts]


class Downloader:
    """Fetches addresses that the user did not choose, so only the `trusted` hosts may be on a private network."""

    def __init__(self, client: Client, trusted: Iterable[str]) -> None:
        self._client = client
        self._trusted = set(map(host_of, addresses_of(trusted)))

    def download(self, urls: Sequence[str]) -> Iterator[Response]:
        """Fetches concurrently, within each host's rate limit and robots.txt, and yields in the order asked."""
        requests = (
            Request(url, None if host_of(url) in self._trusted else NetworkZone.PUBLIC, pages_only=True, pdf=True)
            for url in urls
        )
        started = deque(self._client.fetch(request) for request in requests)
        while started:
            yield awaited(started.popleft())
