"""Sampled games as a search."""

import time
from collections import Counter
from collections.abc import Callable, Iterable

from dune_model.checkers.paths import trace_of
from dune_model.checkers.playout import Ending, Playout, Simulator, Sitting
from dune_model.spec.bots import Question
from dune_model.spec.properties import BOTS, BOUNDS, DEADLOCK, LIVELOCK, Form, Property
from dune_model.spec.steps import Move
from dune_model.spec.survey import CUT_SHORT, OUT_OF_TIME, Budget, Survey, Witness, starts
from dune_model.spec.symbols import kebab

#: A stalled game is replayed only if it was already going round within this many transitions.
_MOST_REPLAYED = 10_000
#: Each costs as much as a hundred games that end.
_MOST_STALLS = 3


def is_simulated(prop: Property) -> bool:
    """One line of play shows nothing of secrets, of refusals and reloads, or of what stays reachable."""
    return (prop.is_searched and prop.form is not Form.BUILT_IN) or prop in (BOUNDS, DEADLOCK)


def simulate(simulator: Simulator, budget: Budget, seed: int, games: int) -> Survey:
    """Random play from each start of the simulator's scenario in turn."""
    survey = Survey(simulator.judge.properties)
    walks = starts(simulator.judge, simulator.scenario, survey)
    sittings = (Sitting(walks[number % len(walks)], (seed, number)) for number in range(games if walks else 0))
    endings = sample(simulator, sittings, survey, budget)
    blocked = f", {endings[Ending.BLOCKED]:,} cut off by the limits" if endings[Ending.BLOCKED] else ""
    survey.extent = f"{endings.total():,} random games{blocked}"
    return survey


def sample(
    simulator: Simulator,
    sittings: Iterable[Sitting],
    survey: Survey,
    budget: Budget,
    watch: Callable[[Sitting, Playout], None] = lambda sitting, playout: None,
) -> Counter[Ending]:
    """Play each game into the survey. Of several that break one property, the shortest is the witness."""
    began, endings = time.perf_counter(), Counter[Ending]()
    shortest: dict[Property, tuple[Sitting, list[Move], Question | None]] = {}
    for sitting in sittings:
        if budget.seconds_left <= 0:
            survey.stopped = OUT_OF_TIME
            break
        playout = simulator.play(sitting)
        endings[playout.ending] += 1
        survey.transitions += playout.transitions
        is_refused = playout.ending is Ending.REFUSED and BOTS in survey.checked
        for prop in (BOTS,) if is_refused else playout.broken:
            if prop not in shortest or playout.transitions < len(shortest[prop][1]):
                shortest[prop] = sitting, simulator.moves(), simulator.asked if is_refused else None
        if playout.ending is Ending.STALLED and not survey.stall:
            _note_stall(survey, sitting, simulator.moves())
        watch(sitting, playout)
        budget.progress(f"{endings.total():,} games")
        if budget.fail_fast and shortest:
            break
        if endings[Ending.STALLED] == _MOST_STALLS:
            survey.stopped = f"{_MOST_STALLS} games did not end"
            break
    survey.seconds += time.perf_counter() - began
    for prop, (sitting, moves, asked) in shortest.items():
        survey.witnesses.setdefault(prop, Witness(prop, (trace_of(sitting.start, moves),), asked=asked))
    if survey.witnesses.keys() - {LIVELOCK}:
        survey.stopped = CUT_SHORT
    survey.fired |= simulator.fired
    survey.reached |= simulator.reached
    return endings


def _note_stall(survey: Survey, sitting: Sitting, moves: list[Move]) -> None:
    """Only a replay can tell a trap from bad luck. It starts where the last state was first seen."""
    engine = sitting.start.judge.engine
    game = engine.copy(sitting.start.game)
    first_seen = {engine.key(game): 0}
    for number, move in enumerate(moves, 1):
        game.log.entries.clear()
        engine.apply_in_place(game, move)
        if number <= _MOST_REPLAYED:
            first_seen.setdefault(engine.key(game), number)
    top, last = kebab(type(game.stack.items[-1]).__name__), ", ".join(move.action for move in moves[-4:])
    survey.stall = f"a game had not ended after {len(moves):,} transitions: it was in {top}, after {last}"
    if (since := first_seen.get(engine.key(game))) is not None:
        survey.witnesses[LIVELOCK] = Witness(LIVELOCK, (trace_of(sitting.start, moves[:since]),))
