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
    """Sent only to the hosts that were named."""
    proxy: str | None = field(default=None, repr=False)
    """By default the system's, such as HTTPS_PROXY."""
    ignore_robots: bool = False
    """Only on the hosts that were named."""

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
    network: Network = field(default_factory=Network)


InputsLike = Inputs | Name | Iterable[Name]


def as_inputs(inputs: InputsLike) -> Inputs:
    if isinstance(inputs, Inputs):
        return inputs
    return Inputs((inputs,) if isinstance(inputs, str | os.PathLike | Document) else tuple(inputs))
