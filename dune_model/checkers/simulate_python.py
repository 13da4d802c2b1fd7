"""Sampled games in plain Python: the reference for simulate.c."""

from collections.abc import Callable
from typing import Any

from dune_model.checkers.playout import INTERJECTIONS, MOST_TRANSITIONS, Ending, Playout, Sitting
from dune_model.spec.bots import LUCK_BITS, BadOrder, Bots, Question
from dune_model.spec.containers import known
from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES, Attempt
from dune_model.spec.judge import Judge, Position, Violation, bad_order, breach_of
from dune_model.spec.properties import BOUNDS, DEADLOCK
from dune_model.spec.random_moves import Weights, draw_weights, random_move
from dune_model.spec.scenario import Scenario
from dune_model.spec.steps import Move
from dune_model.spec.symbols import SetOf, Symbol


class _Ended(Exception):
    def __init__(self, ending: Ending, violations: list[Violation] | None = None) -> None:
        self.ending, self.violations = ending, violations or []


class PythonSimulator:
    """After each action, play goes on from the game that `reload` makes of it."""

    def __init__(
        self,
        judge: Judge,
        scenario: Scenario,
        bots: Bots | None = None,
        reload: Callable[[Any], Any] | None = None,
        most: int = MOST_TRANSITIONS,
    ) -> None:
        self.judge, self.scenario, self.bots, self.reload, self.most = judge, scenario, bots, reload, most
        self.fired: set[str] = set()
        self.reached: set[str] = set()
        self.counted: set[tuple[str, Symbol]] = set()
        self._moves: list[Move] = []
        #: The last position that was judged sound, and why a bot failed there, if one did.
        self.position: Position
        self.refusal = ""
        self.asked: Question

    def moves(self) -> list[Move]:
        return self._moves

    def play(self, sitting: Sitting) -> Playout:
        dice = Dice(*sitting.seed)
        weights = draw_weights(self.judge.model.rules, dice)
        self.position, self._moves, self.refusal = sitting.start.here.position, [], ""
        try:
            while True:
                self._follow(self._choose(sitting.levels, weights, dice))
        except _Ended as ended:
            ending, violations = ended.ending, ended.violations
        except BREACHES as breach:
            ending, violations = Ending.BROKEN, [breach_of(BOUNDS, breach)]
        actions = sum(move.by is not None for move in self._moves)
        return Playout(ending, len(self._moves), actions, tuple(one.property for one in violations))

    def _choose(self, levels: dict[Symbol, int], weights: Weights, dice: Dice) -> Attempt:
        judge, rules, game = self.judge, self.judge.model.rules, self.position.game
        if violations := judge.inspect(self.position):
            raise _Ended(Ending.BROKEN, violations)
        waiting, bots = judge.engine.waiting(game), rules.seats.of(*levels)
        if waiting:
            self._check_for_deadlock()
        if rules.is_over(game):
            raise _Ended(Ending.FINISHED)
        if len(self._moves) == self.most:
            raise _Ended(Ending.STALLED)
        if waiting & bots and (seat := dice.choice(list(waiting))) in bots:
            return self._bot_move(seat, bots, levels, dice)
        if tried := random_move(judge.engine, game, rules.seats.all() - bots, self.scenario.scope, weights, dice):
            return tried
        self._check_for_deadlock()
        raise _Ended(Ending.BLOCKED)

    def _check_for_deadlock(self) -> None:
        if DEADLOCK in self.judge.properties and (stall := self.judge.stall(self.position.game)):
            raise _Ended(Ending.BROKEN, [stall])

    def _bot_move(self, seat: Symbol, seats: SetOf[Any], levels: dict[Symbol, int], dice: Dice) -> Attempt:
        def ask(who: Symbol, is_interjection: bool) -> Attempt | None:
            assert self.bots is not None
            self.asked = Question(who, levels[who], dice.roll() >> 64 - LUCK_BITS, is_interjection)
            return self.bots.obey(self.judge.engine, self.position.game, self.asked)

        try:
            tried = None if dice.below(INTERJECTIONS) else ask(dice.choice(list(seats)), True)
            return known(tried or ask(seat, False))
        except BadOrder as error:
            self.refusal = bad_order(error).message
            raise _Ended(Ending.REFUSED) from None

    def _follow(self, tried: Attempt) -> None:
        self._moves.append(tried.move)
        self.fired.add(tried.step.name)
        position, violations = self.judge.follow(self.position, tried)
        if violations:
            raise _Ended(Ending.BROKEN, violations)
        self.counted.update(self.judge.count(self.position.game, tried.after))
        for goal in self.scenario.goals:
            if goal.name not in self.reached and self.judge.meets(goal, self.position.game, tried.move, tried.after):
                self.reached.add(goal.name)
        if self.reload and tried.move.by:
            position = position._replace(game=self.reload(position.game))
        self.position = position
