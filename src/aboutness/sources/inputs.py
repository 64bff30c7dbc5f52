"""What to read, and how."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from aboutness.page import Document

Name = str | os.PathLike[str] | Document


@dataclass(frozen=True, slots=True)
class Inputs:
    names: tuple[Name, ...]
    """Files, folders, addresses, `-` for standard input, or documents in memory."""
    exclude: tuple[str, ...] = ()
    """Glob patterns for pages to leave unread, by their path under the named folder or in their address."""


InputsLike = Inputs | Name | Iterable[Name]


def as_inputs(inputs: InputsLike) -> Inputs:
    if isinstance(inputs, Inputs):
        return inputs
    return Inputs((inputs,) if isinstance(inputs, str | os.PathLike | Document) else tuple(inputs))
