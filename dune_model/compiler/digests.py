"""A name for the content of an IR function, so that what was proved of it need not be proved again."""

from functools import cache
from hashlib import sha256
from typing import Any

import attrs

from dune_model.compiler import ir


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def digest_of(function: ir.Function) -> str:
    """It covers all that the function calls. Line numbers and the names of variables are no part of it."""
    numbers: dict[ir.Var, int] = {}
    summaries: list[object] = []

    def plain(item: object) -> object:
        kind: Any = type(item)
        if kind is ir.Var:
            assert isinstance(item, ir.Var)
            return (numbers.setdefault(item, len(numbers)), item.sort, item.mutable)
        if kind in (int, str, bool, ir.Const) or item is None:
            return item
        if isinstance(item, ir.Cell):
            return (item, item.least) if item.least else item
        if isinstance(item, tuple | list):
            return [plain(part) for part in item]
        if isinstance(item, ir.Function):
            return digest_of(item)
        if isinstance(item, ir.Outcome):
            return (item.refusal, item.text)
        if isinstance(item, ir.Lookup):
            return ("lookup", item.table, plain(item.index), item.sort)
        if isinstance(item, ir.ForFrames):
            summaries.append(getattr(item.key, "name", None))
            return plain((item.world, list(item.cases.items()), item.carried, item.empty, item.extras))
        return [kind.__name__, *[plain(getattr(item, field.name)) for field in attrs.fields(kind)]]

    return digest(function.worlds, plain(function.parameters), function.results, plain(function.body), summaries)
