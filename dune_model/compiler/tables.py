"""Constant tables: tuples and dicts of constants, of records, or of further tables."""

from collections.abc import Mapping
from typing import Any

from dune_model.compiler import ir
from dune_model.compiler.builder import Builder, common_type
from dune_model.compiler.layout import encode, sort_of
from dune_model.compiler.operators import equal, integer
from dune_model.compiler.values import (
    Choice,
    Compound,
    Data,
    Scalar,
    Static,
    Unsupported,
    Value,
    as_data,
    lift,
    scalar_type,
)
from dune_model.spec.types import ArrayType, EnumType, RecordType, ScalarType, Type


def rows_of(table: Value) -> Choice | None:
    """Any constant table, as a choice among tables of one shape."""
    if isinstance(table, Static) and isinstance(table.item, tuple | Mapping):
        return Choice(ir.number(0), (table.item,))
    return table if isinstance(table, Choice) else None


def size(table: Choice) -> int:
    if len({len(row) for row in table.rows}) > 1:
        raise Unsupported("the rows of this table differ in length: pad them, or use a set for each row")
    return len(table.rows[0])


def look_up(out: Builder, table: Choice, key: Data) -> Value:
    if all(isinstance(row, tuple) for row in table.rows):
        count, index = size(table), out.pin(integer(out, key))
        if not (isinstance(index, ir.Const) and 0 <= index.value < count):
            out.check(ir.within(index, -count, count - 1), "an index is outside a constant table")
            index = ir.op("mod", index, ir.number(max(count, 1)))
        return entry(out, table, index)
    keys = list(table.rows[0])
    if not keys or any(list(row) != keys for row in table.rows):
        raise Unsupported("the rows of this table are empty or have different keys: give each the same ones")
    if isinstance(key, Scalar) and isinstance(key.type, EnumType) and keys == list(key.type.cls):
        index = key.expr
    else:
        matches = [equal(key, as_data(lift(one))) for one in keys]
        out.check(ir.any_of(matches), "a key is not in a constant table")
        index = ir.number(0)
        for at, match in enumerate(matches):
            index = ir.op("ite", match, ir.number(at), index)
    return entry(out, Choice(table.index, tuple(tuple(row.values()) for row in table.rows)), index)


def entry(out: Builder, table: Choice, index: ir.Expr) -> Value:
    """The entry at an index that is known to be in range."""
    entries = tuple(one for row in table.rows for one in row)
    if not entries:
        raise Unsupported("this table is empty")
    if len(table.rows) > 1:
        index = ir.op("add", ir.op("mul", table.index, ir.number(size(table))), index)
    if isinstance(index, ir.Const):
        return lift(entries[index.value])
    index = out.pin(index)
    if all(isinstance(one, tuple | Mapping) for one in entries):
        return Choice(index, entries)
    kinds = [scalar_type(one) or as_data(lift(one)).type for one in entries]
    return _column(common_type(kinds), entries, index)


def _column(kind: Type, entries: tuple[Any, ...], index: ir.Expr) -> Data:
    if isinstance(kind, ScalarType):
        return Scalar(ir.Lookup(tuple(map(encode, entries)), index, sort_of(kind)), kind)
    if isinstance(kind, RecordType):
        columns = [(part, tuple(getattr(one, name) for one in entries)) for name, part in kind.fields.items()]
    else:
        assert isinstance(kind, ArrayType)
        columns = [(kind.item, tuple(one[key] for one in entries)) for key in kind.keys]
    return Compound(tuple(_column(part, column, index) for part, column in columns), kind)
