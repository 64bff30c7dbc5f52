"""Web search engines. Their addresses and keys come from the environment, and reach no message and no file."""

import os
import time
from typing import TypeVar

import msgspec

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.search.interface import Query
from aboutness.errors import AboutnessError
from aboutness.sources.web import Api, Client, Response

Reply = TypeVar("Reply")
MOST_PAGES = 10


class _Hit(msgspec.Struct):
    url: str | None = None


class _SearxHit(_Hit):
    engines: list[str] = []


class _SearxReply(msgspec.Struct):
    results: list[_SearxHit]
    unresponsive_engines: list[tuple[str, object]] = []
    """Each engine's name and error message."""

    @property
    def silent(self) -> set[str]:
        return {name for name, _ in self.unresponsive_engines}


class SearXNG:
    name = "searxng"

    # Any engine that works has results for this.
    _TRIAL_QUERY = "the"

    def __init__(self, client: Client) -> None:
        address = _setting("SEARXNG_URL", "the address of a SearXNG instance").rstrip("/")
        self.url = f"{address.removesuffix('/search')}/search"
        self._client = client
        self._working: set[str] = set()

    def search(self, query: Query) -> list[str]:
        found: dict[str, None] = {}
        # There is no page size to ask for, and no total.
        for page in range(1, MOST_PAGES + 1):
            reply, before = self._page(query.text, query.topic.language, page), len(found)
            if not reply.results and not self._was_answered(reply, query.topic.language):
                raise SearchUnavailable(f"SearXNG's engines did not answer: {str(reply.unresponsive_engines)[:200]}")
            found |= dict.fromkeys(hit.url for hit in reply.results if hit.url)
            if len(found) == before or len(found) >= query.limit:
                break
        return list(found)[: query.limit]

    def _was_answered(self, reply: _SearxReply, language: str) -> bool:
        """Whether an empty reply means that there are no hits, and not that every engine failed.

        A reply names only the engines that failed, so working ones are known from earlier hits or a trial query.
        """
        if not reply.silent or self._working - reply.silent:
            return True
        trial = self._page(self._TRIAL_QUERY, language, 1)
        return any(not hit.engines or set(hit.engines) - reply.silent for hit in trial.results if hit.url)

    def _page(self, text: str, language: str, page: int) -> _SearxReply:
        asked = {"q": text, "format": "json", "pageno": str(page), "language": language}
        response = self._client.call(Api(), self.url, asked)
        if response.status == 400:
            raise AboutnessError(f"SearXNG refused the query {text!r} in the language {language!r} as invalid")
        if response.status == 403:
            raise SearchUnavailable("SearXNG refuses JSON (HTTP 403): list json under search.formats in its settings")
        if response.status == 429:
            raise SearchUnavailable("SearXNG limits our requests (HTTP 429): turn off server.limiter in its settings")
        reply = _decoded("SearXNG", response, _SearxReply)
        self._working.update(engine for hit in reply.results for engine in hit.engines)
        return reply


class _BraveHits(msgspec.Struct):
    results: list[_Hit] = []


class _BraveQuery(msgspec.Struct):
    more_results_available: bool | None = None


class _BraveReply(msgspec.Struct):
    type: str | None = None
    web: _BraveHits | None = None
    query: _BraveQuery | None = None
    error: object = None


class Brave:
    name = "brave"

    _PAGE_SIZE, _MOST_WORDS, _MOST_CHARACTERS = 20, 50, 400
    _LONGEST_WAIT = 5

    def __init__(self, client: Client) -> None:
        self.url = os.environ.get("BRAVE_API_URL") or "https://api.search.brave.com/res/v1/web/search"
        key = _setting("BRAVE_API_KEY", "your key for the Brave Search API")
        # Brave refuses an Accept header with several types.
        headers = {"X-Subscription-Token": key, "Accept": "application/json"}
        self._client, self._api = client, Api(headers=headers, backoff=1)

    def search(self, query: Query) -> list[str]:
        found: dict[str, None] = {}
        size = min(query.limit, self._PAGE_SIZE)
        for page in range(min(MOST_PAGES, -(-query.limit // size))):
            reply = self._page(query, size, page)
            hits = reply.web.results if reply.web else []
            found |= dict.fromkeys(hit.url for hit in hits if hit.url)
            has_more = reply.query.more_results_available if reply.query else None
            if not (len(hits) == size if has_more is None else has_more):
                break
        return list(found)[: query.limit]

    def _page(self, query: Query, size: int, page: int) -> _BraveReply:
        language = query.topic.language
        asked: dict[str, str | int] = {
            "q": " ".join(query.text.split()[: self._MOST_WORDS])[: self._MOST_CHARACTERS],
            "count": size,
            "offset": page,
            "search_lang": {"zh": "zh-hans", "ja": "jp", "pt": "pt-pt", "no": "nb"}.get(language, language),
            "result_filter": "web",
            "spellcheck": "false",
            "text_decorations": "false",
        }
        response = self._client.call(self._api, self.url, asked)
        # Each header has the figure for this second first, and then that for the month.
        most, left, reset = (
            response.headers.get(f"x-ratelimit-{name}", "").replace(" ", "").split(",")
            for name in ("limit", "remaining", "reset")
        )
        if response.status == 429:
            # A limit of 0 means that the month has none.
            is_spent = left[1:] == ["0"] and most[1:] != ["0"]
            raise SearchUnavailable(
                f"Brave's {'quota for the month is spent' if is_spent else 'rate limit was reached'}"
            )
        if response.status == 422 and b"VALIDATION" in response.body:
            raise AboutnessError(f"Brave refused the query {asked['q']!r} in the language {language!r} as invalid")
        if response.status == 401 or b"SUBSCRIPTION_TOKEN_INVALID" in response.body[:500]:
            raise SearchUnavailable("Brave refused the key in BRAVE_API_KEY")
        reply = _decoded("Brave", response, _BraveReply)
        # A reply with no hits lacks `web`, but still has `type` or `query`.
        if reply.error or not (reply.type == "search" or reply.query or reply.web):
            raise SearchUnavailable("Brave answered with something other than search results")
        if left[0] == "0" and reset[0].isdecimal():
            time.sleep(min(int(reset[0]), self._LONGEST_WAIT))
        return reply


def _setting(name: str, meaning: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise AboutnessError(f"set the environment variable {name} to {meaning}")
    return value


def _decoded(engine: str, response: Response, shape: type[Reply]) -> Reply:
    """An error's body is never quoted, since it may repeat the key."""
    if response.problem:
        raise SearchUnavailable(f"{engine} is not available: {response.problem}")
    try:
        return msgspec.json.decode(response.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SearchUnavailable(f"{engine} answered with something other than search results") from error
