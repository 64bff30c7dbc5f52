"""Lets a package offer names whose modules load on first use, so that no job pays for another's libraries."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import NoReturn

from aboutness.extras import EXTRA_OF_NAME, is_installed, missing_extra


def lazy_names(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """The package's `__getattr__`. `modules` gives each name's module, relative to the package.

    A name whose extra is missing raises when it is called. To raise here would break `import *`, `hasattr` and `help`.
    """

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if (extra := EXTRA_OF_NAME.get(name)) and not is_installed(extra):
            return partial(_refuse, extra, name)
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return load


def _refuse(extra: str, name: str, /, *_arguments: object, **_options: object) -> NoReturn:
    raise missing_extra(extra, name)
