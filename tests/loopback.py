"""A real HTTP server on loopback.

    with serve({"/": page("Home", "Some text"), "/api": Reply(b"{}", 429, {"Retry-After": "1"})}) as site:
        fetch(site.url + "/")
        assert site.paths == ["/robots.txt", "/"]

A route is a body, a Reply, a list of these to be given in turn, or a function from a Request to one.
It is looked up with its query, then without, and then as "*". Anything else is a 404.
"""

import threading
import time
from collections.abc import Iterable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: bytes | str | Iterable[bytes] = b""
    """An iterable is sent in chunks, and need not end."""
    status: int = 200
    headers: dict[str, str | list[str]] = field(default_factory=dict)
    """A list is sent as a header for each of its values."""
    delay: float = 0


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes
    time: float

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


def page(title, text="", links=()):
    anchors = "".join(f'<a href="{link}">more</a> ' for link in links)
    return f"<!doctype html><html><title>{title}</title><body><p>{text or title}</p>{anchors}</body></html>"


def redirect(target, status=302):
    return Reply(status=status, headers={"Location": target})


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, routes, tls):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = dict(routes)
        self.requests = []
        self.closing = threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def reply_to(self, request):
        self.requests.append(request)
        keys = (key for key in (request.target, request.path, "*") if key in self.routes)
        reply = self.routes.get(next(keys, None), Reply("Not found", 404))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply):
            reply = reply(request)
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.reply_to(Request(self.command, self.path, self.headers, sent, time.monotonic()))
        self.server.closing.wait(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        framing = {"Content-Length": str(len(body))} if isinstance(body, bytes) else {"Transfer-Encoding": "chunked"}
        self.send_response(reply.status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | framing | reply.headers).items():
            for each in value if isinstance(value, list) else [value]:
                self.send_header(name, each)
        self.end_headers()
        if isinstance(body, bytes):
            self.wfile.write(body)
            return
        for chunk in body:
            if self.server.closing.is_set():
                break
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serve(routes=(), tls=None):
    """`tls` is a server's SSLContext, for HTTPS."""
    with Site(routes, tls) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
