"""Python expressions to IR."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dune_model.compiler import ir, operators, places, tables
from dune_model.compiler.builder import Builder, join
from dune_model.compiler.source import free_name
from dune_model.compiler.values import (
    Compound,
    Data,
    Method,
    Outputs,
    Place,
    Scalar,
    SomeFrame,
    Static,
    Unsupported,
    Value,
    as_data,
    describe,
    exprs,
    lift,
)
from dune_model.spec.control import Summary
from dune_model.spec.steps import Function
from dune_model.spec.types import (
    BOOL,
    INT,
    ArrayType,
    BagType,
    EnumType,
    ListType,
    OptionalType,
    RecordType,
    SetType,
    is_value,
)

if TYPE_CHECKING:
    from dune_model.compiler.unit import Unit


class Expressions(ABC):
    def __init__(self, unit: "Unit", function: Function, out: Builder) -> None:
        self.unit, self.function, self.out = unit, function, out
        self.names: dict[str, Value] = {}
        #: Names that every path to this point has set, and optionals that it has shown not to be None.
        self.assigned: set[str] = set()
        self.not_none: set[str] = set()

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    def value(self, node: ast.expr) -> Value:
        """The value of an expression. Immutable parts of the state are read here, as Python would."""
        found = self.reference(node)
        return places.read(self.out, found) if isinstance(found, Place) and is_value(found.type) else found

    def data(self, node: ast.expr) -> Data:
        return as_data(self.value(node))

    def condition(self, node: ast.expr) -> ir.Expr:
        if isinstance(node, ast.BoolOp):
            return self._connect(node.op, node.values, self.condition)
        return operators.truth(self.out, self.value(node))

    def reference(self, node: ast.expr) -> Value:
        out = self.out
        match node:
            case ast.Constant(constant) if constant is None or isinstance(constant, int | str):
                return lift(constant)
            case ast.Name(name):
                return self._name(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.reference(owner), name)
            case ast.Subscript(owner, key):
                return self.subscript(self.reference(owner), key)
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left, operator, right):
                return operators.binary(out, operator, self.data(left), self.data(right))
            case ast.UnaryOp(ast.Not(), operand):
                return Scalar(ir.op("not", self.condition(operand)), BOOL)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(constant))):
                return lift(-constant)
            case ast.UnaryOp(ast.USub(), operand):
                return Scalar(ir.op("sub", ir.number(0), operators.integer(out, self.data(operand))), INT)
            case ast.BoolOp(operator, operands):
                return Scalar(self._connect(operator, operands, self._boolean), BOOL)
            case ast.Compare(left, chain, rights):
                return Scalar(self._compare(self.data(left), chain, rights), BOOL)
            case ast.IfExp(test, chosen, other):
                branches = [(self.condition(test), chosen, True), (ir.TRUE, other, False)]
                return out.choose([(when, partial(self._given, test, holds, arm)) for when, arm, holds in branches])
        raise Unsupported(
            f"`{ast.unparse(node):.40}` is not in the rule language: use a module constant, a @value or a loop"
        )

    def _name(self, name: str) -> Value:
        code = self.function.__code__
        if name not in self.names and name not in code.co_varnames + code.co_cellvars:
            return lift(free_name(self.function, name))
        if name not in self.assigned:
            raise Unsupported(f"{name!r} may not be set here: give it a value on every path")
        found = self.names[name]
        if name in self.not_none and isinstance(found, Scalar) and isinstance(found.type, OptionalType):
            return Scalar(found.expr, found.type.inner or found.type)
        return found

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Static) and not isinstance(owner.item, Summary):
            if not hasattr(owner.item, name):
                raise Unsupported(f"{describe(owner)} has no {name!r}")
            if vars(type(owner.item)).get("__record__"):
                raise Unsupported(f"{describe(owner)} is mutable and outside the state: move it into the state")
            return lift(getattr(owner.item, name))
        if isinstance(owner, SomeFrame) and not callable(getattr(owner.base, name, None)):
            return places.on_frame(self.out, owner, lambda frame: as_data(self.attribute(frame, name)))
        if isinstance(owner, Compound | Place) and isinstance(owner.type, RecordType):
            if name in owner.type.fields:
                if isinstance(owner, Place):
                    return places.field(owner, name)
                return owner.parts[list(owner.type.fields).index(name)]
            if not hasattr(owner.type.cls, name):
                raise Unsupported(f"{owner.type} has no {name!r}")
            if not callable(getattr(owner.type.cls, name)):
                return lift(getattr(owner.type.cls, name))
        if isinstance(owner, Place) and is_value(owner.type):
            return Method(places.read(self.out, owner), name)
        if isinstance(owner, Scalar | Compound | Place | Static | SomeFrame | Outputs):
            return Method(owner, name)
        raise Unsupported(f"{describe(owner)} has no {name!r}")

    def subscript(self, owner: Value, key: ast.expr) -> Value:
        out = self.out
        if isinstance(owner, Place) and isinstance(owner.type, ArrayType | BagType):
            changes = out.changes
            index = places.position(out, owner.type, self.data(key))
            if out.changes != changes:
                raise Unsupported("this index changes the state: compute it on a line of its own")
            return (places.count if isinstance(owner.type, BagType) else places.item)(owner, index)
        if isinstance(owner, Place) and isinstance(owner.type, ListType):
            return places.list_item(out, owner, operators.integer(out, self.data(key)))
        if isinstance(owner, Compound) and isinstance(owner.type, ArrayType):
            index = places.position(out, owner.type, self.data(key))
            found = owner.parts[0]
            for at, part in enumerate(owner.parts[1:], 1):
                found = operators.select(ir.op("eq", index, ir.number(at)), part, found)
            return found
        if table := tables.rows_of(owner):
            return tables.look_up(out, table, self.data(key))
        raise Unsupported(f"{describe(owner)} cannot be indexed: a constant table is a tuple or a dict")

    def _boolean(self, node: ast.expr) -> ir.Expr:
        """`a or b` is an operand in Python, so as a value it is allowed on bools only."""
        return exprs(self.out.convert(self.data(node), BOOL))[0]

    def _connect(
        self, operator: ast.boolop, operands: list[ast.expr], evaluate: Callable[[ast.expr], ir.Expr]
    ) -> ir.Expr:
        first = evaluate(operands[0])
        if len(operands) == 1:
            return first
        both, outer = isinstance(operator, ast.And), self.not_none
        self.not_none = outer | proves_not_none(operands[0], both)
        result = self._lazily(first, both, lambda: self._connect(operator, operands[1:], evaluate))
        self.not_none = outer
        return result

    def _lazily(self, first: ir.Expr, both: bool, rest: Callable[[], ir.Expr]) -> ir.Expr:
        """`first and rest` or `first or rest`, where the rest runs only if it is needed."""
        out = self.out
        with out.inside([]) as block:
            second = rest()
        if all(isinstance(statement, ir.Load) and not statement.indexes for statement in block):
            out.block.extend(block)
            return ir.op("and" if both else "or", first, second)
        result = out.var(ir.BOOL, mutable=True)
        out.add(ir.Let(result, first))
        out.add(ir.If(result if both else ir.op("not", result), [*block, ir.Let(result, second)], []))
        return result

    def _given(self, test: ast.expr, holds: bool, node: ast.expr) -> Data:
        outer = self.not_none
        self.not_none = outer | proves_not_none(test, holds)
        data = self.data(node)
        self.not_none = outer
        return data

    def _compare(self, left: Data, chain: list[ast.cmpop], rights: list[ast.expr]) -> ir.Expr:
        if isinstance(chain[0], ast.In | ast.NotIn):
            if len(chain) > 1:
                raise Unsupported("`in` cannot be chained: use `and`")
            found = self._contains(left, rights[0])
            return found if isinstance(chain[0], ast.In) else ir.op("not", found)
        right = self.data(rights[0])
        first = operators.compare(self.out, chain[0], left, right)
        return (
            first if len(chain) == 1 else self._lazily(first, True, lambda: self._compare(right, chain[1:], rights[1:]))
        )

    def _contains(self, member: Data, node: ast.expr) -> ir.Expr:
        if isinstance(node, ast.Tuple):
            return ir.any_of([operators.equal(member, self.data(option)) for option in node.elts])
        within = self.value(node)
        if isinstance(within, Scalar) and isinstance(within.type, SetType):
            kind = join(member.type, EnumType(within.type.cls.symbol))
            return ir.op("has", within.expr, exprs(self.out.convert(member, kind))[0])
        if isinstance(within, Static) and tables.rows_of(within):
            return ir.any_of([operators.equal(member, as_data(lift(option))) for option in within.item])
        raise Unsupported(f"`in` works on sets and constant tables, not on {describe(within)}: use a loop")


def proves_not_none(test: ast.expr, holds: bool) -> set[str]:
    """The local names that cannot be None when `test` comes out as `holds`."""
    match test:
        case ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot() as operator], [ast.Constant(None)]):
            return {name} if isinstance(operator, ast.IsNot) == holds else set()
        case ast.UnaryOp(ast.Not(), operand):
            return proves_not_none(operand, not holds)
        case ast.BoolOp(operator, operands) if isinstance(operator, ast.And) == holds:
            return set().union(*(proves_not_none(operand, holds) for operand in operands))
    return set()
