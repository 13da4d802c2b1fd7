"""Python statements to IR, with the flow rules: names are set before use, and guards precede changes."""

import ast
from collections.abc import Callable

from dune_model.compiler import ir, operators, places, tables
from dune_model.compiler.builder import CHANGE_BEFORE_GUARD
from dune_model.compiler.calls import Calls
from dune_model.compiler.expressions import proves_not_none
from dune_model.compiler.source import statements_in
from dune_model.compiler.values import (
    NOTHING,
    Choice,
    Data,
    Outputs,
    Place,
    Scalar,
    Static,
    Unsupported,
    Value,
    as_data,
    describe,
    exprs,
    variables,
)
from dune_model.spec.records import record_type
from dune_model.spec.steps import place
from dune_model.spec.symbols import Symbol
from dune_model.spec.types import INT, NONE, EnumType, IntType, ListType, OptionalType, SetType, Type, is_value, type_of

_REPAIRS: dict[type, str] = {
    ast.While: "use `for ... in range(bound)` with `break`",
    ast.Raise: "use require() to refuse, or claim() for what must be true",
    ast.Assert: "use claim()",
    ast.Match: "use if and elif",
}
_ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)


class Body(Calls):
    """The compiler of one function."""

    result: Type | None = None
    #: Whether a change can come before a `break` or `continue` of the innermost loop.
    _changed_in_loop = False

    def compile(self, node: ast.FunctionDef, arguments: dict[str, Value], result: Type | None) -> None:
        self.result = result
        reassigned = _stored_names(node.body)
        self._locate(node)
        for name, argument in arguments.items():
            if name in reassigned:
                self._bind(name, argument, as_data(argument).type)
            else:
                self.names[name] = argument
                self.assigned.add(name)
        if self.block(node.body) and result is not None:
            self._locate(node)
            raise Unsupported(f"{node.name} can end without a value: add a return")

    def _locate(self, node: ast.stmt) -> None:
        self.out.where = place(self.function.__module__, node.lineno)

    def block(self, statements: list[ast.stmt]) -> bool:
        """Compile a block, and say whether its end can be reached."""
        for statement in statements:
            self._locate(statement)
            if not self._statement(statement):
                return False
        return True

    def _statement(self, node: ast.stmt) -> bool:
        out = self.out
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                pass
            case ast.Expr(ast.Call() as call):
                self.call(call)
            case ast.Assign([ast.Name(name)], source):
                self._bind(name, self.value(source), None)
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as source):
                declared = type_of(eval(ast.unparse(annotation), self.function.__globals__))
                self._bind(name, self.value(source), declared)
            case ast.Assign([target], source):
                data = self.data(source)
                places.write(out, self._target(target), data)
            case ast.AugAssign(ast.Name(name) as target, operator, source):
                self._bind(name, operators.binary(out, operator, self.data(target), self.data(source)), None)
            case ast.AugAssign(target, operator, source):
                where = self._target(target)
                places.write(out, where, operators.binary(out, operator, places.read(out, where), self.data(source)))
            case ast.If():
                return self._if(node)
            case ast.For(ast.Name(name), over, body, []):
                self._loop(name, over, _stored_names(body), lambda: self.block(body), local=False)
            case ast.Break() | ast.Continue():
                out.add(ir.Jump("break" if isinstance(node, ast.Break) else "continue"))
                self._changed_in_loop |= out.changed
                return False
            case ast.Return(source):
                data = self.data(source) if source else NOTHING
                if self.result is None and data.type != NONE:
                    raise Unsupported("this returns a value: say its type after `->`")
                out.add(ir.Return(exprs(out.convert(data, self.result)) if self.result else ()))
                return False
            case _:
                repair = _REPAIRS.get(type(node), "use single assignments, if, for, return and calls")
                raise Unsupported(f"`{ast.unparse(node).splitlines()[0]:.40}` is not in the rule language: {repair}")
        return True

    def _target(self, node: ast.expr) -> Place:
        if isinstance(node, ast.Attribute | ast.Subscript):
            owner = self.reference(node.value)
            if isinstance(owner, Place) and not is_value(owner.type) and not isinstance(owner.type, ListType):
                found = (
                    self.attribute(owner, node.attr)
                    if isinstance(node, ast.Attribute)
                    else self.subscript(owner, node.slice)
                )
                if isinstance(found, Place):
                    return found
        raise Unsupported(
            f"`{ast.unparse(node):.40}` cannot be assigned: only a @state field or an Array item can. "
            "For a frame or a @value, make a new one with evolve()"
        )

    def _bind(self, name: str, found: Value, declared: Type | None) -> None:
        self.not_none = self.not_none - {name}
        if isinstance(found, Place | Static | Choice):
            if name in self.names:
                raise Unsupported(f"{name!r} names a part of the state or a table, so it is set once: use a new name")
            self.names[name] = found
        else:
            data = as_data(found)
            if name not in self.names:
                kind = declared or (INT if isinstance(data.type, IntType) else data.type)
                if kind == NONE:
                    raise Unsupported(f"the type of {name!r} is not known: write `{name}: SomeType | None = None`")
                self.names[name] = self.out.fresh(kind, mutable=True)
            target = as_data(self.names[name])
            if not all(isinstance(expr, ir.Var) and expr.mutable for expr in exprs(target)):
                raise Unsupported(f"{name!r} is a loop variable and cannot be assigned: use a new name")
            self.out.assign(target, data)
            if not isinstance(data.type, OptionalType):
                self.not_none = self.not_none | {name}
        self.assigned = self.assigned | {name}

    def _if(self, node: ast.If) -> bool:
        out = self.out
        branch = ir.If(self.condition(node.test), [], [])
        out.add(branch)
        entry, ends = (self.assigned, self.not_none, out.changed), []
        for statements, block, holds in ((node.body, branch.then, True), (node.orelse, branch.otherwise, False)):
            self.assigned, self.not_none, out.changed = entry
            self.not_none = self.not_none | proves_not_none(node.test, holds)
            with out.inside(block):
                if self.block(statements):
                    ends.append((self.assigned, self.not_none, out.changed))
        if ends:
            self.assigned, self.not_none = ends[0][0] & ends[-1][0], ends[0][1] & ends[-1][1]
            out.changed = ends[0][2] or ends[-1][2]
        return bool(ends)

    def each(self, generator: ast.GeneratorExp, body: Callable[[], None]) -> None:
        match generator.generators:
            case [ast.comprehension(ast.Name(name), over, filters)]:

                def filtered() -> bool:
                    for test in filters:
                        with self.out.when(ir.op("not", self.condition(test))):
                            self.out.add(ir.Jump("continue"))
                        self.not_none = self.not_none | proves_not_none(test, True)
                    body()
                    return True

                self._loop(name, over, set(), filtered, local=True)
            case _:
                raise Unsupported("a generator takes one `for` with one name: nest two generators")

    def _loop(self, name: str, over: ast.expr, stored: set[str], body: Callable[[], bool], *, local: bool) -> None:
        out = self.out
        if name in self.assigned and not local:
            raise Unsupported(f"the loop variable {name!r} is already in use: choose a new name")
        block: ir.Block = []
        member = self._iterate(over, block)
        outer = (self.names.get(name), self.assigned, self.not_none - stored, out.changed, self._changed_in_loop)
        guards, changes, where = out.guards, out.changes, out.where
        self.names[name] = member
        self.assigned, self.not_none = outer[1] | {name}, outer[2] - {name}
        self._changed_in_loop = False
        with out.inside(block):
            ends = body()
        changed = self._changed_in_loop or (ends and out.changed)
        out.where = where
        if changed and out.changes > changes and out.guards > guards:
            raise Unsupported(f"in a later round of this loop, {CHANGE_BEFORE_GUARD}")
        del self.names[name]
        if outer[0] is not None:
            self.names[name] = outer[0]
        self.assigned, self.not_none, out.changed, self._changed_in_loop = (*outer[1:3], outer[3] or changed, outer[4])

    def _iterate(self, over: ast.expr, block: ir.Block) -> Value:
        """Add a loop with `block` as its body, and return the value of the loop variable."""
        out = self.out
        index = out.var(ir.NUMBER)

        def count(start: ir.Expr, stop: ir.Expr) -> None:
            out.add(ir.ForRange(index, out.pin(start), out.pin(stop), block))

        match over:
            case ast.Call(ast.Name() as callee, [_] | [_, _] as ends, []) if self.value(callee) == Static(range):
                bounds = [out.pin(operators.integer(out, self.data(end))) for end in ends]
                count(*[ir.number(0), *bounds][-2:])
                return Scalar(index, INT)
            case ast.Call(ast.Attribute(ast.Name() as log, "of"), [kind], []) if self.value(log) == Outputs():
                event = self.value(kind)
                if not isinstance(event, Static) or event.item not in out.layout.event_kinds:
                    raise Unsupported(f"{describe(event)} is not an event of these rules")
                fields: Data = out.fresh(record_type(event.item))
                out.add(ir.ForEvents(variables(fields), out.layout.event_kinds[event.item], block))
                return fields
        found = self.value(over)
        match found:
            case Scalar(members, SetType(sets)):
                out.add(ir.ForMembers(index, out.pin(members), block))
                return Scalar(index, EnumType(sets.symbol))
            case Static(type() as symbols) if issubclass(symbols, Symbol):
                count(ir.number(0), ir.number(len(symbols)))
                return Scalar(index, EnumType(symbols))
            case Place(type=ListType(_, capacity)):
                count(ir.number(0), ir.number(capacity))
                with out.inside(block):
                    with out.when(ir.op("le", places.load(out, places.length(found)), index)):
                        out.add(ir.Jump("break"))
                    return places.read(out, places.item(found, index))
        table = tables.rows_of(found)
        if table is None or not all(isinstance(row, tuple) for row in table.rows):
            raise Unsupported(f"a loop cannot run over {describe(found)}: use a set, Symbol, list, tuple or range")
        count(ir.number(0), ir.number(tables.size(table)))
        with out.inside(block):
            return tables.entry(out, table, index)


def _stored_names(statements: list[ast.stmt]) -> set[str]:
    assignments = [node for node in statements_in(statements) if isinstance(node, _ASSIGNMENTS)]
    targets = [t for node in assignments for t in (node.targets if isinstance(node, ast.Assign) else [node.target])]
    return {target.id for target in targets if isinstance(target, ast.Name)}
