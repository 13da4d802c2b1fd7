"""Which alternatives of a ruling a function can tell from the others, once it has read that ruling."""

from collections.abc import Iterator

import attrs

from dune_model.compiler import ir


def told_apart(function: ir.Function, load: ir.Load) -> int:
    """One bit for each value. A read that is only compared with constants treats all other values alike."""
    every, bits = (2 << load.cell.high) - 1, 0
    if load.var.mutable:
        return every
    for user in _users(function.body, load.var, None):
        if isinstance(user, ir.Op) and user.operator == "eq" and any(isinstance(one, ir.Const) for one in user.args):
            bits |= sum(1 << one.value for one in user.args if isinstance(one, ir.Const) and one.value >= 0)
        # A ruling is the same in every state of a search, so showing it tells no two of them apart.
        elif user is not load and not isinstance(user, ir.Show):
            return every
    return bits


def _users(node: object, var: ir.Var, parent: object) -> Iterator[object]:
    if node is var:
        yield parent
    elif isinstance(node, list | tuple | dict):
        for part in node.values() if isinstance(node, dict) else node:
            yield from _users(part, var, parent)
    elif isinstance(node, ir.Statement | ir.Op | ir.Lookup):
        for field in attrs.fields(type(node)):
            yield from _users(getattr(node, field.name), var, node)
