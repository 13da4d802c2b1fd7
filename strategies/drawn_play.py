"""A stateful machine for whole games, whose choices are too large to list: arguments are drawn field by field."""

from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES, Turn, next_values
from dune_model.spec.random_moves import draw_arguments, draw_move, draw_weights, random_move
from dune_model.spec.steps import Kind, Move
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.types import EnumType, IntType
from dune_model.spec.walk import Stop
from dune_model.strategies.machines import LegalPlay, picks

#: The most steps that are run through at once.
_RUN = 20


class DrawnPlay(LegalPlay):
    """Legal moves, near-legal ones and reloads, from any of the table's starts.

    Every rule ends by moving the game on, since Hypothesis may have switched off all the others.
    """

    _listed_at: Stop | None = None
    _turns: list[Turn]
    _actions: set[str]
    _throws = 0

    def _dice(self, pick: int) -> Dice:
        """Hypothesis likes to repeat a number, which must not repeat the move."""
        self._throws += 1
        return Dice(pick, self._throws)

    def turns(self) -> list[Turn]:
        """Those that have any options. Every rule's precondition asks, so they are listed once for each position."""
        if self._listed_at is not self.walk.here:
            engine, walk = self.table.judge.engine, self.walk
            self._turns = [turn for turn in engine.turns(walk.game, walk.scope) if self._has_options(turn)]
            self._listed_at, self._actions = walk.here, {turn.step.action for turn in self._turns}
        return self._turns

    def _has_options(self, turn: Turn) -> bool:
        first = turn.step.parameters[0].type if turn.step.parameters else None
        try:
            return not isinstance(first, EnumType | IntType) or bool(
                next_values(self.walk.game, *turn, self.walk.scope, ())
            )
        except BREACHES:
            return True  # The rule for this action reports it.

    def is_open(self, action: str) -> bool:
        return bool(self.turns()) and action in self._actions

    def play(self, action: str, pick: int) -> None:
        dice, turns = self._dice(pick), [turn for turn in self.turns() if turn.step.action == action]
        if not self._try(dice.sample(turns, len(turns)), dice):
            self._play_at_random(dice, 1)
        elif dice.below(4):
            self._run_past_windows(dice)

    def _try(self, turns: list[Turn], dice: Dice) -> bool:
        engine, walk = self.table.judge.engine, self.walk
        draws = (draw_move(engine, walk.game, turn, walk.scope, dice, is_fair=False) for turn in turns)
        tried = next(filter(None, draws), None)
        if tried:
            self.follow(walk, tried.move)
        return tried is not None

    def _run_past_windows(self, dice: Dice) -> None:
        """Most of a game is draws, and passes in frames that close by themselves once nobody is asked."""
        engine, walk = self.table.judge.engine, self.walk
        for _ in range(_RUN):
            if not any(step.by_table for step in engine.offered(walk.game).values()):
                return
            turns = engine.turns(walk.game, walk.scope)
            if not self._try([turn for turn in turns if turn.step.kind in (Kind.DECLINE, Kind.CHANCE)], dice):
                return

    @precondition(lambda self: self.turns())
    @rule(pick=picks, steps=st.integers(1, _RUN))
    def play_on(self, pick: int, steps: int) -> None:
        self._play_at_random(self._dice(pick), steps)

    def _play_at_random(self, dice: Dice, steps: int) -> None:
        engine = self.table.judge.engine
        weights, seats = draw_weights(engine.rules, dice), engine.rules.seats.all()
        for _ in range(steps):
            if tried := random_move(engine, self.walk.game, seats, self.walk.scope, weights, dice, is_fair=False):
                self.follow(self.walk, tried.move)
            else:
                self.begin(dice.roll(), 0)

    @rule(pick=picks, twin=picks)
    def deal_again(self, pick: int, twin: int) -> None:
        dice = self._dice(pick)
        self.begin(dice.roll(), twin)
        self._play_at_random(dice, 1)

    @rule(pick=picks)
    def save_and_load(self, pick: int) -> None:
        self.walk.reload()
        self.judge(self.walk)
        self._play_at_random(self._dice(pick), 1)

    @precondition(lambda self: self.walk.moves)
    @rule(pick=picks)
    def stale(self, pick: int) -> None:
        dice, moves = self._dice(pick), self.walk.moves
        self.attempt(dice.choice(moves) if dice.below(2) else moves[-1])
        self._play_at_random(dice, 1)

    @precondition(lambda self: any(turn.by for turn in self.turns()))
    @rule(pick=picks)
    def nearly_legal(self, pick: int) -> None:
        """A move from the options that its guards may refuse, as it is, from another seat, or with one field off."""
        dice, game, args = self._dice(pick), self.walk.game, list[Any]()
        turns = [turn for turn in self.turns() if turn.by]
        # Any-time actions are on offer to everybody all the time, and would crowd out the rest.
        turn = dice.choice([*turns, *[one for one in turns if one.step.kind is not Kind.ANYTIME] * 8])
        try:
            if not draw_arguments(game, turn, self.walk.scope, dice, args):
                return
        except BREACHES:
            return  # The rule for this action reports it.
        by, change = turn.by, dice.below(3)
        if change == 1:
            by = dice.choice(list(self.table.judge.model.rules.seated(game)))
        elif change == 2 and args:
            at = dice.below(len(args))
            args[at] = self._just_outside(turn, args[:at], args[at], dice)
        self.attempt(Move(turn.step.action, by, tuple(args)))
        self._play_at_random(dice, 1)

    def _just_outside(self, turn: Turn, before: list[Any], arg: Any, dice: Dice) -> Any:
        if isinstance(arg, SetOf):
            return arg.plus(dice.choice(arg.members))
        if isinstance(arg, Symbol):
            return dice.choice(list(type(arg)))
        values = next_values(self.walk.game, *turn, self.walk.scope, tuple(before))
        return dice.choice([arg + 1, values.start - 1, values.stop]) if isinstance(values, range) else arg
