"""A state as terms: concrete, unknown, or one of several."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import GAME, Flat, Layout
from dune_model.compiler.smt.arrays import Unknowns, Values, entries
from dune_model.compiler.smt.terms import Term, Terms
from dune_model.spec.control import Frame
from dune_model.spec.types import ArrayType, BagType, RecordType, Type

#: The most frames that a proof sees: the top, its parent, and the two that a step can uncover.
WINDOW = 4
#: The kinds of frame on a stack, bottom first.
Shape = tuple[int, ...]
#: The kinds of frame that may be on top, or None for any.
Tops = tuple[int, ...] | None


@attrs.frozen(eq=False)
class Slot:
    kind: Term
    #: The fields that it has if it is of each kind.
    fields: dict[int, tuple[Term, ...]]


@attrs.define(eq=False)
class World:
    cells: dict[str, Values]
    #: Bottom first. Slots from the height upwards mean nothing.
    slots: tuple[Slot, ...]
    #: Each possible height, with the condition for it.
    heights: dict[int, Term]
    #: Names the unknown frames beneath slot 0, if there may be some. A slot of kind 0 then stands for the
    #: space beneath a short stack.
    remainder: str | None = None
    #: For the game or a ledger that has been changed, that nothing stopped the change. Otherwise it is not a real one.
    whole: dict[str, Term] = attrs.Factory(dict)
    #: It changes with the stack, so that what was computed from a stack can be used again.
    stack_version: object = attrs.Factory(object)

    def copy(self) -> World:
        return attrs.evolve(self, cells=dict(self.cells), whole=dict(self.whole))


def unknown(t: Terms, name: str, cell: ir.Cell) -> Term:
    return t.variable(name, cell.sort, cell.low, cell.high)


def concrete(t: Terms, layout: Layout, flat: Flat) -> World:
    cells: dict[str, Values] = {
        name: tuple(t.const(one, layout.cells[name].sort) for one in values) for name, values in flat.cells.items()
    }
    slots = [
        Slot(
            t.const(kind),
            {kind: tuple(t.const(one, cell.sort) for one, cell in zip(values, layout.frames[kind], strict=True))},
        )
        for kind, values in flat.frames
    ]
    return World(cells, tuple(slots), {len(slots): t.true})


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


def bags_add_up(t: Terms, layout: Layout, world: World) -> Iterator[Term]:
    """All that makes the bags real ones. An obligation is told much less."""
    for bag in bags_of(layout):
        helds, totals, counts = (row(t, layout, world, f"{bag}.{part}") for part in ("held", "total", "counts"))
        for at, (held, total) in enumerate(zip(helds, totals, strict=True)):
            parts = list(counts[at * held.sort : (at + 1) * held.sort])
            yield from (t.eq(t.bit(held, key), t.lt(t.const(0), count)) for key, count in enumerate(parts))
            yield t.eq(total, t.total(parts))


def arbitrary(
    t: Terms,
    layout: Layout,
    name: str,
    top: Tops,
    shared: set[str] | None = None,
    window: int = WINDOW,
) -> tuple[World, Term]:
    """Any state with a stack of any depth, and the condition that its frames sit where they may.

    Worlds have the same kinds of frame, and the same `shared` cells.
    """

    def named(cell: ir.Cell) -> str:
        return f"{'' if cell.name in (shared or ()) else name} {cell.name}"

    def part(cell: ir.Cell, place: object) -> Term:
        return unknown(t, f"{named(cell)} {place}", cell)

    bags = bags_of(layout)
    cells: dict[str, Values] = {
        key: Unknowns(t, named(cell), cell)
        if key.removesuffix(".counts") in bags
        else tuple(part(cell, at) for at in range(prod(cell.shape)))
        for key, cell in layout.cells.items()
    }
    for bag in bags:
        helds, totals = (entries(t, layout.cells[key], cells[key]) for key in (f"{bag}.held", f"{bag}.total"))
        for held, total in zip(helds, totals, strict=True):
            t.know(held, t.eq(t.is_(held, 0), t.is_(total, 0)))
    classes: dict[int, type[Frame]] = {kind: cls for cls, kind in layout.kinds.items()}
    everything = [0, *classes]
    possible = everything if top is None else list(top)
    slots: list[Slot] = []
    lawful = []

    def fits(kind: int, parent: int) -> bool:
        return classes[kind].fits_on(classes.get(parent)) if kind else not parent

    for below in range(window):
        kind = t.one_of(f"frame {below} under {top}", possible)
        alike: dict[tuple[int, ...], list[Term]] = {}
        for above in slots[-1].kind.candidates() if slots else ():
            parents = tuple(one for one in possible if fits(above, one))
            alike.setdefault(parents, []).append(t.is_(slots[-1].kind, above))
        alike.pop(tuple(possible), None)
        for parents, aboves in alike.items():
            lawful.append(t.implies(t.or_(*aboves), t.or_(*(t.is_(kind, one) for one in parents))))
        slots.append(
            Slot(kind, {one: tuple(part(cell, below) for cell in layout.frames[one]) for one in possible if one})
        )
        t.of_stack.update([kind], *slots[-1].fields.values())
        possible = [lower for lower in everything if any(fits(one, lower) for one in possible)] or [0]
    return World(cells, tuple(reversed(slots)), {window: t.true}, f"{name} beneath {window}"), t.and_(*lawful)


def has_shape(t: Terms, world: World, shape: Shape) -> Term:
    kinds = [t.is_(slot.kind, kind) for slot, kind in zip(world.slots, shape, strict=False)]
    return t.and_(world.heights.get(len(shape), t.false), *kinds)


def merge(t: Terms, layout: Layout, shape: Shape, cases: list[tuple[Term, World]]) -> World:
    """The world whose condition holds, given that it has this shape."""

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
    slots = [
        Slot(t.const(kind), {kind: columns([world.slots[level].fields[kind] for _, world in cases])})
        for level, kind in enumerate(shape)
    ]
    return World(cells, tuple(slots), {len(shape): t.true})


def same_game(t: Terms, layout: Layout, first: World, second: World) -> Term:
    """Stacks and ledgers aside."""
    names = [name for name in first.cells if name.startswith(f"{GAME}.") and first.cells[name] != second.cells[name]]
    rows = [[row(t, layout, world, name) for world in (first, second)] for name in names]
    return t.and_(*(same for one, other in rows for same in map(t.eq, one, other)))
