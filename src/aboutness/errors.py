"""The one exception that users are meant to read."""


class AboutnessError(Exception):
    """The work could not be done. The message names the cause and, where there is one, the cure."""
