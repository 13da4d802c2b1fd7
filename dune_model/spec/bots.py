"""Players written in the rule language, who are handed what their seat is shown and nothing else."""

from typing import Any, NamedTuple, get_type_hints

import attrs

from dune_model.spec.engine import BREACHES, Attempt, Engine
from dune_model.spec.errors import ModelError, Refused
from dune_model.spec.records import record_type
from dune_model.spec.rules import Rules
from dune_model.spec.steps import Function, Gate, Move, Parameter, call, location, parameter_names
from dune_model.spec.symbols import Symbol
from dune_model.spec.types import IntType, OptionalType, RecordType, Type, symbol_of

#: A bot's `luck` is a number of this many random bits.
LUCK_BITS = 31


class Question(NamedTuple):
    """All that a bot's order depends on, beside the game."""

    seat: Symbol
    level: int
    luck: int
    is_interjection: bool


class BadOrder(Exception):
    """A bot failed, had no answer, or was refused `move`."""

    def __init__(self, why: str, move: Move | None = None) -> None:
        super().__init__(why)
        self.move = move


@attrs.frozen(eq=False, slots=False)
class Bots:
    """`answer` is asked when a seat is waited for, and `interject` now and then, for an any-time action.

    Both ask by parameter name for `seat`, its `view`, its `level`, `luck`, and the fields that the rules name as
    `shown`. Both return one kind of order: a `@value` whose `action` is a symbol with an action's name, or None.
    An argument is taken from the field with its name, or from `action_argument` if there is one.
    """

    rules: Rules
    levels: tuple[str, ...]  # the weakest first
    answer: Function
    interject: Function
    order: RecordType = attrs.field(init=False)
    #: For each action that an order can name, the fields that hold its arguments.
    fields: dict[Symbol, tuple[str, ...]] = attrs.field(init=False)

    @order.default
    def _order(self) -> RecordType:
        given = ("seat", "view", "level", "luck", *self.rules.shown)
        for function in (self.answer, self.interject):
            for name in parameter_names(function):
                if name not in given:
                    raise ModelError(f"{location(function)}: a bot cannot ask for {name!r}, only {', '.join(given)}")
        return record_type(get_type_hints(self.answer)["return"])

    @fields.default
    def _fields(self) -> dict[Symbol, tuple[str, ...]]:
        kind = self.order.fields.get("action")
        if not (isinstance(kind, OptionalType) and (actions := symbol_of(kind))):
            raise ModelError(f"{self.order} needs a field `action` that is a Symbol or None")
        for action in actions:
            if action.id not in self.rules.actions or self.rules.actions[action.id].by_table:
                raise ModelError(f"{self.order} names {action.id!r}, which is not an action of a seat")
        return {
            action: tuple(self._field(action, one) for one in self.rules.actions[action.id].parameters)
            for action in actions
        }

    def _field(self, action: Symbol, parameter: Parameter) -> str:
        for name in (f"{action.name.lower()}_{parameter.name}", parameter.name):
            if name in self.order.fields and _fits(self.order.fields[name], parameter.type):
                return name
        raise ModelError(f"{self.order} needs a field for {action.id}: `{parameter.name}: {parameter.type}`")

    def ask(self, function: Function, game: Any, seat: Symbol, level: int, luck: int) -> Move | None:
        view = self.rules.view
        names = {name: getattr(game, name) for name in self.rules.shown}
        order = call(function, names | {"seat": seat, "view": view and view(game, seat), "level": level, "luck": luck})
        if order.action is None:
            return None
        return Move(order.action.id, seat, tuple(getattr(order, name) for name in self.fields[order.action]))

    def obey(self, engine: Engine, game: Any, question: Question) -> Attempt | None:
        """The bot's order, carried out, or None if it does not interject. It raises BadOrder."""
        seat, level, luck, is_interjection = question
        who = f"in {type(game.stack.items[-1]).__name__}, the {self.levels[level]} bot of {seat}"
        try:
            move = self.ask(self.interject if is_interjection else self.answer, game, seat, level, luck)
        except BREACHES as breach:
            raise BadOrder(f"{who} fails") from breach
        if move is None:
            if is_interjection:
                return None
            raise BadOrder(f"{who} has no answer")
        try:
            self.check(move)
            after, error = engine.apply(game, move), None
        except Refused as refusal:
            what = " ".join(map(str, [move.action, *move.args]))
            raise BadOrder(f"{who} is refused ({refusal}): {what}", move) from None
        except BREACHES as breach:
            after, error = None, breach
        return Attempt(engine.offered(game)[move.action], move, after, error)

    def check(self, move: Move) -> None:
        """An order's optional field may be left empty where an action needs a value."""
        for parameter, arg in zip(self.rules.actions[move.action].parameters, move.args, strict=True):
            if arg is None and not isinstance(parameter.type, OptionalType):
                raise Refused(Gate.NOT_AN_OPTION)


def _fits(field: Type, argument: Type) -> bool:
    if isinstance(field, IntType) and isinstance(argument, IntType):
        return True
    return field == argument or (isinstance(field, OptionalType) and field.inner == argument)
