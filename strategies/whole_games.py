"""A stateful machine for games whose choices are too large to list: arguments are drawn field by field."""

from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES, Turn, next_values
from dune_model.spec.random_moves import draw_arguments, draw_move, draw_weights, random_move
from dune_model.spec.steps import Kind, Move
from dune_model.spec.symbols import SetOf, Symbol
from dune_model.spec.walk import Stop
from dune_model.strategies.machines import LegalPlay, picks

#: The most steps that are run through at once.
_RUN = 30


class WholeGamePlay(LegalPlay):
    """Legal moves, near-legal ones and reloads, from any of the table's starts."""

    _listed: tuple[Stop, list[Turn]] | None = None

    def turns(self) -> list[Turn]:
        """Every rule's precondition asks, so it is worked out once for each position."""
        if not self._listed or self._listed[0] is not self.walk.here:
            self._listed = self.walk.here, self.table.judge.engine.turns(self.walk.game, self.walk.scope)
        return self._listed[1]

    def is_open(self, action: str) -> bool:
        return any(turn.step.action == action for turn in self.turns())

    def play(self, action: str, pick: int) -> None:
        dice, turns = Dice(pick), [turn for turn in self.turns() if turn.step.action == action]
        if self._try(dice.sample(turns, len(turns)), dice) and dice.below(4):
            self._run_past_windows(dice)

    def _try(self, turns: list[Turn], dice: Dice) -> bool:
        engine, walk = self.table.judge.engine, self.walk
        tried = next(filter(None, (draw_move(engine, walk.game, turn, walk.scope, dice) for turn in turns)), None)
        if tried:
            self.follow(walk, tried.move)
        return tried is not None

    def _run_past_windows(self, dice: Dice) -> None:
        """Most of a game is draws, and passes in frames that close by themselves once nobody is asked."""
        for _ in range(_RUN):
            offered = self.table.judge.engine.offered(self.walk.game).values()
            kinds = (Kind.DECLINE, Kind.CHANCE) if any(step.by_table for step in offered) else ()
            if not self._try([turn for turn in self.turns() if turn.step.kind in kinds], dice):
                return

    @precondition(lambda self: self.turns())
    @rule(pick=picks, steps=st.integers(1, _RUN))
    def play_on(self, pick: int, steps: int) -> None:
        """So that a game goes on when Hypothesis has switched off all that it waits for."""
        engine, dice = self.table.judge.engine, Dice(pick)
        weights = draw_weights(engine.rules, dice)
        for _ in range(steps):
            if tried := random_move(engine, self.walk.game, engine.rules.seats.all(), self.walk.scope, weights, dice):
                self.follow(self.walk, tried.move)

    @precondition(lambda self: not self.turns())
    @rule(pick=picks, twin=picks)
    def deal_again(self, pick: int, twin: int) -> None:
        self.begin(pick, twin)

    @rule()
    def save_and_load(self) -> None:
        self.walk.reload()
        self.judge(self.walk)

    @precondition(lambda self: self.walk.moves)
    @rule(pick=picks)
    def stale(self, pick: int) -> None:
        self.attempt(Dice(pick).choice([*self.walk.moves, *self.walk.moves[-1:] * len(self.walk.moves)]))

    @precondition(lambda self: any(turn.by for turn in self.turns()))
    @rule(pick=picks)
    def nearly_legal(self, pick: int) -> None:
        """A move from the options that its guards may refuse, as it is, from another seat, or with one field off."""
        dice, game, args = Dice(pick), self.walk.game, list[Any]()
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

    def _just_outside(self, turn: Turn, before: list[Any], arg: Any, dice: Dice) -> Any:
        if isinstance(arg, SetOf):
            return arg.plus(dice.choice(arg.members))
        if isinstance(arg, Symbol):
            return dice.choice(list(type(arg)))
        values = next_values(self.walk.game, *turn, self.walk.scope, tuple(before))
        return dice.choice([arg + 1, values.start - 1, values.stop]) if isinstance(values, range) else arg
