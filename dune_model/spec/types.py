"""The types of the rule language, read from ordinary annotations."""

import types
from typing import Annotated, Any, Union, get_args, get_origin

import attrs

from dune_model.spec.containers import MOST_IN_A_BAG, Array, Bag, BoundedList, Capacity, Fixed, Range
from dune_model.spec.control import Log, Stack
from dune_model.spec.errors import ModelError
from dune_model.spec.symbols import SetOf, Symbol

LARGEST = 2**31 - 1


@attrs.frozen
class BoolType:
    def __str__(self) -> str:
        return "bool"


@attrs.frozen
class IntType:
    bounds: Range | None = None

    def __str__(self) -> str:
        return "int"


@attrs.frozen
class EnumType:
    cls: type[Symbol]

    def __str__(self) -> str:
        return self.cls.__name__


@attrs.frozen
class OptionalType:
    inner: EnumType | IntType | None  # None is the type of the literal None

    def __str__(self) -> str:
        return f"{self.inner} | None" if self.inner else "None"


@attrs.frozen
class SetType:
    cls: type[SetOf[Any]]

    def __str__(self) -> str:
        return self.cls.__name__


@attrs.frozen
class RecordType:
    cls: type
    fields: dict[str, "Type"] = attrs.field(eq=False)
    frozen: bool = attrs.field(eq=False)

    def __str__(self) -> str:
        return self.cls.__name__


@attrs.frozen
class ArrayType:
    key: EnumType | IntType
    item: "Type"
    frozen: bool

    @property
    def keys(self) -> list[Any]:
        return values_of(self.key)

    def __str__(self) -> str:
        return f"{'Fixed' if self.frozen else 'Array'}[{self.key}, {self.item}]"


@attrs.frozen
class ListType:
    item: "Type"
    capacity: int

    def __str__(self) -> str:
        return f"BoundedList[{self.item}]"


@attrs.frozen
class BagType:
    sets: type[SetOf[Any]]
    most: int

    def __str__(self) -> str:
        return f"Bag[{self.sets.symbol.__name__}]"


@attrs.frozen
class StackType:
    capacity: int

    def __str__(self) -> str:
        return "Stack"


@attrs.frozen
class LogType:
    def __str__(self) -> str:
        return "Log"


ScalarType = BoolType | IntType | EnumType | OptionalType | SetType
Type = ScalarType | RecordType | ArrayType | ListType | BagType | StackType | LogType
BOOL, INT, NONE = BoolType(), IntType(), OptionalType(None)


def type_of(annotation: Any) -> Type:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _bounded(args[0], args[1])
    if origin in (Union, types.UnionType) and len(args) == 2 and type(None) in args:
        inner = type_of(args[0] if args[1] is type(None) else args[1])
        if isinstance(inner, EnumType) or (isinstance(inner, IntType) and inner.bounds and inner.bounds.low >= 0):
            return OptionalType(inner)
        raise ModelError(f"{inner} cannot be optional: use a Symbol, or an int whose Range starts at 0 or more")
    if origin in (Array, Fixed):
        key, item = type_of(args[0]), type_of(args[1])
        if not (isinstance(key, EnumType) or (isinstance(key, IntType) and key.bounds and key.bounds.low == 0)):
            raise ModelError(f"an array cannot be indexed by {key}: use a Symbol, or an int Range from 0")
        if origin is Fixed and not is_value(item):
            raise ModelError(f"a Fixed cannot hold the mutable {item}: use an Array")
        return ArrayType(key, item, frozen=origin is Fixed)
    if annotation in (bool, int, Log):
        return BOOL if annotation is bool else INT if annotation is int else LogType()
    if isinstance(annotation, type):
        if issubclass(annotation, Symbol):
            return EnumType(annotation)
        if issubclass(annotation, SetOf):
            return SetType(annotation)
        if isinstance(record := annotation.__dict__.get("__record__"), RecordType):
            return record
    if origin is Bag:
        raise ModelError("a bag needs a bound on its total: write Annotated[..., Range(0, n)]")
    if origin is BoundedList or annotation is Stack:
        raise ModelError("a list or stack needs a bound: write Annotated[..., Capacity(n)]")
    raise ModelError(
        f"{getattr(annotation, '__name__', annotation)} is not a type of the rule language: use bool, int, a "
        "Symbol, a SetOf, an Array, a BoundedList, or a class marked @state, @value or @frame"
    )


def _bounded(base: Any, bound: object) -> Type:
    if base is int and isinstance(bound, Range) and -LARGEST <= bound.low <= bound.high <= LARGEST:
        return IntType(bound)
    if get_origin(base) is Bag and isinstance(bound, Range) and bound.low == 0 < bound.high <= MOST_IN_A_BAG:
        return BagType(get_args(base)[1], bound.high)
    if isinstance(bound, Capacity) and 0 < bound.most < 256:
        if base is Stack:
            return StackType(bound.most)
        if get_origin(base) is BoundedList and is_value(item := type_of(get_args(base)[0])):
            return ListType(item, bound.most)
    raise ModelError(
        f"{bound} cannot bound {base}: an int takes a 32-bit Range, a Bag a 16-bit one from 0, and a Stack or a "
        "BoundedList of immutable items takes a Capacity from 1 to 255"
    )


def is_value(kind: Type) -> bool:
    """Whether it is immutable, so that sharing it and copying it cannot be told apart."""
    return kind.frozen if isinstance(kind, RecordType | ArrayType) else isinstance(kind, ScalarType)


def bounds_of(kind: Type | None) -> Range | None:
    if isinstance(kind, OptionalType):
        kind = kind.inner
    return kind.bounds if isinstance(kind, IntType) else None


def symbol_of(kind: Type) -> type[Symbol] | None:
    inner = kind.inner if isinstance(kind, OptionalType) else kind
    return inner.cls if isinstance(inner, EnumType) else None


def values_of(kind: Type) -> list[Any]:
    """Every value of a small scalar type, simplest first."""
    if isinstance(kind, BoolType):
        return [False, True]
    if isinstance(kind, EnumType):
        return list(kind.cls)
    if isinstance(kind, OptionalType) and kind.inner:
        return [None, *values_of(kind.inner)]
    if isinstance(kind, IntType) and kind.bounds:
        return list(range(kind.bounds.low, kind.bounds.high + 1))
    raise ModelError(f"the values of {kind} cannot be listed: give an int a Range, and a set its options")
