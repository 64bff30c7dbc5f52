"""From what the user names to pages."""

from aboutness.sources.inputs import Inputs, InputsLike, Network, as_inputs
from aboutness.sources.pages import Progress, map_pages

__all__ = ["Inputs", "InputsLike", "Network", "Progress", "as_inputs", "map_pages"]
