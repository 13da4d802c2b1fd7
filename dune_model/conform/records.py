"""Reading recorded cases: one JSON object a line (docs/conform.md)."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from dune_model.spec.codec import at, expect, pick
from dune_model.spec.errors import InputError
from dune_model.spec.files import parse_json

Fields = dict[str, Any]
RULESETS = ("basic", "advanced", "expansion")


@attrs.frozen
class Case:
    id: str
    ruleset: str
    given: Fields
    expected: Fields
    #: Its file and line.
    place: str


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """A file of cases has no size limit, so it is never read whole."""
    try:
        with path.open("rb") as file:
            is_wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            with io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig", errors="replace") as text:
                yield from enumerate(text, 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def _parse(line: str, place: str) -> Case:
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise InputError("is not UTF-8: save the file as UTF-8")
    if line.strip() in ("[", "{"):
        raise InputError("a case must be one JSON object on one line")
    try:
        record = expect(parse_json(line.strip()), dict)
    except InputError as error:  # The parser sees only this line, and calls it the first.
        raise InputError(str(error).replace(" at line 1", "").replace("line 1 column", "column")) from None
    for key, kind in (("id", str), ("ruleset", str), ("input", dict), ("expected", dict)):
        if key not in record:
            raise InputError(f"the key {key!r} is missing")
        with at(key):
            expect(record[key], kind)
    return Case(record["id"], pick("ruleset", record["ruleset"], RULESETS), record["input"], record["expected"], place)


def read_cases(path: Path) -> Iterator[Case]:
    is_empty = True
    for number, line in _lines(path):
        if line.strip():
            with at(place := f"{path}:{number}"):
                case = _parse(line, place)
            is_empty = False
            yield case
    if is_empty:
        raise InputError(f"{path}: holds no cases")
