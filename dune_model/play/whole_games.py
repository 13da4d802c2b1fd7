"""The gate's whole games: simulated with guidance and without, and joined late by a Hypothesis machine."""

from collections import Counter
from itertools import chain, islice

import attrs

from dune_model.checkers.guided import guiding
from dune_model.checkers.simulate import sample
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.play.guided_games import starts_of
from dune_model.play.late_positions import late_positions
from dune_model.play.schedule import PLAYERS, RANDOM, Schedule, bots_of
from dune_model.request import Request
from dune_model.spec.judge import Judge, with_keepers
from dune_model.spec.properties import PAIRED, Family, Form, Property, ledgers_of
from dune_model.spec.saves import complaint, snapshot
from dune_model.spec.survey import Budget, Survey, in_words
from dune_model.strategies.fuzz import fuzz_by_draws

#: Games for each simulator, unless the user says.
_GAMES = {True: 600, False: 2}
#: Games in one job.
_PART = {True: 300, False: 1}
#: Guided transitions for each game, and how many times fewer are made with the lemmas on.
_GUIDED, _LEMMAS_COST = 3500, 3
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


def _games(request: Request) -> int:
    return request.games or _GAMES[request.native]


def parts_of(request: Request) -> int:
    return -(-_games(request) // _PART[request.native])


def simulate_whole_games(request: Request, properties: list[Property], budget: Budget, part: int) -> Survey:
    """Guided play finds more for its time, but only a game that is played out shows that it ends."""
    schedule, survey, size = mixed_schedule(request), Survey(properties), _PART[request.native]
    numbers = range(part * size, min((part + 1) * size, _games(request)))
    if request.native:
        _guide(schedule, Judge(request.subject.model, properties), survey, budget, part, len(numbers))
    if not survey.stopped:
        endings = sample(schedule.simulator(), map(schedule.sitting, numbers), survey, budget)
        survey.covered = Counter(games=endings.total()) + survey.covered
    survey.extent = in_words(survey.covered)
    return survey


def lemmas_of(request: Request) -> list[Property]:
    """What only proofs otherwise look at. The measures are written for the default rulings."""
    is_default = all(one.is_default(request.rulings) for one in request.subject.model.rulings)
    return [prop for prop in request.properties if prop.form is Form.LEMMA or (prop.is_measure and is_default)]


def guide_with_lemmas(request: Request, budget: Budget) -> Survey:
    """A lemma ties the stack to the other fields, so it sees a slip that has not yet done any harm."""
    model, survey = request.subject.model, Survey(lemmas_of(request))
    judge = Judge(model, with_keepers(model, survey.checked))
    _guide(mixed_schedule(request), judge, survey, budget, -1, -(-_games(request) // _LEMMAS_COST))
    survey.witnesses = dict(islice(survey.witnesses.items(), 1))  # One slip tends to break several.
    survey.extent = in_words(survey.covered)
    return survey


def _guide(schedule: Schedule, judge: Judge, survey: Survey, budget: Budget, part: int, games: int) -> None:
    simulator = NativeSimulator(judge, schedule.scenario, bots_of(schedule.request.subject))
    with guiding(simulator, starts_of(schedule, part, games), survey, (schedule.request.seed, part)) as search:
        search.run(budget, games * _GUIDED)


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
