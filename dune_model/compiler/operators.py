"""Arithmetic, comparison and truth, with the meaning that they have in Python."""

import ast

from dune_model.compiler import ir, places
from dune_model.compiler.builder import Builder
from dune_model.compiler.values import Compound, Data, Place, Scalar, Unsupported, Value, describe, exprs
from dune_model.spec.types import BOOL, INT, NONE, EnumType, IntType, ListType, OptionalType, SetType, StackType, Type

_ARITHMETIC: dict[type, ir.Operator] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "div",
    ast.Mod: "mod",
}
_SET_ALGEBRA: dict[type, ir.Operator] = {ast.BitOr: "union", ast.BitAnd: "meet", ast.Sub: "without"}


def integer(out: Builder, data: Data) -> ir.Expr:
    return exprs(out.convert(data, INT))[0]


def truth(out: Builder, found: Value) -> ir.Expr:
    if isinstance(found, Scalar) and found.type == BOOL:
        return found.expr
    if isinstance(found, Scalar) and isinstance(found.type, SetType):
        return ir.op("not", ir.is_empty(found.expr))
    if isinstance(found, Place) and isinstance(found.type, ListType):
        return ir.op("lt", ir.number(0), places.load(out, places.length(found)))
    if isinstance(found, Place) and isinstance(found.type, StackType):
        return ir.op("lt", ir.number(0), places.kind_at(out, found.world, 1))
    raise Unsupported(f"{describe(found)} is not true or false: compare it, as in `> 0` or `is not None`")


def binary(out: Builder, operator: ast.operator, left: Data, right: Data) -> Scalar:
    if isinstance(left, Scalar) and isinstance(left.type, SetType) and type(operator) in _SET_ALGEBRA:
        other = exprs(out.convert(right, left.type))[0]
        return Scalar(ir.op(_SET_ALGEBRA[type(operator)], left.expr, other), left.type)
    if type(operator) not in _ARITHMETIC:
        raise Unsupported("this operator is not in the rule language: use + - * // % on ints, and | & - on sets")
    name, second = _ARITHMETIC[type(operator)], integer(out, right)
    if name in ("div", "mod") and not (isinstance(second, ir.Const) and second.value > 0):
        raise Unsupported("// and % need a positive constant on the right")
    return Scalar(ir.op(name, integer(out, left), second), INT)


def compare(out: Builder, operator: ast.cmpop, left: Data, right: Data) -> ir.Expr:
    if isinstance(operator, ast.Is | ast.IsNot):
        kinds = [_inner(side.type) for side in (left, right)]
        if None not in kinds and not all(isinstance(kind, EnumType) or kind == BOOL for kind in kinds):
            raise Unsupported("`is` compares symbols and None only: use ==")
    if isinstance(operator, ast.Eq | ast.Is):
        return equal(left, right)
    if isinstance(operator, ast.NotEq | ast.IsNot):
        return ir.op("not", equal(left, right))
    if isinstance(operator, ast.Gt | ast.GtE):
        left, right = right, left
    strict = isinstance(operator, ast.Lt | ast.Gt)
    if isinstance(left, Scalar) and isinstance(left.type, SetType) and not strict:
        return ir.is_empty(ir.op("without", left.expr, exprs(out.convert(right, left.type))[0]))
    return ir.op("lt" if strict else "le", integer(out, left), integer(out, right))


def _inner(kind: Type) -> Type | None:
    return kind.inner if isinstance(kind, OptionalType) else kind


def equal(left: Data, right: Data) -> ir.Expr:
    if isinstance(left, Compound) and isinstance(right, Compound) and left.type == right.type:
        return ir.all_of([equal(*pair) for pair in zip(left.parts, right.parts, strict=True)])
    if isinstance(left, Scalar) and isinstance(right, Scalar):
        first, second = _inner(left.type), _inner(right.type)
        optional = [side for side in (left, right) if isinstance(side.type, OptionalType)]
        if NONE in (left.type, right.type):
            return ir.op("eq", left.expr, right.expr) if len(optional) == 2 else ir.FALSE
        if isinstance(first, IntType) and isinstance(second, IntType):
            same = ir.op("eq", left.expr, right.expr)
            # None is -1 in the IR, and must not equal the number -1.
            return ir.op("and", same, ir.op("le", ir.number(0), left.expr)) if len(optional) == 1 else same
        if first == second:
            return ir.op("eq", left.expr, right.expr)
    raise Unsupported(f"{left.type} and {right.type} are never equal: compare values of one type")


def select(condition: ir.Expr, chosen: Data, other: Data) -> Data:
    if isinstance(chosen, Scalar) and isinstance(other, Scalar):
        return Scalar(ir.op("ite", condition, chosen.expr, other.expr), chosen.type)
    assert isinstance(chosen, Compound) and isinstance(other, Compound)
    return Compound(
        tuple(select(condition, *pair) for pair in zip(chosen.parts, other.parts, strict=True)), chosen.type
    )
