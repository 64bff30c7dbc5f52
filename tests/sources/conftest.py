import socket

import pytest
from loopback import serve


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
