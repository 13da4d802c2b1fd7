"""Reading and changing the state: fields, arrays, lists, bags, the stack and the log."""

from collections.abc import Callable
from functools import partial

from dune_model.compiler import ir
from dune_model.compiler.builder import Builder
from dune_model.compiler.layout import GAME, blank, scalar_cells, sort_of
from dune_model.compiler.values import (
    Compound,
    Count,
    Data,
    Place,
    Scalar,
    SomeFrame,
    Unsupported,
    assemble,
    exprs,
    variables,
)
from dune_model.spec.control import LOG_CAPACITY, Frame
from dune_model.spec.records import record_type
from dune_model.spec.types import INT, ArrayType, BagType, EnumType, ListType, RecordType, ScalarType, SetType, is_value


def field(place: Place, name: str) -> Place:
    assert isinstance(place.type, RecordType)
    return Place(place.world, f"{place.path}.{name}", place.type.fields[name], place.indexes)


def item(place: Place, index: ir.Expr) -> Place:
    """An item of an array or list. The index must be pinned and in range."""
    assert isinstance(place.type, ArrayType | ListType)
    path = f"{place.path}.items" if isinstance(place.type, ListType) else place.path
    return Place(place.world, path, place.type.item, (*place.indexes, index))


def length(place: Place) -> Place:
    return Place(place.world, f"{place.path}.length", INT, place.indexes)


def held(bag: Place) -> Place:
    assert isinstance(bag.type, BagType)
    return Place(bag.world, f"{bag.path}.held", SetType(bag.type.sets), bag.indexes)


def total(bag: Place) -> Place:
    return Place(bag.world, f"{bag.path}.total", INT, bag.indexes)


def count(bag: Place, key: ir.Expr) -> Count:
    return Count(bag.world, f"{bag.path}.counts", INT, (*bag.indexes, key), bag=bag)


def _write_count(out: Builder, place: Count, number: ir.Expr) -> None:
    bag = place.bag
    assert isinstance(bag.type, BagType)
    number = out.pin(number)
    all_told = out.pin(ir.op("add", load(out, total(bag)), ir.op("sub", number, load(out, place))))
    out.check(ir.op("le", ir.number(0), number), "a count in a bag is negative")
    out.check(ir.op("le", all_told, ir.number(bag.type.most)), f"a bag holds more than {bag.type.most}")
    members = load(out, held(bag))
    single = ir.Op("single", (place.indexes[-1],), members.sort)
    changed = (ir.op(operator, members, single) for operator in ("union", "without"))
    store(out, held(bag), (ir.op("ite", ir.op("lt", ir.number(0), number), *changed),))
    store(out, total(bag), (all_told,))
    store(out, place, (number,))


def parts(place: Place) -> list[Place]:
    if isinstance(place.type, RecordType):
        return [field(place, name) for name in place.type.fields]
    if isinstance(place.type, ListType):
        return [length(place), *(item(place, ir.number(at)) for at in range(place.type.capacity))]
    assert isinstance(place.type, ArrayType)
    return [item(place, ir.number(at)) for at in range(len(place.type.keys))]


def leaves(place: Place) -> list[Place]:
    return [place] if isinstance(place.type, ScalarType) else [leaf for p in parts(place) for leaf in leaves(p)]


def load(out: Builder, place: Place) -> ir.Var:
    assert isinstance(place.type, ScalarType)
    var = out.var(sort_of(place.type))
    out.add(ir.Load(var, place.world, out.layout.cells[place.path], place.indexes))
    return var


def read(out: Builder, place: Place) -> Data:
    loaded = (load(out, leaf) for leaf in leaves(place))
    return assemble(place.type, lambda _: next(loaded))


def write(out: Builder, place: Place, data: Data) -> None:
    if not is_value(place.type):
        raise Unsupported(f"{place.type} is changed in place and never replaced: assign its fields or items")
    values = exprs(out.convert(data, place.type, bounded=True))
    if isinstance(place, Count):
        _write_count(out, place, values[0])
    else:
        store(out, place, values)


def store(out: Builder, place: Place, values: tuple[ir.Expr, ...]) -> None:
    out.note_change(place.path.partition(".")[0])
    for leaf, value in zip(leaves(place), values, strict=True):
        out.add(ir.Store(leaf.world, out.layout.cells[leaf.path], leaf.indexes, value))


def position(out: Builder, kind: ArrayType | BagType, key: Data) -> ir.Expr:
    if isinstance(kind, BagType):
        return out.pin(exprs(out.convert(key, EnumType(kind.sets.symbol)))[0])
    index = out.pin(exprs(out.convert(key, kind.key))[0])
    in_range = isinstance(index, ir.Const) and 0 <= index.value < len(kind.keys)
    if not isinstance(kind.key, EnumType) and not in_range:
        out.check(ir.within(index, 0, len(kind.keys) - 1), "an index is outside the array")
    return index


def list_item(out: Builder, place: Place, index: ir.Expr) -> Place:
    index = out.pin(index)
    inside = ir.op("and", ir.op("le", ir.number(0), index), ir.op("lt", index, load(out, length(place))))
    out.check(inside, "an index is outside the list")
    return item(place, index)


def append(out: Builder, place: Place, data: Data) -> None:
    assert isinstance(place.type, ListType)
    size = load(out, length(place))
    out.check(ir.op("lt", size, ir.number(place.type.capacity)), "a list is full")
    write(out, item(place, size), data)
    store(out, length(place), (ir.op("add", size, ir.number(1)),))


def pop(out: Builder, place: Place, *, first: bool) -> Data:
    assert isinstance(place.type, ListType)
    last = out.pin(ir.op("sub", load(out, length(place)), ir.number(1)))
    taken = read(out, list_item(out, place, ir.number(0) if first else last))
    if first:
        for at in range(1, place.type.capacity):
            store(out, item(place, ir.number(at - 1)), exprs(read(out, item(place, ir.number(at)))))
    blanks = tuple(ir.Const(blank(cell), cell.sort) for cell in scalar_cells(place.path, place.type.item))
    store(out, item(place, ir.number(place.type.capacity - 1) if first else last), blanks)
    store(out, length(place), (last,))
    return taken


def kind_at(out: Builder, world: str, below: int) -> ir.Var:
    kind = out.var(ir.NUMBER)
    out.add(ir.KindOf(kind, world, below))
    return kind


def kinds_of(out: Builder, base: type) -> dict[type, int]:
    return {cls: kind for cls, kind in out.layout.kinds.items() if issubclass(cls, base)}


def is_among(kind: ir.Expr, kinds: list[int]) -> ir.Expr:
    return ir.any_of([ir.op("eq", kind, ir.number(one)) for one in kinds])


def frame_at(out: Builder, world: str, below: int, cls: type) -> Data:
    frame = out.fresh(record_type(cls))
    out.add(ir.FieldsOf(variables(frame), world, below, out.layout.kinds[cls]))
    return frame


def find_frame(out: Builder, world: str, below: int, base: type) -> Data | SomeFrame:
    kinds = kinds_of(out, base)
    if not kinds:
        raise Unsupported(f"no frame of these rules is a {base.__name__}: add its module to the Rules")
    out.check(is_among(kind_at(out, world, below), list(kinds.values())), f"the frame is not a {base.__name__}")
    return frame_at(out, world, below, *kinds) if len(kinds) == 1 else SomeFrame(world, below, base)


def on_frame(out: Builder, some: SomeFrame, use: Callable[[Data], Data]) -> Data:
    def branch(cls: type) -> Data:
        return use(frame_at(out, some.world, some.below, cls))

    kind = kind_at(out, some.world, some.below)
    kinds = kinds_of(out, some.base)
    return out.choose([(is_among(kind, [number]), partial(branch, cls)) for cls, number in kinds.items()])


def push(out: Builder, world: str, frame: Data) -> None:
    cls = _class_of(frame, out.layout.kinds, "a frame")
    assert issubclass(cls, Frame)
    if cls.inside is not None:
        parents = [kind for parent, kind in out.layout.kinds.items() if cls.fits_on(parent)] if cls.inside else [0]
        out.check(is_among(kind_at(out, world, 1), parents), f"{cls.__name__} may not sit on this frame")
    out.note_change(GAME)
    full = out.breach(f"the frame stack is deeper than {out.layout.depth}")
    out.add(ir.Push(world, out.layout.kinds[cls], exprs(frame), full))


def finish(out: Builder, world: str) -> None:
    out.check(ir.op("not", is_among(kind_at(out, world, 1), [0])), "there is no frame to finish")
    out.note_change(GAME)
    out.add(ir.Pop(world))


def emit(out: Builder, event: Data, to: Scalar | None) -> None:
    kind = out.layout.event_kinds[_class_of(event, out.layout.event_kinds, "an event")]
    out.note_change(GAME)
    full = out.breach(f"one step put out more than {LOG_CAPACITY} events")
    out.add(ir.Emit(kind, exprs(event), to.expr if to else None, full))


def _class_of(data: Data, kinds: dict[type, int], what: str) -> type:
    if not (isinstance(data, Compound) and isinstance(data.type, RecordType) and data.type.cls in kinds):
        raise Unsupported(f"{data.type} is not {what} of these rules: add its module to the Rules")
    return data.type.cls
