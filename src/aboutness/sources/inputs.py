"""What to read, and how."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from aboutness.errors import AboutnessError
from aboutness.page import Document

Name = str | os.PathLike[str] | Document


@dataclass(frozen=True, slots=True)
class Network:
    """How addresses are fetched."""

    rate: float | None = None
    """Requests a second to each host, or 0 for no limit. By default 4, and no limit on this machine's own servers."""
    timeout: float = 30
    """Seconds for one request, its body included."""
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Extra request headers, sent only to the hosts that the user named."""
    proxy: str | None = field(default=None, repr=False)
    """By default the system's, such as HTTPS_PROXY."""
    ignore_robots: bool = False
    """Ignore robots.txt, but only on the hosts that the user named."""

    def __post_init__(self) -> None:
        if self.rate is not None and not self.rate >= 0:
            raise AboutnessError(f"the rate must be 0 or more requests a second, not {self.rate}")
        if not 0 < self.timeout < float("inf"):
            raise AboutnessError(f"the timeout must be more than 0 seconds, not {self.timeout}")
        for name, value in self.headers:
            # Neither part is quoted, since either may be a secret.
            if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or not value.isprintable():
                raise AboutnessError("a header must be written as 'Name: value', on one line")


@dataclass(frozen=True, slots=True)
class Inputs:
    names: tuple[Name, ...]
    """Files, folders, addresses, `-` for standard input, or documents in memory."""
    exclude: tuple[str, ...] = ()
    """Glob patterns for pages to leave unread, by their path under the named folder or in their address."""
    include: tuple[str, ...] = ()
    """If there are any, only pages that match one of these are read."""
    crawl: bool = False
    """Follow links, on the same site and under the folder of the address that was named."""
    max_pages: int | None = None
    """The most pages to fetch. A crawl stops at 10,000 by default."""
    max_depth: int | None = None
    """The most links to follow in a row from a named address."""
    restart: bool = False
    """Discard what an interrupted run over the same addresses has saved."""
    render: bool = False
    """Run each page's scripts in Chromium first."""
    network: Network = field(default_factory=Network)
    root: str | os.PathLike[str] | None = None
    """The site's top folder. A file or folder that is named inside it takes its pages' paths from there."""
    pdf: bool = False
    """Read PDF files as pages too. `index_pages` always does."""

    def __post_init__(self) -> None:
        if self.max_pages is not None and self.max_pages < 1:
            raise AboutnessError(f"the page limit must be at least 1, not {self.max_pages}")
        if self.max_depth is not None and not (self.crawl and self.max_depth >= 0):
            raise AboutnessError("a depth limit must be 0 or more, and needs --crawl")


InputsLike = Inputs | Name | Iterable[Name]


def as_inputs(inputs: InputsLike) -> Inputs:
    if isinstance(inputs, Inputs):
        return inputs
    return Inputs((inputs,) if isinstance(inputs, str | os.PathLike | Document) else tuple(inputs))
