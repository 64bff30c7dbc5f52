"""The one exception that users are meant to read."""


class AboutnessError(Exception):
    """The work could not be done. The message names the cause and, where there is one, the cure."""

    def __init__(self, message: str = "", *details: object) -> None:
        from aboutness.urls import text_without_secrets

        super().__init__(text_without_secrets(message), *details)
