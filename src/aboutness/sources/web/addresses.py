"""Addresses in the form in which they are fetched, and the origins that headers and passwords are given for."""

from yarl import URL

from aboutness.urls import host_key

MAX_URL_LENGTH = 8000


def parse(address: str) -> URL | None:
    """A fetchable address without its fragment, or None."""
    try:
        url = URL(address.strip().partition("#")[0])
        if url.scheme not in ("http", "https") or not url.host or not url.port or len(address) > MAX_URL_LENGTH:
            return None
    except ValueError:
        return None
    if url.explicit_port and url.is_default_port():
        url = url.with_port(None)
    return url.with_path("/", keep_query=True) if url.raw_path == "/" else url


def anonymous(url: URL) -> URL:
    return url if url.raw_user is None and url.raw_password is None else url.with_user(None)


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.host_port_subcomponent}"


def origins_meant_by(url: URL) -> set[str]:
    """What is given for a host holds there when it moves from HTTP to HTTPS, and never the other way."""
    return {origin(url), origin(url.with_scheme("https"))} if url.is_default_port() else {origin(url)}


def site_of(url: URL) -> str:
    """What a crawl stays on: the same for all the spellings of one host and port."""
    return host_key(origin(url))
