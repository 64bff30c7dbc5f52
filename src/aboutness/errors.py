"""The one exception that users are meant to read."""


class AboutnessError(Exception):
    """The work could not be done. The message names the cause and, where there is one, the cure."""


def missing_extra(extra: str, purpose: str) -> AboutnessError:
    return AboutnessError(f"{purpose} needs the '{extra}' extra: in the aboutness folder, run pip install '.[{extra}]'")
