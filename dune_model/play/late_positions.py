"""Positions from all through sampled games, since a Hypothesis machine is too slow to get far by itself."""

from collections.abc import Iterator
from typing import Any

from dune_model.checkers.playout import Ending
from dune_model.play.schedule import Schedule
from dune_model.spec.survey import Budget


def late_positions(schedule: Schedule, games: int, budget: Budget) -> Iterator[Any]:
    """For each step that a seat makes in these games, a position just before it, as late as its first game has one."""
    simulator, seen = schedule.simulator(), set[str]()
    for number in range(games):
        if budget.seconds_left <= 0:
            return
        sitting, known = schedule.sitting(number), len(simulator.fired)
        # Python follows a native game only if it did something new.
        if simulator.play(sitting).ending is Ending.BROKEN or len(simulator.fired) == known:
            continue
        engine, moves = simulator.judge.engine, simulator.moves()
        game, found = engine.copy(sitting.start.game), {}
        for move in moves:
            if move.by and (name := engine.offered(game)[move.action].name) not in seen:
                found[name] = engine.copy(game)
            game.log.entries.clear()
            engine.apply_in_place(game, move)
        seen.update(found)
        yield from found.values()
