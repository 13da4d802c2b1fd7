"""The intermediate form. Every value is a scalar, and the state is a set of named arrays.

Expressions are pure and cannot fail. Reads of the state, calls and checks are statements, so the
order of evaluation is explicit. A symbol is its index, and None is -1.
"""

from __future__ import annotations

from typing import Literal

import attrs

#: BOOL, NUMBER, or the number of possible members of a set.
Sort = int
BOOL, NUMBER = -1, 0
NONE = -1

Operator = Literal[
    "not", "and", "or", "ite", "eq", "lt", "le", "add", "sub", "mul", "div", "mod",
    "union", "meet", "without", "single", "has", "size", "first", "known",
]  # fmt: skip


@attrs.frozen
class Const:
    value: int
    sort: Sort


@attrs.frozen(eq=False)
class Var:
    name: str
    sort: Sort
    mutable: bool = False  # otherwise one statement sets it, before every use


@attrs.frozen
class Op:
    """`div` and `mod` round down and take a positive constant. `has` is false for None.

    `known` is its argument, which a check has just shown not to be None.
    """

    operator: Operator
    args: tuple[Expr, ...]
    sort: Sort


@attrs.frozen
class Lookup:
    table: tuple[int, ...]
    index: Expr
    sort: Sort


Expr = Const | Var | Op | Lookup
TRUE, FALSE = Const(1, BOOL), Const(0, BOOL)


@attrs.frozen
class Cell:
    """One scalar of the state, repeated over `shape`. Numbers lie within `low` and `high`."""

    name: str
    sort: Sort
    low: int = 0
    high: int = 1
    shape: tuple[int, ...] = ()
    #: A symbol is only ever compared, which a solver can use.
    is_symbol: bool = False
    #: Where `low` is None, the numbers from 0 up to this one are left out.
    least: int = attrs.field(default=0, repr=False)


@attrs.frozen
class Outcome:
    """Why a function stopped early: a guard's refusal, or a breach with its message and place."""

    refusal: bool
    text: str
    where: str = ""


@attrs.frozen
class Let:
    var: Var
    value: Expr


@attrs.frozen
class Load:
    var: Var
    world: str
    cell: Cell
    indexes: tuple[Expr, ...]


@attrs.frozen
class Store:
    world: str
    cell: Cell
    indexes: tuple[Expr, ...]
    value: Expr


@attrs.frozen
class Check:
    condition: Expr
    outcome: Outcome


@attrs.frozen
class If:
    condition: Expr
    then: Block
    otherwise: Block


@attrs.frozen
class ForRange:
    var: Var
    start: Expr
    stop: Expr
    body: Block


@attrs.frozen
class ForMembers:
    var: Var
    members: Expr
    body: Block


@attrs.frozen
class ForEvents:
    fields: tuple[Var, ...]
    kind: int
    body: Block


@attrs.frozen(eq=False)
class ForFrames:
    """Run a case for each frame, bottom first.

    A proof cannot see the deep frames. It gives `carried` unknown values for them, the same ones
    whenever `key` and the values of `extras` are the same.
    """

    world: str
    cases: dict[int, tuple[tuple[Var, ...], Block]]
    carried: tuple[tuple[Var, Cell], ...] = ()
    empty: tuple[int, ...] = ()  # the values of `carried` before the first frame
    key: object = None
    extras: tuple[Expr, ...] = ()
    type: object = None  # of the summary


@attrs.frozen
class Jump:
    to: Literal["break", "continue"]


@attrs.frozen
class Return:
    values: tuple[Expr, ...]


@attrs.frozen
class Call:
    targets: tuple[Var, ...]
    function: Function
    worlds: tuple[str, ...]
    args: tuple[Expr, ...]


@attrs.frozen
class KindOf:
    """The kind of the frame `below` the top, counted from 1, or 0 if there is none."""

    var: Var
    world: str
    below: int


@attrs.frozen
class FieldsOf:
    vars: tuple[Var, ...]
    world: str
    below: int
    kind: int


@attrs.frozen
class Push:
    world: str
    kind: int
    fields: tuple[Expr, ...]
    when_full: Outcome


@attrs.frozen
class Pop:
    world: str


@attrs.frozen
class Emit:
    kind: int
    fields: tuple[Expr, ...]
    to: Expr | None
    when_full: Outcome


@attrs.frozen(eq=False)
class Show:
    """Add values to an observation. Two observations are equal when each Show ran alike in both."""

    values: tuple[Expr, ...]


Statement = (
    Let | Load | Store | Check | If | ForRange | ForMembers | ForEvents | ForFrames | Jump | Return | Call
    | KindOf | FieldsOf | Push | Pop | Emit | Show
)  # fmt: skip
Block = list[Statement]


@attrs.define(eq=False)
class Function:
    name: str
    worlds: tuple[str, ...] = ()
    parameters: tuple[Var, ...] = ()
    results: tuple[Sort, ...] = ()
    body: Block = attrs.Factory(list)
    variables: list[Var] = attrs.Factory(list)
    #: The parts of the state that it may change: "game", or a ledger's name.
    writes: set[str] = attrs.Factory(set)
    may_refuse: bool = False
    may_breach: bool = False
    reads_log: bool = False
    #: The Python module that it comes from, if any.
    module: str = ""


def number(value: int) -> Const:
    return Const(value, NUMBER)


def op(operator: Operator, *args: Expr) -> Expr:
    """Build an operation whose sort follows from its arguments."""
    if operator in ("not", "and", "or", "eq", "lt", "le", "has"):
        return Op(operator, args, BOOL)
    return Op(operator, args, NUMBER if operator in ("size", "first") else args[-1].sort)


def all_of(conditions: list[Expr]) -> Expr:
    return op("and", *conditions) if conditions else TRUE


def any_of(conditions: list[Expr]) -> Expr:
    return op("or", *conditions) if conditions else FALSE


def within(value: Expr, low: int, high: int) -> Expr:
    return op("and", op("le", number(low), value), op("le", value, number(high)))


def is_empty(members: Expr) -> Expr:
    return op("eq", members, Const(0, members.sort))
