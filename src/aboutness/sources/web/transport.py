"""One request and its answer, within the limits on time and size."""

import os
import platform
import ssl
from collections.abc import Mapping
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from aboutness.errors import AboutnessError
from aboutness.messages import message, message_of
from aboutness.page import MAX_PAGE_BYTES
from aboutness.sources.formats.http_bodies import BodyError, inflate, too_large
from aboutness.sources.formats.http_messages import may_be_page, may_be_pdf
from aboutness.sources.formats.sitemaps import MAX_SITEMAP_BYTES
from aboutness.sources.inputs import Network
from aboutness.sources.web.addresses import parse
from aboutness.sources.web.network_zones import NetworkZone, ZoneResolver
from aboutness.sources.web.records import REDIRECTS, Cause, Refusal, Request, Response

_LONGEST_HEADER = 2**16
# Sites send a header for each cookie and each file to preload, and aiohttp stops at 128.
_MOST_HEADERS = 2000
# Reading a short body that nobody wants is cheaper than opening another connection.
_WORTH_DRAINING = 2**15


class DroppedConnection(Refusal):
    """The connection failed in a way that may not happen twice."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, Cause.TEMPORARY)


class Transport:
    def __init__(self, network: Network) -> None:
        self._timeout = network.timeout
        self._proxy = _proxy_address(network.proxy) if network.proxy else None
        self._system_proxies = getproxies()
        self.resolver = ZoneResolver()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(resolver=self.resolver, limit=0, ttl_dns_cache=300, ssl=_ssl_context()),
            timeout=aiohttp.ClientTimeout(total=network.timeout),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
            max_headers=_MOST_HEADERS,
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, request: Request, url: URL, headers: Mapping[str, str], zone: NetworkZone) -> Response:
        try:
            async with self._session.request(
                request.method,
                url,
                headers=headers,
                data=request.body,
                allow_redirects=False,
                proxy=self._proxy or self._system_proxy(url, zone),
            ) as answer:
                fields = {name.lower(): value for name, value in answer.headers.items()}
                if "set-cookie" in fields:
                    fields["set-cookie"] = "\n".join(answer.headers.getall("set-cookie"))
                body = await _body(request, answer, fields)
                return Response(request.url, str(url), answer.status, fields, body, zone=zone)
        except TimeoutError as error:
            raise Refusal(message("fetch.timeout", seconds=self._timeout), Cause.TEMPORARY) from error
        except BodyError as error:
            raise Refusal(message_of(error), Cause.BAD_BODY) from error
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise _explain(error, url) from error

    def _system_proxy(self, url: URL, zone: NetworkZone) -> URL | None:
        address = self._system_proxies.get(url.scheme) or self._system_proxies.get("all")
        if not address or zone is NetworkZone.LOOPBACK or proxy_bypass(url.host_port_subcomponent or ""):
            return None
        return _proxy_address(address)


def _ssl_context() -> ssl.SSLContext | bool:
    """python.org's build for macOS reads no keychain and comes with no root certificates, so it gets Mozilla's."""
    if platform.system() != "Darwin" or os.environ.keys() & {"SSL_CERT_FILE", "SSL_CERT_DIR"}:
        return True
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _proxy_address(address: str) -> URL:
    if url := parse(address if "://" in address else f"http://{address}"):
        return url
    raise AboutnessError("the proxy must be an http:// or https:// address")


async def _body(request: Request, answer: aiohttp.ClientResponse, headers: Mapping[str, str]) -> bytes:
    content_type = headers.get("content-type", "")
    is_page = answer.status < 300 and (may_be_page(content_type) or (request.pdf and may_be_pdf(content_type)))
    if answer.status in REDIRECTS or (request.pages_only and not is_page):
        if answer.content_length is not None and answer.content_length <= _WORTH_DRAINING:
            await answer.read()
        return b""
    limit = MAX_PAGE_BYTES if request.pages_only else MAX_SITEMAP_BYTES
    if (answer.content_length or 0) > limit:
        raise too_large(limit)
    parts, size = [], 0
    while part := await answer.content.readany():
        parts.append(part)
        if (size := size + len(part)) > limit:
            raise too_large(limit)
    return inflate(b"".join(parts), headers.get("content-encoding", ""), limit)


def _explain(error: Exception, url: URL) -> Refusal:
    """aiohttp's own messages quote the whole address, and a proxy's password with it."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            detail = getattr(error.certificate_error, "verify_message", "it could not be verified")
            return Refusal(message("fetch.certificate", host=url.host or "", detail=detail.rstrip(".")))
        case aiohttp.ClientSSLError():
            return Refusal(message("fetch.insecure", host=url.host or ""))
        case aiohttp.ClientProxyConnectionError():
            return DroppedConnection(message("fetch.no-proxy"))
        case aiohttp.ClientHttpProxyError():
            return Refusal(message("fetch.proxy-status", status=error.status), Cause.TEMPORARY)
        case aiohttp.ClientConnectorDNSError():
            return Refusal(message("fetch.no-host", host=error.host))
        case aiohttp.ClientConnectorError():
            failure = message("fetch.no-connection", host=url.host_port_subcomponent or "")
            detail = error.errno and os.strerror(error.errno)
            return DroppedConnection(message("obstacle.at", place=failure, reason=detail) if detail else failure)
        case aiohttp.ClientResponseError():
            return Refusal(message("fetch.not-http"))
        case ValueError():
            return Refusal(message("fetch.bad-request"))
    return DroppedConnection(message("fetch.closed"))
