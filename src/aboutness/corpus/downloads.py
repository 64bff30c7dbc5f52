"""Downloads pages whose addresses came from a search or a manifest."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from aboutness.page.records import host_of
from aboutness.sources.web import Client, Response
from aboutness.sources.web.records import Request
from aboutness.sources.web.zones import Zone


class Downloader:
    """Others chose these addresses, so they may lead to a private network only on the `trusted` hosts."""

    def __init__(self, client: Client, trusted: Iterable[str]) -> None:
        """`trusted` has host names or addresses."""
        self._client = client
        self._trusted = {host_of(each) or host_of(f"http://{each}") for each in trusted}

    def download(self, urls: Sequence[str]) -> Iterator[Response]:
        """All at once, at each host's pace and as its robots.txt allows, and in the order asked."""
        requests = (
            Request(url, None if host_of(url) in self._trusted else Zone.PUBLIC, pages_only=True) for url in urls
        )
        started = deque(self._client.start(self._client.session.fetch(request)) for request in requests)
        while started:
            yield started.popleft().result()
