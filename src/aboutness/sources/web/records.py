"""What is asked of a server, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from aboutness.page import Document
from aboutness.sources.formats.http_messages import DEAD_LINK, describe_status, document_from, not_fetched
from aboutness.sources.web.network_zones import NetworkZone

REDIRECTS = frozenset({301, 302, 303, 307, 308})


class Cause(Enum):
    """Why a request got no usable answer."""

    DEAD_END = auto()
    """There is no page that we may read: robots.txt forbids it, or its redirects lead nowhere."""
    TEMPORARY = auto()
    BAD_BODY = auto()
    """It is damaged or too large."""
    PRIVATE_HOST = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Api:
    """A service's own rules, which take the place of robots.txt and of the usual rate."""

    interval: float = 0
    """Seconds between requests."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Dropped on a redirect to another host."""
    retries: int = 2
    backoff: float = 0.5
    """Seconds before the first retry, where the service does not say. It doubles each time."""


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    found_in: NetworkZone | None
    """The zone of the page that gave this address, or None for an address that the user gave."""
    api: Api | None = None
    method: str = "GET"
    body: bytes | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Dropped on a redirect to another host."""
    is_users: bool = True
    """False where another site's script asks, which must not borrow the user's headers."""
    obeys_robots: bool = True
    pages_only: bool = False
    """Leave the body unread if its type shows that it is no page."""
    pdf: bool = False
    """A PDF file counts as a page."""
    stays_on_site: bool = False
    """Give back a redirect to another site, and do not follow it."""


@dataclass(frozen=True, slots=True)
class Response:
    requested: str
    url: str
    """After redirects."""
    status: int | None = None
    """None where there was no usable answer, and then `failure` says why."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """With their names in lower case."""
    body: bytes = field(default=b"", repr=False)
    """Decompressed."""
    failure: str | None = None
    """It never quotes a header or a query, which may hold a secret."""
    zone: NetworkZone = NetworkZone.PUBLIC
    cause: Cause | None = None

    @property
    def is_dead_end(self) -> bool:
        return self.cause is Cause.DEAD_END

    @property
    def is_private(self) -> bool:
        """It was not asked for, since it is on a private network that the user did not name."""
        return self.cause is Cause.PRIVATE_HOST

    @property
    def is_temporary(self) -> bool:
        """Whether the same request may fare better later."""
        if self.status is None:
            return self.cause is Cause.TEMPORARY
        return self.status >= 500 or self.status in (408, 429)

    @property
    def hides_page(self) -> bool:
        return bool(self.problem) and not self.is_dead_end and self.status not in DEAD_LINK

    @property
    def problem(self) -> str | None:
        """Why this is not a success, if it is not."""
        if self.status is None:
            return self.failure
        return None if 200 <= self.status < 300 else describe_status(self.status)

    def document(self, *, pdf: bool = False) -> Document:
        """The page under its final address, or the failure under the address that was asked for."""
        if self.status is None:
            return not_fetched(self.requested, self.failure or "", hides_page=self.hides_page)
        if self.problem:
            return document_from(self.requested, self.status, self.headers, b"")
        return document_from(self.url, self.status, self.headers, self.body, pdf=pdf)


class Refusal(Exception):
    """A request was not made, or not finished. The message is the reason that users see."""

    def __init__(self, reason: str, cause: Cause = Cause.OTHER) -> None:
        super().__init__(reason)
        self.cause = cause
