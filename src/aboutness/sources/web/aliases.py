"""Turns the addresses of a production site into those of the staging copy that is being audited."""

import re
from contextlib import suppress

from yarl import URL

from aboutness.sources.web.addresses import origin, site_of
from aboutness.sources.web.network_zones import NetworkZone, zone_of

_STAGING_HOST = re.compile(r"(?:^|[.-])(?:staging|stg|preprod|preview|uat)\d*[.-].*\.")


def is_local(url: URL) -> bool:
    with suppress(ValueError):
        return zone_of(url.host or "") is not NetworkZone.PUBLIC
    return f".{url.host}".endswith(".localhost")


def looks_like_copy(home: URL, target: URL) -> bool:
    """Whether `home` looks like a staging copy of `target`: it is local, or has a name such as staging.example.org."""
    is_named_so = bool(_STAGING_HOST.search(home.host or "")) and not _STAGING_HOST.search(target.host or "")
    return not is_local(target) and (is_local(home) or is_named_so)


class Aliases:
    def __init__(self) -> None:
        self.copies: dict[str, tuple[str, str]] = {}
        """For each production site, the folder that the copy leaves out of its paths, and the copy's origin."""

    def add(self, production: URL, staging: URL, folder: str = "") -> None:
        self.copies.setdefault(site_of(production), (folder, origin(staging)))

    def is_copy(self, url: URL) -> bool:
        return any(origin(url) == staging for _, staging in self.copies.values())

    def local(self, url: URL) -> URL:
        """The staging copy's address for a production address. Any other address is returned as it is."""
        if not self.copies or not (copy := self.copies.get(site_of(url))):
            return url
        folder, staging = copy
        if not f"{url.raw_path}/".startswith(f"{folder}/"):
            return url
        path = url.raw_path.removeprefix(folder) or "/"
        return URL(staging + path + (f"?{url.raw_query_string}" if url.raw_query_string else ""), encoded=True)
