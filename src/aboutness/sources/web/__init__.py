"""The one HTTP client, and the crawler and browser that use it. Importing this package loads aiohttp."""

from aboutness.sources.web.client import Client
from aboutness.sources.web.records import Api, Response
from aboutness.sources.web.session import USER_AGENT

__all__ = ["USER_AGENT", "Api", "Client", "Response"]
