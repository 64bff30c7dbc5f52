"""Keeps what a public page says from reaching a private network."""

import asyncio
import socket
from contextlib import suppress
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from aiohttp import ThreadedResolver
from aiohttp.abc import ResolveResult

_NAT64 = IPv6Network("64:ff9b::/96")
PRIVATE_SUFFIXES = (".localhost", ".local", ".internal", ".home.arpa")


class NetworkZone(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    LINK_LOCAL = "link-local"
    LOOPBACK = "loopback"

    def is_open_to(self, found_in: "NetworkZone | None") -> bool:
        return self is NetworkZone.PUBLIC or found_in in (None, self)


def zone_of(address: str) -> NetworkZone:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    if ip.is_loopback or ip.is_unspecified:
        return NetworkZone.LOOPBACK
    if ip.is_link_local:
        return NetworkZone.LINK_LOCAL
    return NetworkZone.PUBLIC if ip.is_global and not ip.is_multicast else NetworkZone.PRIVATE


class ZoneResolver(ThreadedResolver):
    """Finds each host's zone once, and then connects only within it. This defeats DNS rebinding."""

    def __init__(self) -> None:
        super().__init__()
        self._lookups: dict[str, asyncio.Task[NetworkZone]] = {}

    async def zone(self, host: str) -> NetworkZone:
        if host not in self._lookups:
            self._lookups[host] = asyncio.create_task(self._place(host))
        lookup = self._lookups[host]
        return lookup.result() if lookup.done() else await asyncio.shield(lookup)

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if host not in self._lookups:  # Only a proxy's host has no zone.
            return found
        zone = await self.zone(host)
        if allowed := [each for each in found if zone_of(each["host"]) is zone]:
            return allowed
        raise OSError(f"{host} has moved to another network")

    async def _place(self, host: str) -> NetworkZone:
        with suppress(ValueError):
            return zone_of(host)
        try:
            found = await super().resolve(host, 0, socket.AF_UNSPEC)
        except (OSError, UnicodeError):
            # Behind a proxy, only the proxy may know a name.
            name = host.rstrip(".")
            return NetworkZone.PRIVATE if "." not in name or name.endswith(PRIVATE_SUFFIXES) else NetworkZone.PUBLIC
        zones = {zone_of(each["host"]) for each in found}
        return next((zone for zone in NetworkZone if zone in zones), NetworkZone.PUBLIC)
