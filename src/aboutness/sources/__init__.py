"""From what the user names to pages."""

from aboutness.sources.inputs import Inputs, InputsLike, Progress, map_pages

__all__ = ["Inputs", "InputsLike", "Progress", "map_pages"]
