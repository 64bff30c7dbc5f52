"""Speaks to MediaWiki by Wikimedia's robot policy: the Action API, in its first JSON format, and REST for HTML."""

import re
import time
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from urllib.parse import quote, urlencode, urlsplit

import msgspec
from msgspec import Struct, field

from aboutness.errors import AboutnessError
from aboutness.sources.web import Api, Client, Response
from aboutness.sources.web.pacing import LONGEST_WAIT, retry_after

# Wikimedia allows 200 requests a minute to a client that gives a contact.
INTERVAL = 0.31
# Wikimedia's policy: after a reply that took over 1 second, rest for 5.
SLOW_REPLY, REST_AFTER_SLOW_REPLY = 1, 5
# Seconds that the database replicas may lag before we wait, and the least that we then wait.
MAXLAG = 5
LAG_RETRIES = 6
LONGEST_QUERY = 4000
# These are about the server. Any other code is about the page that was asked for.
_OUTAGES = ("ratelimited", "readonly", "readapidenied", "internal_api_error")

Parameters = Mapping[str, str | int]


class Rename(Struct):
    to: str
    source: str = field(name="from")


class Revision(Struct):
    revid: int


class WikiPage(Struct):
    """A flag, such as `missing`, is set when it is there at all: its value is an empty string."""

    title: str = ""
    ns: int = 0
    missing: str | None = None
    invalid: str | None = None
    fullurl: str = ""
    pagelanguage: str = ""
    pageprops: dict[str, str] = {}
    revisions: list[Revision] = []


class Rights(Struct):
    text: str = ""
    url: str = ""


class WikiQuery(Struct):
    pages: dict[str, WikiPage] = {}
    normalized: list[Rename] = []
    converted: list[Rename] = []
    redirects: list[Rename] = []
    categorymembers: list[WikiPage] = []
    rightsinfo: Rights | None = None


class ApiError(Struct):
    code: str
    info: str = ""


class Reply(Struct):
    query: WikiQuery | None = None
    error: ApiError | None = None
    continuation: dict[str, str | int] = field(name="continue", default_factory=dict)


class Refused(AboutnessError):
    """The wiki works, but will not give this page. It fails one topic, while any other error stops the run."""


class MediaWiki:
    def __init__(self, client: Client, contact: str) -> None:
        self._client, self._rested_at = client, 0.0
        safe_contact = quote(" ".join(contact.split()), safe=" @:/;,+=?&#%<>", errors="replace")
        agent = f"aboutness/{version('aboutness')} ({safe_contact})"
        self._rules = Api(INTERVAL, {"user-agent": agent}, retries=3)

    def query(self, api: str, parameters: Parameters) -> Iterator[WikiQuery]:
        """Each part of the answer, following continuation to its end."""
        continuation: Parameters = {"continue": ""}
        sent = set()
        while continuation:
            if (key := urlencode(continuation)) in sent:
                raise AboutnessError(f"{_host(api)} sends the same continuation again and again")
            sent.add(key)
            reply = self._ask(api, {"action": "query", **parameters, **continuation})
            yield reply.query or WikiQuery()
            continuation = reply.continuation

    def render(self, api: str, revision: int) -> str:
        response = self._call(re.sub(r"[^/]*$", f"rest.php/v1/revision/{revision}/html", api, count=1))
        is_about_page = response.status in (400, 403, 404) and "json" in response.headers.get("content-type", "")
        if is_about_page:
            raise Refused(f"{_host(api)} did not render revision {revision}: {response.problem}")
        if response.status == 404:
            raise AboutnessError(f"{_host(api)} has no rest.php beside its api.php, as MediaWiki 1.39 and later have")
        if response.problem:
            raise AboutnessError(f"cannot get topics from {_host(api)}: {response.problem}")
        if b"data-mw-section-id" not in response.body:
            raise AboutnessError(f"{_host(api)} did not answer as MediaWiki does: it sent no article")
        return response.body.decode(errors="replace")

    def _call(self, url: str, query: Parameters | None = None, form: Parameters | None = None) -> Response:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start = time.monotonic()
        response = self._client.call(self._rules, url, query, form=form)
        if (end := time.monotonic()) - start > SLOW_REPLY:
            self._rested_at = end + REST_AFTER_SLOW_REPLY
        return response

    def _ask(self, api: str, parameters: Parameters) -> Reply:
        parameters = {**parameters, "format": "json", "maxlag": MAXLAG}
        query, form = (None, parameters) if len(urlencode(parameters)) > LONGEST_QUERY else (parameters, None)
        for retries_left in reversed(range(LAG_RETRIES + 1)):
            response = self._call(api, query, form)
            if response.status == 404:
                raise Refused(f"there is no MediaWiki API at {_host(api)}")
            if response.problem:
                raise AboutnessError(f"cannot get topics from {_host(api)}: {response.problem}")
            try:
                reply = msgspec.json.decode(response.body, type=Reply)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise AboutnessError(f"{_host(api)} did not answer as MediaWiki does: {error}") from error
            if not reply.error:
                return reply
            if reply.error.code != "maxlag":
                kind = AboutnessError if reply.error.code.startswith(_OUTAGES) else Refused
                raise kind(f"{_host(api)} answered {reply.error.code}: {reply.error.info[:300]}")
            wait = max(MAXLAG, retry_after(response.headers) or 0)
            if not retries_left or wait > LONGEST_WAIT:
                break
            time.sleep(wait)
        raise AboutnessError(f"{_host(api)} is too busy (maxlag); try again later")


def _host(api: str) -> str:
    """The API's host, without any password."""
    return urlsplit(api).netloc.rpartition("@")[2]
