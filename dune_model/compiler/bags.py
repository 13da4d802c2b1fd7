"""What a bag does with many keys at once, as IR.

Its new `held()` and `total()` are each one short expression. The loops are in functions of their own, or write only
counts, so a proof looks into them only if it must.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from dune_model.compiler import ir, places
from dune_model.compiler.builder import Builder
from dune_model.compiler.values import Place, Scalar, Value, as_data, exprs
from dune_model.spec.containers import Bag
from dune_model.spec.steps import Function
from dune_model.spec.symbols import SetOf
from dune_model.spec.types import INT, BagType, EnumType, SetType

#: Compiles a call of a function in the rule language.
Caller = Callable[[Builder, Function, list[Value], dict[str, Value]], Value]


class _Loops:
    """In the rule language, which needs each annotation to name its kind of set."""

    def __init__(self, sets: type[SetOf[Any]]) -> None:
        def count_of(bag: Bag[Any, Any], key: Any) -> int:
            return bag[key]

        def added_up(bag: Bag[Any, Any], keys: Any) -> int:
            return sum(bag[key] for key in keys)

        def emptied(bag: Bag[Any, Any], keys: Any, most: int) -> Any:
            found = keys
            so_far = 0
            for key in keys:
                so_far += bag[key]
                if so_far > most:
                    found = found.minus(key)
            return found

        added_up.__annotations__["keys"] = emptied.__annotations__["keys"] = emptied.__annotations__["return"] = sets
        count_of.__annotations__["key"] = sets.symbol
        self.count_of, self.added_up, self.emptied = count_of, added_up, emptied


_loops: Callable[[Any], _Loops] = cache(_Loops)


def _least(out: Builder, one: ir.Expr, other: ir.Expr) -> ir.Expr:
    return out.pin(ir.op("ite", ir.op("le", one, other), one, other))


class BagCode:
    def __init__(self, out: Builder, call: Caller, bag: Place) -> None:
        assert isinstance(bag.type, BagType)
        self.out, self.call, self.bag, self.sets, self.most = out, call, bag, bag.type.sets, bag.type.most
        self.held, self.total = places.load(out, places.held(bag)), places.load(out, places.total(bag))

    def count(self, keys: ir.Expr) -> ir.Expr:
        among = self.out.pin(ir.op("meet", keys, self.held))
        added, one = self._ask(_loops(self.sets).added_up, among), ir.number(1)
        some = ir.op("ite", ir.op("le", one, added), added, one)  # A proof can see this much without the loop.
        return _least(self.out, self.out.pin(ir.op("ite", ir.is_empty(among), ir.number(0), some)), self.total)

    def add(self, key: ir.Expr, more: ir.Expr) -> None:
        out, more, zero = self.out, self.out.pin(more), ir.number(0)
        total, grown = out.pin(ir.op("add", self.total, more)), ir.Op("single", (key,), self.held.sort)
        out.check(ir.op("le", zero, more), "a negative number is added to a bag")
        out.check(ir.op("le", total, ir.number(self.most)), f"a bag holds more than {self.most}")
        held = ir.op("ite", ir.op("lt", zero, more), ir.op("union", self.held, grown), self.held)
        places.store(out, places.count(self.bag, key), (ir.op("add", self._count_of(key), more),))
        places.store(out, places.held(self.bag), (held,))
        places.store(out, places.total(self.bag), (total,))

    def clear(self, keys: ir.Expr) -> ir.Expr:
        out, keys = self.out, self.out.pin(keys)
        taken, key, body = self.count(keys), out.var(ir.NUMBER), ir.Block()
        out.add(ir.ForMembers(key, out.pin(ir.op("meet", keys, self.held)), body))
        with out.inside(body):
            places.store(out, places.count(self.bag, key), (ir.number(0),))
        return self._lose(keys, taken)

    def take(self, first: ir.Expr, keys: ir.Expr, most: ir.Expr) -> ir.Expr:
        out, zero, nothing = self.out, ir.number(0), ir.Const(0, self.held.sort)
        keys, most, single = out.pin(keys), out.pin(most), out.pin(ir.Op("single", (first,), self.held.sort))
        here = self._count_of(first)
        besides = ir.op("ite", ir.is_empty(ir.op("meet", keys, single)), here, zero)
        there = _least(out, out.pin(ir.op("add", self.count(keys), besides)), self.total)
        taken = _least(out, out.pin(ir.op("ite", ir.op("le", zero, most), most, zero)), there)
        from_first = _least(out, taken, here)
        rest = out.pin(ir.op("without", ir.op("meet", keys, self.held), single))
        lacking = out.pin(ir.op("sub", taken, from_first))
        some = ir.op("meet", self._ask(_loops(self.sets).emptied, rest, lacking), rest)
        some = ir.op("union", some, ir.op("ite", ir.op("le", here, taken), single, nothing))
        emptied = out.pin(ir.op("ite", ir.op("le", there, taken), ir.op("union", keys, single), some))
        self._take_counts(rest, lacking)
        places.store(out, places.count(self.bag, first), (ir.op("sub", here, from_first),))
        return self._lose(emptied, taken)

    def _take_counts(self, keys: ir.Expr, lacking: ir.Expr) -> None:
        out, left, key, body = self.out, self.out.var(ir.NUMBER, mutable=True), self.out.var(ir.NUMBER), ir.Block()
        out.add(ir.Let(left, lacking))
        out.add(ir.ForMembers(key, keys, body))
        with out.inside(body):
            count = places.load(out, places.count(self.bag, key))
            part = _least(out, left, count)
            places.store(out, places.count(self.bag, key), (ir.op("sub", count, part),))
            out.add(ir.Let(left, ir.op("sub", left, part)))

    def _lose(self, emptied: ir.Expr, taken: ir.Expr) -> ir.Expr:
        places.store(self.out, places.held(self.bag), (ir.op("without", self.held, emptied),))
        places.store(self.out, places.total(self.bag), (ir.op("sub", self.total, taken),))
        return taken

    def _count_of(self, key: ir.Expr) -> ir.Expr:
        args: list[Value] = [self.bag, Scalar(key, EnumType(self.sets.symbol))]
        return exprs(as_data(self.call(self.out, _loops(self.sets).count_of, args, {})))[0]

    def _ask(self, function: Function, keys: ir.Expr, *numbers: ir.Expr) -> ir.Expr:
        args: list[Value] = [self.bag, Scalar(keys, SetType(self.sets)), *(Scalar(one, INT) for one in numbers)]
        return exprs(as_data(self.call(self.out, function, args, {})))[0]
