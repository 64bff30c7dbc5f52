"""Lists of hosts, as people type them."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import read_text
from aboutness.urls import host_of, without_secrets

_SEPARATORS = re.compile(r"""[\s,;"']+""")
_NAME = re.compile(r"[\w-]+(\.[\w-]+)*|[\da-f:]+", re.ASCII)


def listed_hosts(values: Iterable[str]) -> tuple[str, ...]:
    """Each value is a file of hosts, with comments after a `#`, or else hosts itself."""
    return tuple(entry for value in values for entry in _entries(value))


def host_names(entries: Iterable[str]) -> tuple[str, ...]:
    """In one spelling and in order. An entry may be a site's address, or start with `*.` or `www.`"""
    return tuple(sorted(set(map(_host_name, [entries] if isinstance(entries, str) else entries))))


def is_on(url: str, hosts: Collection[str]) -> bool:
    """Whether the address is on one of the hosts, which are as `host_names` gives them, or under one."""
    labels = _in_ascii(host_of(url) or "").split(".") if hosts else []
    return any(".".join(labels[start:]) in hosts for start in range(len(labels)))


def _entries(value: str) -> Iterator[str]:
    if Path(value[:4000]).is_file():
        text = re.sub("#.*", "", read_text(value))
    elif value.lower().endswith((".txt", ".csv", ".tsv", ".lst")):
        raise AboutnessError(f"{value}: no such file")
    else:
        text = value
    if not text.strip():
        raise AboutnessError(f"{value!r} names no host")
    return filter(None, _SEPARATORS.split(text))


def _host_name(entry: str) -> str:
    address = entry.strip().lstrip("*.")
    address = address if "://" in address else f"http://{address}"
    if not _NAME.fullmatch(name := _in_ascii(host_of(address) or "")):
        raise AboutnessError(f"{without_secrets(entry)[:80]!r} is not the name of a host, such as example.org")
    if address.split("/", 3)[3:] not in ([], [""]):
        raise AboutnessError(f"a list of hosts cannot name a part of a site: write {name} for all of it")
    return name


def _in_ascii(host: str) -> str:
    with suppress(UnicodeError):
        return host.rstrip(".").encode("idna").decode()
    return host
