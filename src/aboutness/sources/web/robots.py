"""robots.txt, by RFC 9309."""

import re
from dataclasses import dataclass

from protego import Protego

from aboutness.messages import message
from aboutness.sources.web.records import Cause, Refusal, Response

AGENT = "aboutness"
PARSED_BYTES = 512 * 1024
KEPT_SECONDS = 24 * 3600
# A failure to fetch robots.txt is forgotten sooner, so that it does not block a host for the rest of a long run.
FAILURE_KEPT_SECONDS = 300
LONGEST_CRAWL_DELAY = 30

_AGENT_LINE = re.compile(r"^[ \t]*user[- ]?agent[ \t]*[: \t][ \t]*(\*(?!\S)|\*?[\w-]*).*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Robots:
    rules: Protego | None = None
    unreachable: str | None = None
    """Why nothing may be fetched."""
    delay: float = 0
    sitemaps: tuple[str, ...] = ()
    cause: Cause = Cause.TEMPORARY

    def check(self, url: str) -> None:
        if self.unreachable:
            raise Refusal(self.unreachable, self.cause)
        if self.rules and not self.rules.can_fetch(url, AGENT):
            raise Refusal(message("fetch.forbidden"), Cause.DEAD_END)


def robots_from(response: Response) -> Robots:
    """Section 2.3.1: a missing file allows everything, and one that cannot be reached allows nothing."""
    status = response.status
    if response.is_dead_end:
        return Robots()
    if status is None or status >= 500 or status == 429:
        reason = message("fetch.robots", problem=response.problem or "")
        return Robots(unreachable=reason, cause=response.cause or Cause.TEMPORARY)
    if response.problem:
        return Robots()
    lines = response.body[:PARSED_BYTES].decode("utf-8-sig", errors="replace").splitlines()
    rules = Protego.parse("\n".join(_AGENT_LINE.sub(_plain_agent, line.partition("#")[0]) for line in lines))
    delay = rules.crawl_delay(AGENT) or 0
    return Robots(rules, delay=min(delay, LONGEST_CRAWL_DELAY) if delay > 0 else 0, sitemaps=tuple(rules.sitemaps))


def _plain_agent(line: re.Match[str]) -> str:
    """Section 2.2.1 matches the whole name. Protego takes "about" for us, and "aboutness/0.1" for someone else."""
    name = line[1].lower()
    return f"user-agent: {name if name == '*' else AGENT if name.lstrip('*') == AGENT else 'other'}"
