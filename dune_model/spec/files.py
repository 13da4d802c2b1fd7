"""Reading users' files as people really save them, and writing ours so that none is ever half there."""

import codecs
import hashlib
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from dune_model.spec.errors import InputError

MOST_BYTES = 4_000_000


class Outbox:
    """Holds what a job writes, for the machine that asked for the job. It is on disk, so the job's forks share it."""

    current: ClassVar["Outbox | None"] = None

    def __init__(self, folder: Path, cache: Path) -> None:
        #: What is written here, or in the cache, stays on this machine.
        self.scratch = folder / "scratch"
        self._letters, self._own = folder / "letters", (folder, cache)
        self.scratch.mkdir()

    @contextmanager
    def diverting(self) -> Iterator[None]:
        Outbox.current = self
        try:
            yield
        finally:
            Outbox.current = None

    def letter_for(self, path: Path) -> Path | None:
        if any(map(path.is_relative_to, self._own)):
            return None
        return self._letters / hashlib.sha256(os.fsencode(path)).hexdigest()

    def letters(self) -> tuple[tuple[Path, str, bool], ...]:
        """The arguments of each `write_text`."""
        found = (json.loads(letter.read_bytes()) for letter in self._letters.glob("[!.]*"))
        return tuple((Path(name), text, is_durable) for name, text, is_durable in found)


def read_text(path: Path) -> str:
    if Outbox.current and (letter := Outbox.current.letter_for(path)) and letter.exists():
        return str(json.loads(letter.read_bytes())[1])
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
    if Outbox.current and (letter := Outbox.current.letter_for(path)):
        path, text, is_durable = letter, json.dumps([str(path), text, is_durable]), False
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
