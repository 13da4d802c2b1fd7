"""What an IR function reads, so that its result can be used again wherever that much is unchanged."""

from collections.abc import Iterator
from functools import cache

import attrs

from dune_model.compiler import ir


@attrs.frozen
class Reads:
    #: For each of the function's worlds, the names of the cells, and whether it looks at the stack.
    cells: tuple[tuple[str, ...], ...]
    stacks: tuple[bool, ...]
    may_stop: bool
    #: The kinds of event that it looks for in the log.
    events: frozenset[int]


def statements(block: ir.Block) -> Iterator[ir.Statement]:
    for statement in block:
        yield statement
        match statement:
            case ir.If(_, then, otherwise):
                yield from statements(then + otherwise)
            case ir.ForRange(body=body) | ir.ForMembers(body=body) | ir.ForEvents(body=body):
                yield from statements(body)
            case ir.ForFrames(cases=cases):
                for _, body in cases.values():
                    yield from statements(body)


@cache
def reads_of(function: ir.Function) -> Reads:
    cells: dict[str, set[str]] = {world: set() for world in function.worlds}
    stacks, may_stop, events = set[str](), False, set[int]()
    for statement in statements(function.body):
        match statement:
            case ir.Load(world=world, cell=cell):
                cells[world].add(cell.name)
            case ir.KindOf(world=world) | ir.FieldsOf(world=world) | ir.ForFrames(world=world):
                stacks.add(world)
            case ir.ForEvents(kind=kind):
                events.add(kind)
            case ir.Check():
                may_stop = True
            case ir.Call(function=callee, worlds=worlds):
                inner = reads_of(callee)
                may_stop |= inner.may_stop
                events |= inner.events
                for world, names, reads_stack in zip(worlds, inner.cells, inner.stacks, strict=True):
                    cells[world].update(names)
                    stacks |= {world} if reads_stack else set()
    return Reads(
        tuple(tuple(sorted(cells[world])) for world in function.worlds),
        tuple(world in stacks for world in function.worlds),
        may_stop,
        frozenset(events),
    )


def _variables(item: object) -> Iterator[ir.Var]:
    if isinstance(item, ir.Var):
        yield item
    elif isinstance(item, tuple | list):
        for part in item:
            yield from _variables(part)
    elif isinstance(item, dict):
        yield from _variables(list(item.values()))
    elif isinstance(item, ir.Op | ir.Lookup | ir.Statement):
        yield from _variables(attrs.astuple(item, recurse=False))


@cache
def pieces(function: ir.Function) -> list[ir.Function]:
    """A function that only shows values, cut wherever no variable crosses the cut."""
    assert not function.writes and not any(isinstance(one, ir.Return) for one in statements(function.body))
    used = [set(_variables(statement)) - set(function.parameters) for statement in function.body]
    last_use = {var: at for at, variables in enumerate(used) for var in variables}
    found, start, end = [], 0, 0
    for at, variables in enumerate(used):
        end = max(end, at, *(last_use[var] for var in variables))
        if end == at:
            found.append(attrs.evolve(function, body=function.body[start : at + 1]))
            start = at + 1
    return found
