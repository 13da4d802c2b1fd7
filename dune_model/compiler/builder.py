"""Writing one IR function: variables, blocks, checks and conversions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce

from dune_model.compiler import ir
from dune_model.compiler.layout import Layout, sort_of
from dune_model.compiler.values import Compound, Data, Scalar, Unsupported, assemble, exprs, part_types, variables
from dune_model.spec.types import (
    INT,
    NONE,
    ArrayType,
    EnumType,
    IntType,
    OptionalType,
    RecordType,
    ScalarType,
    Type,
    bounds_of,
)

CHANGE_BEFORE_GUARD = "a guard comes after a change: move every require() above the first change"


class Builder:
    def __init__(self, layout: Layout, name: str, where: str = "") -> None:
        self.layout = layout
        self.function = ir.Function(name)
        self.block = self.function.body
        self.where = where
        #: Whether some path to this point has changed the state.
        self.changed = False
        self.guards = self.changes = 0

    def add(self, statement: ir.Statement) -> None:
        self.block.append(statement)

    @contextmanager
    def inside(self, block: ir.Block) -> Iterator[ir.Block]:
        outer, self.block = self.block, block
        try:
            yield block
        finally:
            self.block = outer

    @contextmanager
    def when(self, condition: ir.Expr) -> Iterator[None]:
        branch = ir.If(condition, [], [])
        self.add(branch)
        with self.inside(branch.then):
            yield

    def var(self, sort: ir.Sort, *, mutable: bool = False) -> ir.Var:
        made = ir.Var(f"v{len(self.function.variables)}", sort, mutable)
        self.function.variables.append(made)
        return made

    def fresh(self, kind: Type, *, mutable: bool = False) -> Data:
        return assemble(kind, lambda scalar: self.var(sort_of(scalar), mutable=mutable))

    def parameter(self, kind: Type) -> Data:
        made = self.fresh(kind)
        self.function.parameters += variables(made)
        return made

    def pin(self, expr: ir.Expr) -> ir.Expr:
        """The value that an expression has now, whatever is assigned later."""
        if isinstance(expr, ir.Const) or (isinstance(expr, ir.Var) and not expr.mutable):
            return expr
        pinned = self.var(expr.sort)
        self.add(ir.Let(pinned, expr))
        return pinned

    def assign(self, target: Data, source: Data) -> None:
        values = exprs(self.convert(source, target.type))
        if len(values) > 1:
            values = tuple(map(self.pin, values))
        for var, expr in zip(variables(target), values, strict=True):
            self.add(ir.Let(var, expr))

    def breach(self, text: str) -> ir.Outcome:
        self.function.may_breach = True
        return ir.Outcome(False, text, self.where)

    def check(self, condition: ir.Expr, otherwise: str) -> None:
        self.add(ir.Check(condition, self.breach(otherwise)))

    def guard(self, condition: ir.Expr, reason: str) -> None:
        self._note_guard()
        self.add(ir.Check(condition, ir.Outcome(True, reason)))

    def _note_guard(self) -> None:
        if self.changed:
            raise Unsupported(CHANGE_BEFORE_GUARD)
        self.function.may_refuse = True
        self.guards += 1

    def note_change(self, root: str) -> None:
        self.function.writes.add(root)
        self.changed = True
        self.changes += 1

    def call(
        self, function: ir.Function, worlds: tuple[str, ...], args: tuple[ir.Expr, ...], result: Type | None
    ) -> Data | None:
        if function.may_refuse:
            self._note_guard()
        self.function.may_breach |= function.may_breach
        for root in function.writes:
            self.note_change(root)
        returned = self.fresh(result) if result else None
        self.add(ir.Call(variables(returned) if returned else (), function, worlds, args))
        return returned

    def convert(self, data: Data, kind: Type, *, bounded: bool = False) -> Data:
        """`data` as a `kind`. Like Python, it checks integer bounds only where a value is stored."""
        if isinstance(data, Compound) and isinstance(kind, RecordType | ArrayType):
            if isinstance(kind, RecordType) and data.type == kind:
                return data
            if isinstance(kind, ArrayType) and isinstance(data.type, ArrayType) and kind.frozen:
                if _same_keys(kind, data.type):
                    parts = zip(data.parts, part_types(kind), strict=True)
                    return Compound(tuple(self.convert(*pair, bounded=bounded) for pair in parts), kind)
        elif isinstance(data, Scalar) and isinstance(kind, ScalarType) and _fits(data.type, kind):
            return Scalar(self._in_bounds(data, kind, bounded), kind)
        if isinstance(data.type, OptionalType) and data.type.inner and _fits(data.type.inner, kind):
            raise Unsupported(f"this {data.type} may be None: test it with `is None`, or wrap it in known()")
        raise Unsupported(f"expected {kind}, not {data.type}")

    def _in_bounds(self, data: Scalar, kind: ScalarType, bounded: bool) -> ir.Expr:
        bounds, expr = bounds_of(kind), data.expr
        if bounds is None or data.type == NONE:
            return expr
        if isinstance(expr, ir.Const) and bounds.low <= expr.value <= bounds.high:
            return expr
        if isinstance(kind, OptionalType) and not isinstance(data.type, OptionalType) and not bounded:
            # None is -1 in the IR, so a negative number must never pass for it.
            self.check(ir.op("le", ir.number(0), expr), "an optional number is negative")
        if bounded:
            expr = self.pin(expr)
            fits = ir.op("le", ir.number(bounds.low), expr)
            if isinstance(data.type, OptionalType):
                fits = ir.op("or", fits, ir.op("eq", expr, ir.number(ir.NONE)))
            self.check(fits, f"a number is below {bounds.low}")
            self.check(ir.op("le", expr, ir.number(bounds.high)), f"a number is above {bounds.high}")
        return expr

    def choose(self, branches: list[tuple[ir.Expr, Callable[[], Data]]]) -> Data:
        """Evaluate only the first branch whose condition holds. The last one is the fallback."""
        entry, changed, built = self.changed, False, []
        for _, build in branches:
            self.changed = entry
            with self.inside([]) as block:
                built.append((block, build()))
            changed |= self.changed
        self.changed = changed
        result = self.fresh(common_type(data.type for _, data in built), mutable=True)
        for block, data in built:
            with self.inside(block):
                self.assign(result, data)
        chain = built[-1][0]
        for (condition, _), (block, _) in reversed(list(zip(branches[:-1], built, strict=False))):
            chain = [ir.If(condition, block, chain)]
        self.block.extend(chain)
        return result


def _same_keys(first: ArrayType, second: ArrayType) -> bool:
    return type(first.key) is type(second.key) and first.keys == second.keys


def _fits(given: Type, wanted: Type) -> bool:
    if isinstance(wanted, OptionalType):
        inner = given.inner if isinstance(given, OptionalType) else given
        return inner is None or (wanted.inner is not None and _fits(inner, wanted.inner))
    return given == wanted or (isinstance(given, IntType) and isinstance(wanted, IntType))


def common_type(kinds: Iterable[Type]) -> Type:
    return reduce(join, kinds)


def join(first: Type, second: Type) -> Type:
    """The type that holds values of both."""
    if isinstance(first, IntType) and isinstance(second, IntType):
        return INT
    for wide, narrow in ((first, second), (second, first)):
        if _fits(narrow, wide):
            return wide
        if wide == NONE and (isinstance(narrow, EnumType) or (isinstance(narrow, IntType) and narrow.bounds)):
            return OptionalType(narrow)
    raise Unsupported(f"{first} and {second} do not go together: use an if statement and an annotated variable")
