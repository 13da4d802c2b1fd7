"""A state as terms: concrete, unknown, or one of several."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

import attrs

from dune_model.compiler.layout import GAME, Flat, Layout
from dune_model.compiler.smt.arrays import Unknowns, Values, entries
from dune_model.compiler.smt.stacks import Stack, Stacks
from dune_model.compiler.smt.terms import Term, Terms
from dune_model.spec.types import ArrayType, BagType, RecordType, Type

#: The kinds of frame on a stack, bottom first.
Shape = tuple[int, ...]


@attrs.define(eq=False)
class World:
    #: It is replaced and never changed, so worlds can share it.
    cells: dict[str, Values]
    stack: Stack
    #: Whether it stands for any state, as in a proof. Its stack then has no capacity.
    is_unknown: bool = False

    def copy(self) -> World:
        return World(self.cells, self.stack, self.is_unknown)


def concrete(stacks: Stacks, flat: Flat) -> World:
    t, layout, stack = stacks.t, stacks.layout, None
    cells: dict[str, Values] = {
        name: tuple(t.const(one, layout.cells[name].sort) for one in values) for name, values in flat.cells.items()
    }
    for kind, values in flat.frames:
        fields = zip(values, layout.frames[kind], strict=True)
        stack = stacks.push(stack, kind, tuple(t.const(one, cell.sort) for one, cell in fields))
    return World(cells, stack)


def _bags(name: str, kind: Type) -> Iterator[str]:
    if isinstance(kind, BagType):
        yield name
    elif isinstance(kind, ArrayType):
        yield from _bags(name, kind.item)
    elif isinstance(kind, RecordType):
        for field, part in kind.fields.items():
            yield from _bags(f"{name}.{field}", part)


def bags_of(layout: Layout) -> list[str]:
    return [bag for root, kind in layout.roots.items() for bag in _bags(root, kind)]


def row(t: Terms, layout: Layout, world: World, name: str) -> tuple[Term, ...]:
    """Every value of one cell."""
    return entries(t, layout.cells[name], world.cells[name])


def unknown_cells(stacks: Stacks, world: str) -> dict[str, Values]:
    t, layout = stacks.t, stacks.layout
    counts = {f"{bag}.counts": bag for bag in bags_of(layout)}
    plain = {
        name: tuple(stacks.variable(world, cell, at) for at in range(prod(cell.shape)))
        for name, cell in layout.cells.items()
        if name not in counts
    }
    cells: dict[str, Values] = dict(plain)
    for name, bag in counts.items():
        helds, totals, cell = plain[f"{bag}.held"], plain[f"{bag}.total"], layout.cells[name]
        cells[name] = Unknowns(t, stacks.owner(world, cell), cell, helds, totals)
        for held, total in zip(helds, totals, strict=True):
            t.know(total, t.eq(t.is_(held, 0), t.is_(total, 0)))
            t.keys_of[total] = held
    return cells


def has_shape(stacks: Stacks, world: World, shape: Shape) -> Term:
    kinds = enumerate((*reversed(shape), 0))
    return stacks.t.and_(*(stacks.t.is_(stacks.top(stacks.pop(world.stack, below)), kind) for below, kind in kinds))


def merge(stacks: Stacks, shape: Shape, cases: list[tuple[Term, World]]) -> World:
    """The world whose condition holds, given that it has this shape."""
    t, layout, stack = stacks.t, stacks.layout, None

    def columns(rows: list[tuple[Term, ...]]) -> tuple[Term, ...]:
        if all(one == rows[0] for one in rows):
            return rows[0]
        conditions = [when for when, _ in cases]
        return tuple(
            column[0] if len(set(column)) == 1 else t.choose(zip(conditions, column, strict=True))
            for column in zip(*rows, strict=True)
        )

    cells: dict[str, Values] = {
        name: columns([row(t, layout, world, name) for _, world in cases]) for name in layout.cells
    }
    for level, kind in enumerate(shape, 1):
        rows = [stacks.fields(stacks.pop(world.stack, len(shape) - level), kind) for _, world in cases]
        stack = stacks.push(stack, kind, columns(rows))
    return World(cells, stack)


def same_game(t: Terms, layout: Layout, first: World, second: World) -> Term:
    """Stacks and ledgers aside."""
    names = [name for name in first.cells if name.startswith(f"{GAME}.") and first.cells[name] != second.cells[name]]
    rows = [[row(t, layout, world, name) for world in (first, second)] for name in names]
    return t.and_(*(same for one, other in rows for same in map(t.eq, one, other)))
