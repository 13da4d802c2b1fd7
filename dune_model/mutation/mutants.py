"""Mechanical slips in one function's source, each as a fault."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from enum import StrEnum
from typing import Any, get_type_hints

import attrs

from dune_model.counterexamples.fault import Fault, Patch
from dune_model.mutation.targets import Target
from dune_model.spec.steps import parameter_names

_MOVED: dict[type, type[ast.cmpop]] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_Node = ast.stmt | ast.expr


class Slip(StrEnum):
    DROP_GUARD = "drop-guard"
    DROP_STATEMENT = "drop-statement"
    REPEAT_STATEMENT = "repeat-statement"
    MOVE_BOUNDARY = "move-boundary"
    SWAP_SEATS = "swap-seats"


@attrs.frozen
class Mutant:
    file: str
    line: int
    column: int
    slip: Slip
    #: The key of its function.
    function: str
    was: str
    becomes: str
    patch: Patch

    @property
    def name(self) -> str:
        return f"{self.file}:{self.line}:{self.column}:{self.slip}"

    @property
    def fault(self) -> Fault:
        return Fault(self.name, "", f"{self.was} becomes {self.becomes}", (self.patch,))


def mutants_of(target: Target, seat: type) -> Iterator[Mutant]:
    seats = _seats(target, seat)
    for statement in _statements(target.node.body):
        for slip, node, text in _slips(statement, seats):
            place = (target.file, node.lineno, node.col_offset + 1)
            yield Mutant(*place, slip, target.key, ast.unparse(node), text, _patch(target, node, text))


def _statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """A line of the log moves nothing."""
    for statement in block:
        if not (isinstance(statement, ast.Expr) and _called(statement.value).startswith("game.log.")):
            yield statement
        yield from _statements([*getattr(statement, "body", ()), *getattr(statement, "orelse", ())])


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _slips(statement: ast.stmt, seats: list[str]) -> Iterator[tuple[Slip, _Node, str]]:
    text = ast.unparse(statement)
    match statement:
        case ast.Expr(call) if _called(call) == "require":
            yield Slip.DROP_GUARD, statement, "pass"
        case ast.Expr(ast.Call()) | ast.AugAssign():
            yield Slip.DROP_STATEMENT, statement, "pass"
            yield Slip.REPEAT_STATEMENT, statement, f"{text}; {text}"
        case ast.Assign([ast.Attribute() | ast.Subscript()]):
            yield Slip.DROP_STATEMENT, statement, "pass"
        case ast.If(test, body, []):
            # An early exit guards what follows it. Any other `if` guards its own body.
            exits = len(body) == 1 and isinstance(body[0], ast.Return | ast.Continue | ast.Break)
            is_bare = exits and (getattr(body[0], "value", None) is None or not _reads_game(body[0]))
            yield Slip.DROP_GUARD, test, str(not is_bare)
    own = (
        statement.test if isinstance(statement, ast.If) else statement.iter if isinstance(statement, ast.For) else None
    )
    for node in ast.walk(own or statement):
        if isinstance(node, ast.IfExp) and _reads_game(node.body) != _reads_game(node.orelse):
            yield Slip.DROP_GUARD, node, f"({ast.unparse(node.body if _reads_game(node.body) else node.orelse)})"
        if isinstance(node, ast.Compare) and type(node.ops[0]) in _MOVED:
            moved = ast.Compare(node.left, [_MOVED[type(node.ops[0])](), *node.ops[1:]], node.comparators)
            yield Slip.MOVE_BOUNDARY, node, ast.unparse(moved)
    if swapped := _swapped(own or statement, seats):
        yield Slip.SWAP_SEATS, own or statement, swapped


def _reads_game(node: ast.AST) -> bool:
    return any(isinstance(one, ast.Name) and one.id == "game" for one in ast.walk(node))


def _seats(target: Target, seat: type) -> list[str]:
    """The function's names for seats: its parameters, constants, and what it passes where a seat is expected."""
    found = [
        one.arg for one in target.node.args.args if one.annotation and ast.unparse(one.annotation) == seat.__name__
    ]
    for node in ast.walk(target.node):
        if isinstance(node, ast.Name) and isinstance(target.names.get(node.id), seat):
            found.append(node.id)
        elif isinstance(node, ast.Call) and hasattr(function := target.names.get(_called(node)), "__code__"):
            hints = get_type_hints(function)
            passed = zip(parameter_names(function), node.args, strict=False)
            found += [ast.unparse(arg) for name, arg in passed if hints.get(name) is seat and not _called(arg)]
    return list(dict.fromkeys(found))


def _swapped(node: _Node, seats: list[str]) -> str | None:
    """Two seats that it names change places. One alone gives way to the function's next."""
    named = [text for one in ast.walk(node) if isinstance(one, ast.expr) and (text := ast.unparse(one)) in seats]
    if not named or len(seats) < 2:
        return None
    first = named[0]
    second = next((one for one in named if one != first), seats[(seats.index(first) + 1) % len(seats)])
    other = {first: second, second: first}

    class Swap(ast.NodeTransformer):
        def visit(self, one: Any) -> Any:
            if isinstance(getattr(one, "ctx", None), ast.Load) and ast.unparse(one) in other:
                return ast.parse(other[ast.unparse(one)], mode="eval").body
            return self.generic_visit(one)

    text = ast.unparse(Swap().visit(deepcopy(node)))
    return None if text == ast.unparse(node) else text


def _patch(target: Target, node: _Node, text: str) -> Patch:
    """With as many of the lines before it as make it unique in its file."""
    lines = target.source.splitlines(keepends=True)
    first, last = node.lineno - 1, node.end_lineno or node.lineno
    start, rest = lines[first].encode()[: node.col_offset], lines[last - 1].encode()[node.end_col_offset :]
    old, new = "".join(lines[first:last]), start.decode() + text + rest.decode()
    while target.source.count(old) > 1:
        first -= 1
        old, new = lines[first] + old, lines[first] + new
    return Patch(target.file, old, new)
