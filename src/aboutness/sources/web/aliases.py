"""Turns the addresses of a production site into those of the staging copy that is being audited."""

from yarl import URL

from aboutness.sources.web.addresses import origin, site_of


class Aliases:
    def __init__(self) -> None:
        self.copies: dict[str, tuple[str, str]] = {}
        """For each production site, the folder that the copy leaves out of its paths, and the copy's origin."""

    def add(self, production: URL, staging: URL, folder: str = "") -> None:
        self.copies.setdefault(site_of(production), (folder, origin(staging)))

    def local(self, url: URL) -> URL:
        """The address itself, unless it is production's."""
        if not self.copies or not (copy := self.copies.get(site_of(url))):
            return url
        folder, staging = copy
        if not f"{url.raw_path}/".startswith(f"{folder}/"):
            return url
        path = url.raw_path.removeprefix(folder) or "/"
        return URL(staging + path + (f"?{url.raw_query_string}" if url.raw_query_string else ""), encoded=True)
