"""The gate's whole games: sampled by the simulator, and by a Hypothesis machine that joins them late."""

from itertools import chain

import attrs

from dune_model.checkers.playout import Ending, Playout, Sitting
from dune_model.checkers.simulate import is_simulated, sample
from dune_model.play.late_positions import late_positions
from dune_model.play.replays import why_refused
from dune_model.play.schedule import PLAYERS, RANDOM, Schedule, bots_of
from dune_model.request import Request
from dune_model.spec.properties import PAIRED, Family, Property, ledgers_of
from dune_model.spec.saves import complaint, snapshot
from dune_model.spec.survey import Budget, Survey
from dune_model.strategies.fuzz import fuzz_by_draws

#: Games for each simulator, unless the user says.
_GAMES = {True: 600, False: 2}
#: Games from which the machine's positions are taken.
_GUIDES = {True: 30, False: 1}
#: A whole game has this much more to cover than a scenario.
_EXAMPLES_FACTOR = 9


def mixed_schedule(request: Request) -> Schedule:
    """Random play goes where no sensible player would, and bots fight for strongholds. So do both, and mix them."""
    levels = tuple(range(len(bots_of(request.subject).levels)))
    return Schedule(
        request, ((RANDOM,), levels, (*levels, *[RANDOM] * len(levels))), faction_sets=("all", "base", "all")
    )


def simulate_whole_games(request: Request, properties: list[Property], budget: Budget) -> Survey:
    schedule, survey = mixed_schedule(request), Survey(list(filter(is_simulated, properties)))

    def watch(sitting: Sitting, playout: Playout) -> None:
        if playout.ending is Ending.REFUSED and not survey.stall:
            number = sitting.seed[-1]
            survey.stall = f"game {number} did not end: {why_refused(schedule, number).refusal}"

    sittings = map(schedule.sitting, range(request.games or _GAMES[request.native]))
    endings = sample(schedule.simulator(), sittings, survey, budget, watch)
    survey.extent = f"{endings.total():,} games"
    return survey


def can_join_late(prop: Property) -> bool:
    """Pairing compares all the moves of two worlds, which are too many. A ledger must be able to begin mid-game."""
    ledgers = ledgers_of(prop.function).values() if prop.function else ()
    return prop not in PAIRED and all(hasattr(ledger, "at") for ledger in ledgers)


def fuzz_late_positions(request: Request, properties: list[Property], budget: Budget) -> Survey:
    schedule, model = mixed_schedule(request), request.subject.model
    setups, unloaded = [], None
    # The simulator only leads the way here, so it goes unwatched.
    guide = attrs.evolve(schedule, request=attrs.evolve(request, skip=frozenset(Family)))
    starts = (schedule.sitting(number).start.game for number in range(len(PLAYERS)))
    for game in chain(starts, late_positions(guide, _GUIDES[request.native], budget)):
        if why := complaint(model, game):
            unloaded = unloaded or why
        else:
            setups.append(snapshot(model, game))
    survey = Survey(properties)
    if setups:
        scenario = attrs.evolve(schedule.scenario, setups=tuple(setups))
        survey = fuzz_by_draws(model, scenario, properties, budget, request.seed, request.examples * _EXAMPLES_FACTOR)
        survey.extent += f" from {len(setups)} positions"
    if unloaded and not survey.stopped:
        survey.stopped = f"a position that play reached does not load as a save: {unloaded}"
    return survey
