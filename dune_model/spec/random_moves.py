"""Random moves, drawn field by field: a large choice has too many values to list. It mirrors checkers/moves.h."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import Any

from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES, Attempt, Engine, Turn, next_values
from dune_model.spec.errors import Refused
from dune_model.spec.rules import Rules
from dune_model.spec.scenario import Scope
from dune_model.spec.steps import Kind, Move, Parameter, Step, call
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.types import IntType, OptionalType, SetType, values_of

#: Draws of arguments before a step is given up. Chance gets more, so that it stays uniform behind a guard.
TRIES, TRIES_FOR_CHANCE = 16, 1000
#: What each step's weight is drawn from, once a game. An action of weight 1 is all but switched off: it is
#: made when nothing else is accepted. Games that leave actions out go deeper into those that remain.
_WEIGHTS = {
    Kind.ACTION: (1, 1 << 10, 1 << 12, 1 << 12, 1 << 14),
    Kind.DECLINE: (1 << 10, 1 << 12, 1 << 14),
    Kind.ANYTIME: (0, 0, 1 << 2, 1 << 5, 1 << 8),
    Kind.AUTOMATIC: (1,),
    Kind.CHANCE: (1,),
}
#: The weight of going on with the game, against those of the any-time actions.
GOING_ON = 1 << 14
Weights = Mapping[Step, int]


@cache
def weights_for(step: Step) -> tuple[int, ...]:
    # A step that belongs to one frame has far fewer chances than one that is on offer everywhere.
    return tuple(weight << (4 if step.kind is Kind.ANYTIME and step.frame else 0) for weight in _WEIGHTS[step.kind])


def draw_weights(rules: Rules, dice: Dice) -> Weights:
    return {step: dice.choice(weights_for(step)) for step in rules.steps}


def random_move(
    engine: Engine, game: Any, seats: SetOf[Any], scope: Scope, weights: Weights, dice: Dice, is_fair: bool = True
) -> Attempt | None:
    """A move of the table or of one of `seats` that no guard refuses, if the scope has one."""
    turns = [turn for turn in engine.turns(game, scope) if turn.by is None or turn.by in seats]
    anytime = [turn for turn in turns if turn.step.kind is Kind.ANYTIME]
    if (at := _pick(anytime, weights, GOING_ON, dice)) < len(anytime):
        if tried := draw_move(engine, game, anytime[at], scope, dice):
            return tried
    left = [turn for turn in turns if turn.step.kind is not Kind.ANYTIME]
    while left:
        if tried := draw_move(engine, game, left.pop(_pick(left, weights, 0, dice)), scope, dice, is_fair):
            return tried
    return engine.first_move(game, turns, scope)


def _pick(turns: list[Turn], weights: Weights, blanks: int, dice: Dice) -> int:
    """The place of the turn that holds the winning ticket, or the place past the last for a blank."""
    ends = list(accumulate(weights[turn.step] for turn in turns))
    return bisect_right(ends, dice.below(ends[-1] + blanks)) if ends else 0


def draw_move(engine: Engine, game: Any, turn: Turn, scope: Scope, dice: Dice, is_fair: bool = True) -> Attempt | None:
    """A few draws of a step's arguments, until one is not refused. Chance that need not be fair gives up sooner."""
    step, by = turn
    scratch = None
    for _ in range(1 if not step.parameters else TRIES_FOR_CHANCE if step.by_table and is_fair else TRIES):
        args: list[Any] = []
        try:
            if not draw_arguments(game, turn, scope, dice, args):
                continue
            scratch = scratch or engine.copy(game)
            call(step.function, step.names(scratch, by, tuple(args)))
            return Attempt(step, Move(step.action, by, tuple(args)), scratch, None)
        except Refused:
            pass
        except BREACHES as breach:
            # If it was a list of options that failed, the move is filled out so that a replay asks for it again.
            args += map(_simplest, step.parameters[len(args) :])
            return Attempt(step, Move(step.action, by, tuple(args)), None, breach)
    return None


def draw_arguments(game: Any, turn: Turn, scope: Scope, dice: Dice, args: list[Any]) -> bool:
    """Add to `args` until it is whole, or until an argument has no value after those before it."""
    step, by = turn
    for parameter in step.parameters[len(args) :]:
        if isinstance(parameter.type, SetType) and parameter.options:
            args.append(_subset(call(parameter.options, step.names(game, by, tuple(args))), step.by_table, dice))
            continue
        values: Any = next_values(game, step, by, scope, tuple(args))
        if not values:
            return False
        args.append(values[dice.below(len(values)) if step.by_table else _place(parameter, len(values), dice)])
    return True


def _place(parameter: Parameter, count: int, dice: Dice) -> int:
    if isinstance(parameter.type, OptionalType):
        return 1 + dice.below(count - 1) if count > 1 and dice.below(3) else 0
    if not isinstance(parameter.type, IntType):
        return dice.below(count)
    # Of a wide range, only the low values tend to be accepted, and mistakes gather at the ends.
    match dice.below(4):
        case 0:
            return dice.below(min(count, 3))
        case 1:
            return count - 1 - dice.below(min(count, 3))
        case 2:
            return dice.below(min(count, 16))
    return dice.below(count)


def _subset(options: SetOf[Symbol], is_uniform: bool, dice: Dice) -> SetOf[Symbol]:
    style = 0 if is_uniform or not options else dice.below(4)
    if style == 1:
        return options
    if style == 2:
        return options.of(dice.choice(list(options)))
    return options.of(*[member for member in options if dice.below(2)])


def _simplest(parameter: Parameter) -> Any:
    return parameter.type.cls.none() if isinstance(parameter.type, SetType) else values_of(parameter.type)[0]
