"""Running the rules as plain Python. Every other back end must agree with this one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from dune_model.spec.errors import Breach, Refused
from dune_model.spec.records import copier, keyer
from dune_model.spec.rules import Rules
from dune_model.spec.scenario import UNLIMITED, Scope
from dune_model.spec.steps import Gate, Kind, Move, Parameter, Step, call
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.types import IntType, SetType, bounds_of, values_of

#: A constant table is a plain tuple or dict, so a bad index in one raises a LookupError.
BREACHES = (Breach, LookupError)


class Attempt(NamedTuple):
    step: Step
    move: Move
    after: Any  # None unless the move was accepted
    error: Exception | None


class Engine:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.copy = copier(rules.state)
        self.key = keyer(rules.state)
        self.nobody = rules.seats.none()

    def waiting(self, game: Any) -> SetOf[Any]:
        waits_for = getattr(game.stack.items[-1], "waits_for", None) if game.stack else None
        return waits_for(game) if waits_for else self.nobody

    def offered(self, game: Any) -> dict[str, Step]:
        return self.rules.offered[type(game.stack.items[-1])] if game.stack else {}

    def apply(self, game: Any, move: Move) -> Any:
        """The state after a move, with that step's events in its `log`. `game` is left as it is."""
        after = self.copy(game)
        self.apply_in_place(after, move)
        return after

    def apply_in_place(self, game: Any, move: Move) -> None:
        step = self.offered(game).get(move.action)
        if step is None:
            raise Refused(Gate.NOT_NOW)
        if move.by not in self._actors(game, step, self.waiting(game)):
            raise Refused(Gate.NOT_YOUR_TURN)
        names = step.names(game, move.by, move.args)
        for parameter, arg in zip(step.parameters, move.args, strict=True):
            if not _is_option(parameter, arg, names):
                raise Refused(Gate.NOT_AN_OPTION)
        call(step.function, names)

    def attempts(self, game: Any, scope: Scope = UNLIMITED) -> Iterator[Attempt]:
        """Try every move in scope that gets as far as a step's own guards."""
        waiting = self.waiting(game)
        scratch = None
        for step in self.offered(game).values():
            for by in self._actors(game, step, waiting):
                if not scope.allows(step.action, by):
                    continue
                for args in _arguments(game, step, by, scope, ()):
                    # Guards come before changes, so one copy serves until a move gets past them.
                    scratch = scratch or self.copy(game)
                    after = None
                    error: Exception | None = None
                    try:
                        call(step.function, step.names(scratch, by, args))
                        after, scratch = scratch, None
                    except Refused as refusal:
                        error = refusal
                    except BREACHES as breach:
                        error, scratch = breach, None
                    yield Attempt(step, Move(step.action, by, args), after, error)

    def moves(self, game: Any, scope: Scope = UNLIMITED) -> list[Move]:
        """The moves that no guard refuses."""
        return [tried.move for tried in self.attempts(game, scope) if not isinstance(tried.error, Refused)]

    def forced(self, game: Any) -> Move | None:
        """The automatic step that comes next, when nothing else can. Traces leave these out."""
        if self.waiting(game):
            return None
        open_moves = (tried for tried in self.attempts(game) if not isinstance(tried.error, Refused))
        first = next(open_moves, None)
        if first is None or first.step.kind is not Kind.AUTOMATIC or next(open_moves, None):
            return None
        return first.move

    def _actors(self, game: Any, step: Step, waiting: SetOf[Any]) -> list[Symbol | None]:
        if step.by_table:
            return [] if waiting else [None]
        return list(self.rules.seated(game) if step.kind is Kind.ANYTIME and waiting else waiting)


def _is_option(parameter: Parameter, arg: Any, names: dict[str, Any]) -> bool:
    if parameter.options:
        options = call(parameter.options, names)
        return bool(arg <= options if isinstance(parameter.type, SetType) else arg in options)
    bounds = bounds_of(parameter.type)
    return bounds is None or arg is None or bounds.low <= arg <= bounds.high


def _arguments(
    game: Any, step: Step, by: Symbol | None, scope: Scope, chosen: tuple[Any, ...]
) -> Iterator[tuple[Any, ...]]:
    """Legal values are generated field by field, so later options may depend on earlier ones."""
    if len(chosen) == len(step.parameters):
        yield chosen
        return
    parameter = step.parameters[len(chosen)]
    kind = parameter.type
    values: Iterable[Any]
    if parameter.options:
        options = call(parameter.options, step.names(game, by, chosen))
        values = options.subsets() if isinstance(kind, SetType) else options
        if options and scope.limits_draw(step, parameter):
            values = [option for option in options if option in scope.draws] or [options.first()]
    elif isinstance(kind, IntType) and kind.bounds:
        values = range(kind.bounds.low, scope.highest(parameter.name, kind.bounds.high) + 1)
    else:
        values = values_of(kind)
    for arg in values:
        yield from _arguments(game, step, by, scope, (*chosen, arg))
