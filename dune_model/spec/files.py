"""Reading users' files as people really save them, and writing ours so that none is ever half there."""

import codecs
import json
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dune_model.spec.errors import InputError

MOST_BYTES = 4_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"is larger than {MOST_BYTES:,} bytes")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start} is not UTF-8: save the file as UTF-8") from None


def _parse(text: str, parse: Callable[[str], Any], language: str) -> Any:
    try:
        return parse(text)
    except RecursionError:
        raise InputError("is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"is not valid {language}: {error}") from None


def read_toml(path: Path) -> Any:
    return _parse(read_text(path), tomllib.loads, "TOML")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, item in pairs:
        if key in found:
            raise InputError(f"the key {key!r} is given twice")
        found[key] = item
    return found


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some tools write 3 as 3.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _load_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_no_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        if not text.strip():
            raise InputError("is not valid JSON: it is empty") from None
        # What follows the error is at most one unfinished word, number or string.
        if error.msg != "Extra data" and re.fullmatch(r'(-?[\w.]*|"[^"\n]*)\s*', text[error.pos :]):
            raise InputError(f"is not valid JSON: it is cut short at line {error.lineno}") from None
        found = text[error.pos :].partition("\n")[0][:30]
        if text[: error.pos].rstrip().endswith(",") and found.startswith(("}", "]")):
            raise InputError(
                f"is not valid JSON: remove the comma before the {found[0]} in line {error.lineno}"
            ) from None
        raise InputError(f"is not valid JSON: {error}, at {found!r}") from None


def parse_json(text: str) -> Any:
    return _parse(text, _load_json, "JSON")


def read_json(path: Path) -> Any:
    return parse_json(read_text(path))


def json_text(data: Any, indent: str = "") -> str:
    """JSON with one small thing to a line, so that a file reads and diffs well."""
    flat = json.dumps(data)
    if len(flat) < 100 or not isinstance(data, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + json_text(item, inner) for item in data) + f"\n{indent}]"
    lines = (f"{inner}{json.dumps(key)}: {json_text(item, inner)}" for key, item in data.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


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


def write_text(path: Path, text: str, *, is_durable: bool = True) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_text(text, encoding="utf-8")  # A pipe or a device must not be replaced.
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                if is_durable:
                    os.fsync(file.fileno())  # Or a power cut could leave the new name on an empty file.
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
