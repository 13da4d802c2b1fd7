"""The values of one cell of the state, and reading and writing them at indexes that may be unknown.

A search keeps a plain tuple. A proof keeps the writes in layers over it, so that a step which moves one
force costs a few terms, and not one for every place on the board.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import cast

import attrs

from dune_model.compiler import ir
from dune_model.compiler.smt.terms import Term, Terms

Indexes = tuple[Term, ...]


@attrs.frozen(cache_hash=True, repr=False)
class Unknowns:
    """The counts of bags that a proof knows nothing about, as a function of their indexes."""

    terms: Terms
    world: str
    cell: ir.Cell
    #: For each bag, the keys that it holds and the sum of its counts.
    helds: tuple[Term, ...] = attrs.field(eq=False)
    totals: tuple[Term, ...] = attrs.field(eq=False)
    _spelled: dict[Indexes, Term] = attrs.field(factory=dict, eq=False)

    @property
    def name(self) -> str:
        return self.cell.name

    def __repr__(self) -> str:
        return f"{self.world} {self.cell}"

    def at(self, indexes: Indexes) -> Term:
        t, cell = self.terms, self.cell
        place = _place(cell, indexes)
        if place is None:
            entry = t.select(self, indexes, cell.low, cell.high)
        else:
            entry = t.variable(f"{cell.name} {place}", cell.sort, cell.low, cell.high, world=self.world)
            t.entries[entry] = (self, indexes)
        if entry not in t.axioms:
            held, total = self.bag(indexes)
            is_held = t.eq(t.has(held, indexes[-1]), t.lt(t.const(0), entry))
            t.know(entry, t.implies(self.has_place(indexes), t.and_(is_held, t.le(entry, total))))
        return entry

    def bag(self, indexes: Indexes) -> tuple[Term, Term]:
        """What the bag of an entry holds, and its total."""
        t, shape, which = self.terms, self.cell.shape[:-1], indexes[:-1]
        held, total = (_pick(t, values, shape, which, 0, len(values)) for values in (self.helds, self.totals))
        return held, total

    def has_place(self, indexes: Indexes) -> Term:
        t, sizes = self.terms, zip(indexes, self.cell.shape, strict=True)
        return t.and_(*(t.and_(t.le(t.const(0), index), t.lt(index, t.const(size))) for index, size in sizes))

    def spelled_out(self, indexes: Indexes) -> Term:
        """The same value, as a choice among the entries."""
        t = self.terms
        if indexes not in self._spelled:
            cases = [(_same(t, indexes, there), self.at(there)) for there in _reach(t, self.cell, indexes)]
            self._spelled[indexes] = t.choose(cases) if cases else t.const(self.cell.low)
        return self._spelled[indexes]


@attrs.frozen(eq=False)
class _Patch:
    """Writes at constant indexes."""

    below: Values
    values: dict[Indexes, Term]
    seen: dict[Indexes, Term] = attrs.Factory(dict)


@attrs.frozen(eq=False)
class _Write:
    """One write at an unknown index."""

    below: Values
    indexes: Indexes
    value: Term
    seen: dict[Indexes, Term] = attrs.Factory(dict)


@attrs.frozen(eq=False)
class _Either:
    when: Term
    then: Values
    otherwise: Values
    seen: dict[Indexes, Term] = attrs.Factory(dict)


Values = tuple[Term, ...] | Unknowns | _Patch | _Write | _Either


def load(t: Terms, cell: ir.Cell, values: Values, indexes: Indexes) -> Term:
    """Out of range a check has failed, and the value is of no account."""
    if isinstance(values, tuple):
        return _pick(t, values, cell.shape, indexes, 0, len(values)) if indexes else values[0]
    if isinstance(values, Unknowns):
        return values.at(indexes)
    if isinstance(values, _Patch) and indexes in values.values:
        return values.values[indexes]
    if indexes in values.seen:
        return values.seen[indexes]
    if isinstance(values, _Either):
        found = t.ite(values.when, load(t, cell, values.then, indexes), load(t, cell, values.otherwise, indexes))
    else:
        found = load(t, cell, values.below, indexes)
        if isinstance(values, _Patch):
            for there, value in values.values.items() if _place(cell, indexes) is None else ():
                found = t.ite(_same(t, indexes, there), value, found)
        elif (hit := _same(t, indexes, values.indexes)) is not t.false:
            value = values.value
            if indexes != values.indexes:
                # As a change to this place, so that what leaves one count cancels what enters another.
                value = _rebased(t, value, load(t, cell, values.below, values.indexes), found)
            found = t.ite(hit, value, found)
    values.seen[indexes] = found
    return found


def store(t: Terms, cell: ir.Cell, values: Values, indexes: Indexes, value: Term, *, lazy: bool) -> Values:
    if not indexes:
        return (value,)
    is_constant = _place(cell, indexes) is not None
    if isinstance(values, tuple) and (is_constant or not lazy):
        changed = list(values)
        for there in _reach(t, cell, indexes):
            place = _place(cell, there) or 0
            changed[place] = t.ite(_same(t, indexes, there), value, values[place])
        return tuple(changed)
    key = (values, indexes, value)
    if key not in t.layers:  # The same writes give the same layers, so two worlds can be seen to agree.
        if is_constant:
            below, written = _patched(values)
            t.layers[key] = _Patch(below, written | {indexes: value})
        else:
            t.layers[key] = _Write(values, indexes, value)
    return cast(Values, t.layers[key])


def either(t: Terms, cell: ir.Cell, when: Term, then: Values, otherwise: Values) -> Values:
    if isinstance(then, tuple) and isinstance(otherwise, tuple):
        return tuple([a if a is b else t.ite(when, a, b) for a, b in zip(then, otherwise, strict=True)])
    key = (when, then, otherwise)
    if key not in t.layers:
        (below, mine), (its_below, its) = _patched(then), _patched(otherwise)
        if below == its_below:
            both = {at: t.ite(when, load(t, cell, then, at), load(t, cell, otherwise, at)) for at in its | mine}
            t.layers[key] = _Patch(below, both)
        else:
            t.layers[key] = _Either(when, then, otherwise)
    return cast(Values, t.layers[key])


def _patched(values: Values) -> tuple[Values, dict[Indexes, Term]]:
    return (values.below, values.values) if isinstance(values, _Patch) else (values, {})


def entries(t: Terms, cell: ir.Cell, values: Values) -> tuple[Term, ...]:
    if isinstance(values, tuple):
        return values
    return tuple(load(t, cell, values, tuple(map(t.const, place))) for place in product(*map(range, cell.shape)))


def _rebased(t: Terms, value: Term, old: Term, same: Term, depth: int = 6) -> Term:
    """The value with `same` in place of `old`, where those two are equal."""
    if value is old:
        return same
    if depth and value.op in ("add", "sub", "union", "without"):
        changed: Term = getattr(t, value.op)(_rebased(t, value.args[0], old, same, depth - 1), value.args[1])
        return changed
    if depth and value.op == "ite" and value.sort > 0:
        return t.ite(value.args[0], *(_rebased(t, side, old, same, depth - 1) for side in value.args[1:]))
    return value


def is_sum(value: Term) -> bool:
    return value.op in ("add", "sub")


def _pick(t: Terms, values: tuple[Term, ...], shape: tuple[int, ...], indexes: Indexes, start: int, size: int) -> Term:
    if not indexes:
        return values[start]
    stride, index = size // shape[0], indexes[0]
    if index.value is not None and 0 <= index.value < shape[0]:
        return _pick(t, values, shape[1:], indexes[1:], start + index.value * stride, stride)
    rows = [
        _pick(t, values, shape[1:], indexes[1:], start + at * stride, stride) if index.can_be(at) else values[start]
        for at in range(shape[0])
    ]
    return t.lookup(rows, index)


def _place(cell: ir.Cell, indexes: Indexes) -> int | None:
    """Where constant indexes in range lead."""
    place = 0
    for level, index in enumerate(indexes):
        if index.value is None or not 0 <= index.value < cell.shape[level]:
            return None
        place += index.value * prod(cell.shape[level + 1 :])
    return place


def _reach(t: Terms, cell: ir.Cell, indexes: Indexes) -> Iterator[Indexes]:
    """The constant indexes that these may be."""
    choices = [
        [t.const(at) for at in range(max(0, index.low), min(size, index.high + 1)) if index.can_be(at)]
        for index, size in zip(indexes, cell.shape, strict=True)
    ]
    return product(*choices)


def _same(t: Terms, first: Indexes, second: Indexes) -> Term:
    return t.and_(*map(t.eq, first, second))
