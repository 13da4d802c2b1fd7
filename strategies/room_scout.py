"""Finding what is worth playing in a room. A move in memory costs a small part of one that is stored.

It plays the scenarios beside a twin game that differs in its secrets, and keeps the few moves that lead up to each new
action, and to each new kind of hidden difference.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any

import attrs

from dune_model.counterexamples.room_reference import Reference, Seat, pairing_of
from dune_model.spec.dice import Dice
from dune_model.spec.engine import BREACHES, Engine, Turn
from dune_model.spec.errors import Refused
from dune_model.spec.model import Model
from dune_model.spec.policy import Who
from dune_model.spec.random_moves import Weights, draw_arguments, draw_move, draw_weights, random_move
from dune_model.spec.saves import snapshot
from dune_model.spec.scenario import Scenario, Scope, Setup
from dune_model.spec.steps import Kind, Move

#: A room can begin only with a new generator, so the scout takes one after this many moves.
_STRETCH = 3
_MOST_STRETCHES = 14
_MOST_OPENING = 200
_HASTY_DRAWS = 6
_EACH_SECRET = 2
_SEEDS = 1000


@attrs.define
class Line:
    """A few moves from a position, with the reference before the first and after each."""

    #: None where only a save leads to `start`.
    setup: Setup | None
    start: Any
    seed: int
    references: list[Reference]

    @property
    def moves(self) -> list[Move]:
        return [one.latest[0].tried.move for one in self.references[1:]]

    def opening(self) -> Setup:
        return self.setup or snapshot(self.references[0].model, self.start)

    def upto(self, moves: int) -> "Line":
        return attrs.evolve(self, references=self.references[: moves + 1])


@attrs.frozen
class Lead:
    #: One, or two that some observer may not tell apart.
    lines: tuple[Line, ...]
    #: The places of the moves that did something new.
    new: tuple[int, ...] = ()


class Scout:
    def __init__(self, model: Model, scenarios: Sequence[Scenario], seed: int, pairs: bool) -> None:
        self.model, self.engine, self.dice = model, Engine(model.rules), Dice(seed)
        self.scenarios, self.pairs = self.dice.sample(scenarios, len(scenarios)), pairs and bool(model.policy)
        self.actions, self.draws, self.contrasts = set[str](), set[str](), set[Hashable]()
        policies = pairing_of(model).steps if self.pairs else {}
        #: The steps with an argument that somebody may not know, and how often each scenario has been led to each.
        self.secretive = {
            step for step, its in policies.items() if any(one.to is not Who.EVERYONE for one in its.arguments.values())
        }
        self.secrets = Counter[tuple[str, str]]()
        #: Transitions made so far.
        self.effort = 0
        self._starts: dict[tuple[str, int], tuple[Setup | None, Any]] = {}

    def leads(self, most: int) -> Iterator[Lead | None]:
        """None after each game, so that the caller can stop. `most` is in transitions, so that a seed repeats."""
        for lap in count():
            # After two laps, only every fourth visits the scenarios that have shown all that they name.
            for scenario in self.scenarios:
                if lap < 2 or lap % 4 == 0 or self._owed(scenario):
                    try:
                        yield from self._play(scenario)
                    except BREACHES:
                        pass  # Broken rules are for the other searches.
                    yield None
                self.effort += 1
                if self.effort > most:
                    return
            if not self.scenarios:
                return

    def _owed(self, scenario: Scenario) -> set[str]:
        named = {goal.action for goal in scenario.goals if goal.action}
        return {action for action in named - self.actions if not self.model.rules.actions[action].by_table}

    def _start(self, scenario: Scenario, at: int) -> tuple[Setup | None, Any]:
        setup = scenario.setups[at]
        if (scenario.name, at) not in self._starts:
            game = self.model.start(setup, scenario.rulings)
            self._starts[scenario.name, at] = (
                (None, self._opened(game, scenario)) if scenario.opening else (setup, game)
            )
        return self._starts[scenario.name, at]

    def _opened(self, game: Any, scenario: Scenario) -> Any:
        """As much of the opening as applies, with the table's steps that it leaves out."""
        engine, moves = self.engine, list(scenario.opening)
        for _ in range(_MOST_OPENING):
            try:
                game = engine.apply(game, moves[0]) if moves else game
                if not (moves := moves[1:]):
                    break
            except Refused:
                tried = (
                    engine.first_move(game, engine.turns(game), scenario.scope) if not engine.waiting(game) else None
                )
                if not (tried and tried.after):
                    break
                game = tried.after
        return game

    def _line(self, setup: Setup | None, game: Any, seed: int) -> Line:
        game = game if setup else self.engine.copy(game)  # A save has no log.
        first = Reference.begin(self.model, game, seed)
        self.effort += len(first.latest)
        return Line(setup, game, seed, [first])

    def _play(self, scenario: Scenario) -> Iterator[Lead]:
        dice, weights = self.dice, draw_weights(self.model.rules, self.dice)
        # Set-ups that are listed side by side tend to differ in one secret.
        at, setups = dice.below(len(scenario.setups)), len(scenario.setups)
        beside = at ^ 1 if dice.below(2) else at + 1 + dice.below(max(1, setups - 1))
        start, other = self._start(scenario, at), self._start(scenario, beside % setups)
        for _ in range(_MOST_STRETCHES):
            line = self._line(*start, dice.below(_SEEDS))
            twin = self._twin(line, other) if self.pairs else None
            new, paired = [], self._note_contrasts(line, twin, 0) if twin else None
            for at in range(_STRETCH):
                if not (move := self._choose(line.references[-1].game, scenario, weights)):
                    break
                self._extend(line, move)
                if self._note_steps(*line.references[-2:]):
                    new.append(at)
                if twin and len(twin.references) == at + 1 and self._follow(twin, line, scenario):
                    paired = self._note_contrasts(line, twin, at + 1) or paired
            if twin and paired:
                yield Lead(paired)
            if new:
                yield Lead((line.upto(new[-1] + 1),), tuple(new))
            if len(line.references) <= _STRETCH:
                return
            start, other = (None, line.references[-1].game), (None, (twin or line).references[-1].game)

    def _note_steps(self, before: Reference, after: Reference) -> bool:
        """Whether a move is of a new action, or leads to a new kind of draw from a generator that has been used."""
        (move, *table), known = (one.tried for one in after.latest), len(self.actions) + len(self.draws)
        self.actions.add(move.move.action)
        self.draws.update(one.step.name for one in table if one.step.kind is Kind.CHANCE and before.dice.rolled)
        return len(self.actions) + len(self.draws) > known

    def _extend(self, line: Line, move: Move) -> None:
        line.references.append(line.references[-1].after(move))
        self.effort += len(line.references[-1].latest)

    def _choose(self, game: Any, scenario: Scenario, weights: Weights) -> Move | None:
        """If one is accepted: a new action, or one with a secret argument that this scenario has seldom had."""
        engine, dice, scope, owed = self.engine, self.dice, scenario.scope, self._owed(scenario)
        turns = [
            turn
            for turn in engine.turns(game, scope)
            if turn.by
            and (
                turn.step.action not in self.actions
                or (turn.step in self.secretive and self.secrets[scenario.name, turn.step.action] < _EACH_SECRET)
            )
        ]
        likely = [one for one in turns if one.step.frame or one.step.action in owed]
        draws = (draw_move(engine, game, turn, scope, dice) for turn in dice.sample(likely, min(len(likely), 4)))
        # Actions that are always on offer are many and mostly refused, so each gets a single draw.
        others = [one for one in turns if not one.step.frame]
        hasty = (self._one_draw(game, turn, scope) for turn in dice.sample(others, min(len(others), _HASTY_DRAWS)))
        move = next(filter(None, chain((one and one.move for one in draws), hasty)), None)
        if move:
            self.secrets[scenario.name, move.action] += 1
            return move
        tried = random_move(engine, game, self.model.rules.seated(game), scope, weights, dice)
        return tried.move if tried and tried.move.by else None

    def _one_draw(self, game: Any, turn: Turn, scope: Scope) -> Move | None:
        args: list[Any] = []
        with suppress(Refused):
            if draw_arguments(game, turn, scope, self.dice, args):
                self.engine.apply(game, move := Move(turn.step.action, turn.by, tuple(args)))
                return move
        return None

    def _twin(self, line: Line, other: tuple[Setup | None, Any]) -> Line:
        """Another deal or seed that a spectator may not tell from this one, or failing that the same."""
        seed = self.dice.choice([line.seed, line.seed + 1])
        if seed == line.seed and other[1] == line.start:
            return line.upto(0)
        twin = self._line(*other, seed)
        knowledge, nobody = pairing_of(self.model).knowledge, self.engine.nobody
        first, second = twin.references[0], line.references[0]
        is_paired = self._look_alike(first, second) and knowledge(first.game, nobody) == knowledge(second.game, nobody)
        return twin if is_paired else line.upto(0)

    def _look_alike(self, first: Reference, second: Reference) -> bool:
        """A quick test, which paired states pass."""
        return first.events(None) == second.events(None) and all(
            getattr(first.game, name) == getattr(second.game, name) for name in self.model.rules.shown
        )

    def _follow(self, twin: Line, line: Line, scenario: Scenario) -> bool:
        """Make the same move in the twin, with other arguments where those are secret."""
        now, tried = twin.references[-1], line.references[-1].latest[0].tried
        moves = [tried.move]
        if tried.step in self.secretive:
            drawn = draw_move(self.engine, now.game, Turn(tried.step, tried.move.by), scenario.scope, self.dice)
            moves[:0] = [drawn.move] if drawn and drawn.move != tried.move else []
        for move in moves:
            if now is line.references[-2] and move == tried.move:
                twin.references.append(line.references[-1])
                return True
            try:
                self._extend(twin, move)
            except Refused:
                continue
            if self._look_alike(twin.references[-1], line.references[-1]):
                return True
            twin.references.pop()
        return False

    def _note_contrasts(self, line: Line, twin: Line, moves: int) -> tuple[Line, Line] | None:
        """The two lines so far, if they now differ in a new way that a spectator, or a seat, may not know of."""
        contrasts = set(_contrasts(line, twin))
        if all((contrast, True) in self.contrasts for contrast in contrasts):
            return None
        pairs = list(zip(line.references, twin.references, strict=True))

        def is_blind(seat: Seat) -> bool:
            return all(
                one is other
                or (one.may_notice(seat), one.may_know(seat)) == (other.may_notice(seat), other.may_know(seat))
                for one, other in reversed(pairs)
            )

        if not is_blind(None):
            return None
        blind = {False, any(map(is_blind, self.model.rules.seated(line.start)))}
        found = {(contrast, is_seat) for contrast in contrasts for is_seat in blind} - self.contrasts
        self.contrasts |= found
        return (line.upto(moves), twin.upto(moves)) if found else None


def _contrasts(line: Line, twin: Line) -> Iterator[Hashable]:
    first, second = line.references[-1], twin.references[-1]
    if first is second:
        return
    if line.seed != twin.seed:
        yield "seed"
    if first.dice.rolled != second.dice.rolled:
        yield "number of draws"
    for name in first.model.rules.state.fields:
        if getattr(first.game, name) != getattr(second.game, name):
            yield "field", name
    for one, other in zip(first.latest, second.latest, strict=False):
        if one.tried.move != other.tried.move:
            yield "arguments", one.tried.move.action
    logs = [[event for one in its.latest for event, _ in one.tried.after.log.entries] for its in (first, second)]
    yield from (("event", type(event).__name__) for event in set(logs[0]) ^ set(logs[1]))
    counts = [Counter(type(event).__name__ for event in log) for log in logs]
    yield from (("number of events", kind) for kind in counts[0] | counts[1] if counts[0][kind] != counts[1][kind])
