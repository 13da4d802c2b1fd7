"""Whole games with every invariant and monitor on: native against Python, on one thread.

Both play the same games, and compile time is left out. It exits 1 if a ratio misses its target.
"""

import sys
import time

import attrs

from dune_model import catalog
from dune_model.play.schedule import RANDOM, Level, Schedule, bots_of
from dune_model.request import Request

GAMES, NATIVE_ROUNDS, TARGET = 10, 20, 50


def actions_a_second(schedule: Schedule, rounds: int) -> tuple[int, float]:
    """Each game is set up anew, as in `dune-model play`."""
    simulator, began = schedule.simulator(), time.process_time()
    actions = sum(simulator.play(schedule.sitting(number)).actions for _ in range(rounds) for number in range(GAMES))
    return actions // rounds, actions / (time.process_time() - began)


def ratio(name: str, request: Request, line_up: tuple[Level, ...]) -> float:
    actions, fast = actions_a_second(Schedule(request, (line_up,)), NATIVE_ROUNDS)
    its_actions, slow = actions_a_second(Schedule(attrs.evolve(request, native=False), (line_up,)), 1)
    if actions != its_actions:
        sys.exit(f"the back ends played different games: {actions:,} actions against {its_actions:,}")
    print(f"{name}: {GAMES} games of 2 to 6 players, {actions:,} actions")
    print(f"  {'Python':<8}{slow:>12,.0f} actions/s {1:>8.0f}x")
    print(f"  {'native':<8}{fast:>12,.0f} actions/s {fast / slow:>8.0f}x")
    return fast / slow


if __name__ == "__main__":
    run = Request(catalog.load(), [])
    levels = tuple(range(len(bots_of(run.subject).levels)))
    sys.exit(min(ratio("Bots", run, levels), ratio("Random play", run, (RANDOM,))) < TARGET)
