"""Gathering a package's modules, so that a new card or property needs no entry in a list."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """In the order of their names."""
    names = sorted(found.name for found in pkgutil.iter_modules(import_module(package).__path__) if not found.ispkg)
    return [import_module(f"{package}.{name}") for name in names]
