"""Where candidate pages come from. A back end is any object that fits `Search`."""

from aboutness.corpus.errors import SearchUnavailable
from aboutness.corpus.search.interface import Query, Search

__all__ = ["Query", "Search", "SearchUnavailable"]
