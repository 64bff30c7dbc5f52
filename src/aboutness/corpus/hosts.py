"""Lists of hosts, as people type them."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from aboutness.errors import AboutnessError
from aboutness.sources.files.text import TextLine, read_text
from aboutness.sources.formats.tables import TableReader
from aboutness.urls import host_of, without_secrets

_COLUMNS = ("host", "hosts", "hostname", "domain", "domains", "site", "sites", "url", "urls")
_ENTRY = re.compile(r"""[^\s,;"']+""")
_NAME = re.compile(r"[\w-]+(\.[\w-]+)*|[\da-f:]+", re.ASCII)


def listed_hosts(values: Iterable[str]) -> tuple[str, ...]:
    """Each value names a file, which holds a list or a table of hosts, or is itself a list of hosts."""
    return tuple(entry for value in values for entry in _entries(value))


def host_names(entries: Iterable[str]) -> tuple[str, ...]:
    """The hosts, normalised and sorted. An entry may be a site's address, or start with `*.` or `www.`"""
    return tuple(sorted(set(map(_host_name, [entries] if isinstance(entries, str) else entries))))


def is_on(url: str, hosts: Collection[str]) -> bool:
    """Whether the address is on one of the hosts or a subdomain of one. `hosts` comes from `host_names`."""
    labels = _in_ascii(host_of(url) or "").split(".") if hosts else []
    return any(".".join(labels[start:]) in hosts for start in range(len(labels)))


def _entries(value: str) -> list[str]:
    if os.path.isfile(value):  # noqa: PTH113 (pathlib raises for a long list of hosts)
        entries = list(_file_entries(value))
    elif value.lower().endswith((".txt", ".csv", ".tsv", ".lst")):
        raise AboutnessError(f"{value}: no such file")
    else:
        entries = _ENTRY.findall(value)
    if not entries:
        raise AboutnessError(f"{value!r} names no host")
    return entries


def _file_entries(name: str) -> Iterator[str]:
    reader = TableReader(read_text(name), name, comments=("#",))
    if table := reader.with_header(_COLUMNS, lambda table: "." not in table.header_line):
        column = next(table.header.index(word) for word in _COLUMNS if word in table.header)
        lines = [TextLine(row.number, row.cells[column]) for row in table.rows if column < len(row.cells)]
    else:
        lines = reader.one_column(_COLUMNS)
    for number, text in lines:
        entries = _ENTRY.findall(text.partition("#")[0])
        # Read as a host, the "news" of a remark would stand for every site that ends in .news.
        if len(entries) > 1 and (word := next((entry for entry in entries if "." not in entry), None)):
            raise AboutnessError(
                f"{name}, line {number}: {without_secrets(word)[:80]!r} is not a host; put a # before a remark, "
                "or give the column of hosts the header 'host'"
            )
        yield from entries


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
