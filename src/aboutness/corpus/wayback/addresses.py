"""Addresses in the Wayback Machine, and the pages that they stand for."""

import os
import re
from typing import NamedTuple

from aboutness.urls import host_of

WAYBACK = "https://web.archive.org"
_CAPTURE = re.compile(r"(https?://[^/]+)/web/(\d{14})(?:[a-z]{2}_)?/(https?:)/+(.+)")
_SAVE_PAGE_NOW = re.compile(r"[^?]*archive\.org\.?(:\d+)?/+save", re.IGNORECASE)


class Archived(NamedTuple):
    url: str
    """The page's own address."""
    stamp: str
    bare: str
    """Where the archive gives the page as it was, with no toolbar."""


def archived(address: str) -> Archived | None:
    """What an address in the Wayback Machine stands for. Wikipedia cites many."""
    found = _CAPTURE.fullmatch(address)
    if not found or not (host_of(found[1]) == host_of(WAYBACK) or found[1] == wayback_url()):
        return None
    archive, stamp, url = found[1], found[2], f"{found[3]}//{found[4]}"
    return Archived(url, stamp, f"{archive}/web/{stamp}id_/{url}")


def original_address(address: str) -> str:
    """The page that an address in the Wayback Machine stands for, or else the address itself."""
    return copy.url if (copy := archived(address)) else address


def capture_address(stamp: str, url: str) -> str:
    return f"{WAYBACK}/web/{stamp}/{url}"


def wayback_url() -> str:
    return (os.environ.get("WAYBACK_URL") or WAYBACK).rstrip("/")


def is_safe_to_request(address: str) -> bool:
    """False for anything but a web address, and for Save Page Now, which publishes a page when it is requested."""
    return bool(host_of(address)) and not _SAVE_PAGE_NOW.match(address)
