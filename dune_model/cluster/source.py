"""Telling whether two machines have the same dune-model. A verdict about other rules would be a false "holds"."""

import hashlib
import os
from importlib import import_module
from pathlib import Path

#: The digest of each file, by its path in the package.
Manifest = dict[str, str]
#: In a clone, these lie beside the package and not in it.
_APART = ("counterexamples", "invariants", "strategies")
_SUFFIXES = (".py", ".c", ".h", ".txt", ".toml", ".json")
#: Users add fixtures, and no job reads them.
_LEFT_OUT = ("__pycache__", "fixtures")


def manifest() -> Manifest:
    """Of the files as they are on the disk now."""
    found = {}
    for part in ("", *_APART):
        root = import_module(f"dune_model.{part}".rstrip(".")).__path__[0]
        for folder, inner, names in os.walk(root):
            inner[:] = [name for name in inner if name not in _LEFT_OUT]
            place = Path(part, os.path.relpath(folder, root))
            for name in names:
                if name.endswith(_SUFFIXES) and not name.startswith("."):
                    text = Path(folder, name).read_bytes()
                    found[(place / name).as_posix()] = hashlib.sha256(text).hexdigest()[:16]
    return found


def difference(clients: Manifest, workers: Manifest) -> str | None:
    names = sorted(name for name in clients.keys() | workers.keys() if clients.get(name) != workers.get(name))
    if not names:
        return None
    listed = ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
    return f"its dune-model differs from this one in {listed}: install the same source on both"
