"""Spaces out the requests to one host, and waits when it asks."""

import asyncio
import time
from collections.abc import Mapping
from datetime import UTC
from email.utils import parsedate_to_datetime

from aboutness.messages import message
from aboutness.sources.web.records import Cause, Refusal

CONNECTIONS_PER_HOST = 4
LONGEST_WAIT = 120


class Pacer:
    def __init__(self) -> None:
        self.connections = asyncio.Semaphore(CONNECTIONS_PER_HOST)
        self._queue = asyncio.Lock()
        self._last_start = -float("inf")
        self._paused_until = 0.0

    @property
    def is_closed(self) -> bool:
        return self._paused_until - time.monotonic() > LONGEST_WAIT

    async def take_turn(self, interval: float) -> None:
        async with self._queue:
            # A pause may begin while this request waits.
            while (wait := max(self._last_start + interval, self._paused_until) - time.monotonic()) > 0:
                if self.is_closed:
                    raise Refusal(message("fetch.pause", seconds=LONGEST_WAIT), Cause.TEMPORARY)
                await asyncio.sleep(wait)
            self._last_start = time.monotonic()

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The header holds a number of seconds or a date (RFC 9110, section 10.2.3)."""
    value = headers.get("retry-after", "").strip()
    try:
        if value.replace(".", "", 1).isdecimal():
            return float(value[:12])
        date = parsedate_to_datetime(value)
        return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None
