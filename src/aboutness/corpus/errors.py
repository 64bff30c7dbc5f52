"""What the search back ends and the Wayback Machine both raise."""

from aboutness.errors import AboutnessError


class SearchUnavailable(AboutnessError):
    """An outage, a spent quota or a bad key. It stops the build, which the same command resumes."""
