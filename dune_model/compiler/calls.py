"""Calls to IR: helpers, constructors, and the built-in functions and methods of the rule language."""

import ast
from abc import abstractmethod
from collections.abc import Callable
from functools import reduce
from types import FunctionType, MethodType
from typing import Any

import attrs

from dune_model.compiler import ir, operators, places, tables
from dune_model.compiler.bags import BagCode
from dune_model.compiler.builder import common_type
from dune_model.compiler.expressions import Expressions
from dune_model.compiler.layout import sort_of
from dune_model.compiler.values import (
    NOTHING,
    Compound,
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
from dune_model.spec.containers import Fixed, known
from dune_model.spec.control import Summary
from dune_model.spec.errors import claim, require
from dune_model.spec.records import evolve, record_type
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.types import (
    BOOL,
    INT,
    ArrayType,
    BagType,
    EnumType,
    ListType,
    LogType,
    OptionalType,
    RecordType,
    SetType,
    StackType,
)


class Calls(Expressions):
    @abstractmethod
    def each(self, generator: ast.GeneratorExp, body: Callable[[], None]) -> None: ...

    def call(self, node: ast.Call) -> Value:
        callee = self.reference(node.func)
        if any(keyword.arg is None for keyword in node.keywords):
            raise Unsupported("** is not in the rule language: name each argument")
        target = callee.item if isinstance(callee, Static) else None
        if target in (any, all, sum):
            return self._gather(target, node)
        if target is Fixed:
            return self._fixed(node)
        if isinstance(callee, Method) and isinstance(callee.receiver, SomeFrame):
            # The frame is read after the arguments here and before them in Python.
            changes = self.out.changes
            args, keywords = self._arguments(node)
            if changes != self.out.changes:
                raise Unsupported("these arguments change the state: compute them on a line of their own")
            return places.on_frame(
                self.out, callee.receiver, lambda frame: as_data(self._method(frame, callee.name, args, keywords))
            )
        args, keywords = self._arguments(node)
        if isinstance(callee, Method):
            return self._method(callee.receiver, callee.name, args, keywords)
        if target is evolve and len(args) == 1 and isinstance(args[0], Compound):
            if isinstance(args[0].type, RecordType):
                kept: dict[str, Value] = dict(zip(args[0].type.fields, args[0].parts, strict=True))
                return self._construct(args[0].type, [], keywords, kept)
        if isinstance(target, type) and "__record__" in vars(target):
            return self._construct(record_type(target), args, keywords, {})
        if not keywords and (found := self._built_in(target, args)):
            return found
        if isinstance(target, FunctionType) and not target.__module__.startswith("dune_model.spec"):
            return self.unit.call(self.out, target, args, keywords)
        raise Unsupported(f"this call of {describe(callee)} is not in the rule language: see docs/rule-language.md")

    def _arguments(self, node: ast.Call) -> tuple[list[Value], dict[str, Value]]:
        args = [self.value(arg) for arg in node.args]
        return args, {str(keyword.arg): self.value(keyword.value) for keyword in node.keywords}

    def _built_in(self, target: Any, args: list[Value]) -> Value | None:
        out = self.out
        match args:
            case [Scalar(condition, kind), Scalar(ir.Const(index), EnumType(reasons))] if target is require:
                out.guard(exprs(out.convert(Scalar(condition, kind), BOOL))[0], list(reasons)[index].id)
                return NOTHING
            case [Scalar() as claimed, Static(str(text))] if target is claim:
                out.check(exprs(out.convert(claimed, BOOL))[0], text)
                return NOTHING
            case [Scalar(expr, OptionalType(inner))] if target is known and inner:
                out.check(ir.op("le", ir.number(0), expr), "a value that must be known is None")
                return Scalar(ir.Op("known", (expr,), ir.NUMBER), inner)
            case [Scalar() as plain] if target is known and plain != NOTHING:
                return plain
            case [Scalar(expr, SetType())] if target is len:
                return Scalar(ir.op("size", expr), INT)
            case [Place(type=ListType()) as place] if target is len:
                return Scalar(places.load(out, places.length(place)), INT)
            case [table] if target is len and (rows := tables.rows_of(table)):
                return lift(tables.size(rows))
            case [tested] if target is bool:
                return Scalar(operators.truth(out, tested), BOOL)
            case [Scalar(expr, kind)] if target is int and kind == BOOL:
                return Scalar(ir.op("ite", expr, ir.number(1), ir.number(0)), INT)
            case [Scalar() as one, Scalar() as other] if target in (min, max):
                first, second = (out.pin(operators.integer(out, side)) for side in (one, other))
                order = (first, second) if target is min else (second, first)
                return Scalar(ir.op("ite", ir.op("le", first, second), *order), INT)
        sets = target.__self__ if isinstance(target, MethodType) else None
        if isinstance(sets, type) and issubclass(sets, SetOf):
            if target.__name__ in ("none", "all") and not args:
                return lift(target())
            if target.__name__ == "of":
                empty = as_data(lift(sets.none()))
                return reduce(lambda so_far, member: as_data(self._method(so_far, "plus", [member], {})), args, empty)
        return None

    def _construct(
        self, kind: RecordType, args: list[Value], keywords: dict[str, Value], kept: dict[str, Value]
    ) -> Compound:
        if not kind.frozen:
            raise Unsupported(f"{kind} is mutable, so rules cannot make one: change the one in the state")
        given = dict(zip(kind.fields, args, strict=False))
        if len(args) > len(given) or keywords.keys() & given or keywords.keys() - kind.fields.keys():
            raise Unsupported(f"{kind} takes {', '.join(kind.fields) or 'nothing'}")
        given.update(keywords)
        parts = []
        for name, attribute in attrs.fields_dict(kind.cls).items():
            if name in given:
                parts.append(self.out.convert(as_data(given[name]), kind.fields[name], bounded=True))
            elif name in kept:
                parts.append(as_data(kept[name]))
            elif attribute.default is attrs.NOTHING or hasattr(attribute.default, "factory"):
                raise Unsupported(f"{kind} needs a value for {name!r}")
            else:
                parts.append(self.out.convert(as_data(lift(attribute.default)), kind.fields[name], bounded=True))
        return Compound(tuple(parts), kind)

    def _method(self, receiver: Value, name: str, args: list[Value], keywords: dict[str, Value]) -> Value:
        if isinstance(receiver, Compound | Place) and isinstance(receiver.type, RecordType):
            method = next(vars(cls)[name] for cls in receiver.type.cls.__mro__ if name in vars(cls))
            if isinstance(method, FunctionType):
                return self.unit.call(self.out, method, [receiver, *args], keywords)
        elif not keywords and (found := self._built_in_method(receiver, name, args)):
            return found
        raise Unsupported(f"this use of {name}() on {describe(receiver)} is not in the rule language")

    def _built_in_method(self, receiver: Value, name: str, args: list[Value]) -> Value | None:
        out = self.out
        match receiver, name, args:
            case Scalar(members, SetType() as kind), "plus" | "minus", [Scalar() as member]:
                single = ir.Op("single", exprs(out.convert(member, EnumType(kind.cls.symbol))), sort_of(kind))
                return Scalar(ir.op("union" if name == "plus" else "without", members, single), kind)
            case Scalar(members, SetType(sets)), "first", []:
                out.check(ir.op("not", ir.is_empty(members)), "first() of an empty set")
                return Scalar(ir.op("first", members), EnumType(sets.symbol))
            case Place(type=BagType()) as bag, "held" | "total", []:
                return places.read(out, places.held(bag) if name == "held" else places.total(bag))
            case Place(type=BagType() as kind) as bag, "count" | "clear", [Scalar() as keys]:
                code, (among,) = BagCode(out, self.unit.call, bag), exprs(out.convert(keys, SetType(kind.sets)))
                return Scalar(code.count(among) if name == "count" else code.clear(among), INT)
            case Place(type=BagType() as kind) as bag, "take", [Scalar() as first, Scalar() as keys, Scalar() as most]:
                code, (among,) = BagCode(out, self.unit.call, bag), exprs(out.convert(keys, SetType(kind.sets)))
                return Scalar(code.take(places.position(out, kind, first), among, operators.integer(out, most)), INT)
            case Place(type=ListType()) as place, "pop" | "pop_first", []:
                return places.pop(out, place, first=name == "pop_first")
            case Place(world, type=StackType()), "top_is" | "parent_is", [Static(type() as base)]:
                kind_there = places.kind_at(out, world, 1 if name == "top_is" else 2)
                return Scalar(places.is_among(kind_there, list(places.kinds_of(out, base).values())), BOOL)
            case Place(world, type=StackType()), "top" | "parent", [Static(type() as base)]:
                return places.find_frame(out, world, 1 if name == "top" else 2, base)
            case Static(Summary() as summary), "of", [Place(world, type=StackType()), *extras]:
                return self.unit.summarise(out, summary, world, [as_data(extra) for extra in extras])
            case Place(type=ListType()) as place, "append", [added]:
                places.append(out, place, as_data(added))
            case Place(type=BagType() as kind) as bag, "add", [Scalar() as key, Scalar() as more]:
                BagCode(out, self.unit.call, bag).add(places.position(out, kind, key), operators.integer(out, more))
            case Place(world, type=StackType()), "finish", []:
                places.finish(out, world)
            case Place(world, type=StackType()), "push" | "replace", [pushed]:
                if name == "replace":
                    places.finish(out, world)
                places.push(out, world, as_data(pushed))
            case Place(type=LogType()), "announce", [event]:
                places.emit(out, as_data(event), None)
            case Place(type=LogType()), "tell", [Scalar() as to, event] if to.type == self.unit.seats:
                places.emit(out, as_data(event), to)
            case Outputs() | Place(type=LogType()), _, _:
                raise Unsupported("rules write the log with announce() or tell(); monitors loop over log.of()")
            case _:
                return None
        return NOTHING

    def _gather(self, target: object, node: ast.Call) -> Scalar:
        if node.keywords or len(node.args) != 1 or not isinstance(generator := node.args[0], ast.GeneratorExp):
            raise Unsupported("any, all and sum take one generator, as in `any(... for seat in seats)`")
        out = self.out
        result = out.var(ir.NUMBER if target is sum else ir.BOOL, mutable=True)
        out.add(ir.Let(result, ir.Const(int(target is all), result.sort)))

        def body() -> None:
            if target is sum:
                out.add(ir.Let(result, ir.op("add", result, operators.integer(out, self.data(generator.elt)))))
                return
            holds = self.condition(generator.elt)
            with out.when(holds if target is any else ir.op("not", holds)):
                out.add(ir.Let(result, ir.Const(int(target is any), ir.BOOL)))
                out.add(ir.Jump("break"))

        self.each(generator, body)
        return Scalar(result, INT if target is sum else BOOL)

    def _fixed(self, node: ast.Call) -> Compound:
        match node.args:
            case [ast.DictComp(ast.Name(key), item, [ast.comprehension(ast.Name(name), keys, [])])] if key == name:
                over = self.value(keys)
                if isinstance(over, Static) and isinstance(over.item, type) and issubclass(over.item, Symbol):
                    outer = self.names, self.assigned, self.not_none
                    parts = []
                    for member in over.item:
                        self.names, self.assigned = outer[0] | {name: lift(member)}, outer[1] | {name}
                        parts.append(self.data(item))
                    self.names, self.assigned, self.not_none = outer
                    kind = common_type(part.type for part in parts)
                    items = tuple(self.out.convert(part, kind) for part in parts)
                    return Compound(items, ArrayType(EnumType(over.item), kind, frozen=True))
        raise Unsupported("write a Fixed as `Fixed({key: ... for key in SomeSymbol})`")
