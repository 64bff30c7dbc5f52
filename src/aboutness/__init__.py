"""Work out what a web page is about: audit its title, or use it as a source for a summary."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aboutness.errors import AboutnessError as AboutnessError
    from aboutness.parallel import Workers as Workers

# Names load on first use, so that one job does not pay for another's libraries.
_MODULES = {
    "AboutnessError": "errors",
    "Workers": "parallel",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
