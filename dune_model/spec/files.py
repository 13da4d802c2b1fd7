"""Reading users' files as people really save them, and writing ours so that none is ever half there."""

import codecs
import json
import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dune_model.spec.errors import InputError

MOST_BYTES = 4_000_000


def _read(path: Path, parse: Callable[[str], Any], language: str) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"is larger than {MOST_BYTES:,} bytes")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return parse(data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start} is not UTF-8: save the file as UTF-8") from None
    except RecursionError:
        raise InputError("is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"is not valid {language}: {error}") from None


def read_toml(path: Path) -> Any:
    return _read(path, tomllib.loads, "TOML")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, item in pairs:
        if key in found:
            raise InputError(f"the key {key!r} is given twice")
        found[key] = item
    return found


def read_json(path: Path) -> Any:
    return _read(path, lambda text: json.loads(text, object_pairs_hook=_no_repeats), "JSON")


def check_writable(files: list[Path | None], folder: Path | None = None) -> None:
    """Refuse a bad destination before the work is done, not after."""
    for path in filter(None, [*files, folder]):
        if path.exists() and path.is_dir() != (path is folder):
            raise InputError(f"{path}: is {'a folder' if path.is_dir() else 'not a folder'}")
        nearest = next(one for one in (path, *path.absolute().parents) if one.exists())
        if nearest is not path and not nearest.is_dir():
            raise InputError(f"{path}: cannot be written: {nearest} is not a folder")
        if path is not folder and not os.access(nearest, os.W_OK):
            raise InputError(f"{path}: cannot be written: permission denied")


def write_text(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_text(text, encoding="utf-8")  # A pipe or a device must not be replaced.
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
