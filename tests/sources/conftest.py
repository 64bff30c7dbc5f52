import socket
from operator import attrgetter
from typing import NamedTuple

import pytest
from loopback import serve

from aboutness.page import Obstacle
from aboutness.parallel import Workers
from aboutness.sources import Inputs, map_pages


@pytest.fixture
def site():
    with serve() as server:
        yield server


@pytest.fixture
def other():
    with serve() as server:
        yield server


@pytest.fixture
def dns(monkeypatch):
    """A table of names, each with the answers to give in turn. No other name is looked up."""
    table = {}
    real = socket.getaddrinfo

    def lookup(host, *arguments, **options):
        answers = table.get(host, [host] if host == "127.0.0.1" else None)
        if answers is None:
            raise socket.gaierror(socket.EAI_NONAME, "unknown name")
        options["flags"] = socket.AI_NUMERICHOST
        return real(answers.pop(0) if len(answers) > 1 else answers[0], *arguments[:1], **options)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    return table


class Seen(NamedTuple):
    source: str
    title: str | None
    obstacle: Obstacle | None
    text: str


@pytest.fixture
def read():
    """What `map_pages` finds for some names, with the options of `Inputs`."""

    def run(*names, workers=1, **options):
        fields = attrgetter(*Seen._fields)
        return [Seen(*each) for each in map_pages(fields, Inputs(names, **options), workers=Workers(workers))]

    return run
