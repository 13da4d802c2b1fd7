"""States and moves as JSON. It stores names, never positions in an enum."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from dune_model.spec.containers import Array, Bag, BoundedList, Fixed
from dune_model.spec.control import Frame, Log, Stack
from dune_model.spec.errors import Breach, InputError, unknown
from dune_model.spec.records import record_type
from dune_model.spec.rules import Rules
from dune_model.spec.steps import Move
from dune_model.spec.symbols import Symbol, kebab
from dune_model.spec.types import (
    LARGEST,
    ArrayType,
    BagType,
    BoolType,
    EnumType,
    IntType,
    ListType,
    LogType,
    OptionalType,
    RecordType,
    SetType,
    StackType,
    Type,
    symbol_of,
)

T = TypeVar("T")
S = TypeVar("S", bound=Symbol)
_NOUNS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "a table",
    float: "a decimal",
}


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put a place in front of the input errors raised inside."""
    try:
        yield
    except (InputError, Breach) as error:
        raise InputError(f"{place}: {error}") from None


def expect(data: object, cls: type[T]) -> T:
    if type(data) is not cls:
        raise InputError(f"expected {_NOUNS[cls]}, not {_NOUNS.get(type(data), 'this')} ({data!r:.60})")
    return data


def whole_number(data: object, low: int, high: int) -> int:
    if not low <= (number := expect(data, int)) <= high:
        raise InputError(f"expected a number from {low} to {high}, not {number}")
    return number


def normal(name: str) -> str:
    """Any letter case works, and `_` or a space for `-`."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip()).lower()


def pick(what: str, given: object, valid: Collection[str]) -> str:
    name = normal(expect(given, str))
    if name not in valid:
        raise unknown(what, given, valid)
    return name


def table(data: object, keys: Iterable[str], required: Iterable[str] = ()) -> dict[str, Any]:
    """A table whose keys are all known, in their normal spelling."""
    found: dict[str, Any] = {}
    keys = list(keys)
    for key, item in expect(data, dict).items():
        name = pick("key", key, keys)
        if name in found:
            raise InputError(f"the key {name!r} is given twice")
        found[name] = item
    for name in required:
        if name not in found:
            raise InputError(f"the key {name!r} is missing")
    return found


def parse_symbol(cls: type[S], given: object) -> S:
    """A member by its id or its printed name."""
    names = _names(cls)
    member: S = names[pick(kebab(cls.__name__).replace("-", " "), given, names)]
    return member


@cache
def _names(cls: type[Symbol]) -> dict[str, Any]:
    return {normal(str(member)): member for member in reversed(cls)} | {member.id: member for member in cls}


def to_json(kind: Type, item: Any) -> Any:
    match kind:
        case OptionalType(inner):
            return None if item is None or inner is None else to_json(inner, item)
        case EnumType():
            return item.id
        case SetType():
            return [member.id for member in item]
        case RecordType(fields=fields):
            stored = {name: part for name, part in fields.items() if not isinstance(part, LogType)}
            return {kebab(name): to_json(part, getattr(item, name)) for name, part in stored.items()}
        case ArrayType():
            return {str(to_json(kind.key, key)): to_json(kind.item, item[key]) for key in kind.keys}
        case ListType():
            return [to_json(kind.item, inner) for inner in item]
        case BagType():
            return {key.id: item[key] for key in item.held()}
        case StackType():
            return [{kebab(type(one).__name__): to_json(record_type(type(one)), one)} for one in item.items]
    return item


def from_json(kind: Type, data: Any, frames: Iterable[type[Frame]] = ()) -> Any:
    match kind:
        case BoolType():
            return expect(data, bool)
        case IntType():
            return expect(data, int)
        case OptionalType(inner):
            return None if data is None or inner is None else from_json(inner, data)
        case EnumType(cls):
            return parse_symbol(cls, data)
        case SetType(sets):
            members = [parse_symbol(sets.symbol, name) for name in expect(data, list)]
            if len(set(members)) < len(members):
                raise InputError(f"{next(m for m in members if members.count(m) > 1).id} is listed twice")
            return sets.of(*members)
        case RecordType(record, fields):
            logs = {name: Log() for name, part in fields.items() if isinstance(part, LogType)}
            stored = {kebab(name): name for name in fields if name not in logs}
            parts = _parts(data, {key: fields[name] for key, name in stored.items()}, frames)
            return record(**dict(zip(stored.values(), parts, strict=True)), **logs)
        case ArrayType():
            parts = _parts(data, {str(to_json(kind.key, key)): kind.item for key in kind.keys}, frames)
            return (Fixed if kind.frozen else Array)(dict(zip(kind.keys, parts, strict=True)))
        case ListType():
            return BoundedList(from_json(kind.item, inner) for inner in expect(data, list))
        case BagType(sets, most):
            counts = {parse_symbol(sets.symbol, key): whole_number(n, 0, most) for key, n in expect(data, dict).items()}
            if len(counts) < len(data):
                raise InputError("two keys name one thing")
            return Bag(sets, counts)
        case StackType(capacity):
            kinds = {kebab(cls.__name__): record_type(cls) for cls in frames}
            stack = Stack()
            stack.capacity = capacity
            for entry in expect(data, list):
                for name, inner in table(entry, kinds).items():
                    stack.push(from_json(kinds[name], inner))
            return stack
    raise InputError(f"{kind} cannot be stored")


def _parts(data: object, kinds: Mapping[str, Type], frames: Iterable[type[Frame]]) -> list[Any]:
    given = table(data, kinds, kinds)
    parts = []
    for key, kind in kinds.items():
        with at(key):
            parts.append(from_json(kind, given[key], frames))
    return parts


def move_to_json(rules: Rules, move: Move) -> dict[str, Any]:
    data = {"by": move.by.id} if move.by else {}
    data["action"] = move.action
    for parameter, arg in zip(rules.actions[move.action].parameters, move.args, strict=True):
        data[kebab(parameter.name)] = to_json(parameter.type, arg)
    return data


def move_from_json(rules: Rules, data: object) -> Move:
    given = {normal(key): item for key, item in expect(data, dict).items()}
    if "action" not in given:
        raise InputError("the key 'action' is missing")
    step = rules.actions[pick("action", given["action"], rules.actions)]
    kinds: dict[str, Type] = {} if step.by_table else {"by": EnumType(rules.seats.symbol)}
    kinds.update({kebab(parameter.name): parameter.type for parameter in step.parameters})
    given = table(data, ["action", *kinds])
    del given["action"]
    parts = _parts(given, kinds, ())
    return Move(step.action, None if step.by_table else parts.pop(0), tuple(parts))


def read_most(rules: Rules, data: object) -> dict[str, int]:
    """A scope's highest value for each integer argument."""
    names = {kebab(one.name): one.name for s in rules.steps for one in s.parameters if isinstance(one.type, IntType)}
    return {names[key]: whole_number(most, 0, LARGEST) for key, most in table(data, names).items()}


def read_only(rules: Rules, data: object) -> dict[str, tuple[Symbol, ...]]:
    """A scope's options for each argument that is a symbol."""
    chosen = [one for step in rules.steps if not step.by_table for one in step.parameters if one.options]
    kinds = {kebab(one.name): (one.name, symbol) for one in chosen if (symbol := symbol_of(one.type))}
    only = {}
    for key, names in table(data, kinds).items():
        with at(key):
            if not expect(names, list):
                raise InputError("list at least one, or leave it out")
            only[kinds[key][0]] = tuple(parse_symbol(kinds[key][1], name) for name in names)
    return only
