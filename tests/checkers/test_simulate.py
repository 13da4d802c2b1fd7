"""Both simulators, on a small game whose flaws are known."""

from collections import Counter

import attrs
import pytest

from dune_model import catalog
from dune_model.checkers.playout import Ending, Sitting
from dune_model.checkers.simulate import is_simulated, simulate
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.checkers.simulate_python import PythonSimulator
from dune_model.compiler.bots import BotCode
from dune_model.counterexamples.replay import Replayer, Setting
from dune_model.counterexamples.shrink import shrink
from dune_model.spec.errors import ModelError
from dune_model.spec.judge import Judge
from dune_model.spec.model import SAVE
from dune_model.spec.properties import DEADLOCK
from dune_model.spec.scenario import UNLIMITED, Goal, Scenario, Scope
from dune_model.spec.survey import OUT_OF_TIME, Budget
from dune_model.spec.walk import openings
from dune_model.strategies.fuzz import fuzz_by_draws
from support.caravan import BOTS, MODEL, WARES, Do, Game, Order, Road, Seat
from support.models import confirmed

both = pytest.mark.parametrize("kind", [NativeSimulator, PythonSimulator])


def judge_of(model):
    return Judge(model, filter(is_simulated, model.properties))


def caravan(scope=UNLIMITED, goals=(), **setup):
    return Scenario("caravan", (setup,), scope=scope, goals=goals)


def simulator(kind, scenario, **more):
    return kind(judge_of(MODEL), scenario, BOTS, **more)


def sitting(scenario, seed=0, **levels):
    (start,) = openings(judge_of(MODEL), scenario)
    return Sitting(start, (seed,), {Seat[name]: BOTS.levels.index(level) for name, level in levels.items()})


def assert_alike(native, python, sittings):
    for one in sittings:
        assert native.play(one) == python.play(one)
        assert native.moves() == python.moves()
        assert native.state == native.pack(python.position) == native.pack(native.position())
    assert (native.fired, native.reached) == (python.fired, python.reached)


LIMITED = Scope({"price": 2}, without=frozenset({("rest", Seat.SOUTH)}), only={"gift": tuple(WARES)[3:5]})


@pytest.mark.parametrize(
    "scenario", [caravan(), caravan(LIMITED), caravan(locked=True, days=0), caravan(flaw="OPTIONS_FAIL")]
)
@pytest.mark.parametrize("levels", [{}, {"NORTH": "sound"}])
def test_one_seed_makes_one_game_in_both(scenario, levels):
    simulators = (simulator(kind, scenario) for kind in (NativeSimulator, PythonSimulator))
    assert_alike(*simulators, [sitting(scenario, seed, **levels) for seed in range(12)])


@pytest.mark.parametrize("name", ["tic-tac-toe", "leduc-poker"])
def test_so_it_does_in_the_samples(name):
    subject = catalog.load(name)
    judge, (scenario,) = judge_of(subject.model), subject.scenarios()
    native, python = NativeSimulator(judge, scenario), PythonSimulator(judge, scenario)
    assert_alike(native, python, [Sitting(openings(judge, scenario)[0], (seed,)) for seed in range(20)])
    assert native.reached


@both
@pytest.mark.parametrize(
    ("flaw", "broken"),
    [
        ("SOUTH_IS_STUCK", "no-deadlock"),
        ("OPTIONS_FAIL", "in-bounds"),
        ("OVERPAYS", "prices-are-fair"),
        ("LOSES_A_WARE", "wares-are-kept"),
        ("CIRCLES", "no-livelock"),
    ],
)
def test_each_flaw_is_found_and_replays(kind, flaw, broken):
    scenario = caravan(flaw=flaw)
    survey = simulate(simulator(kind, scenario, most=100), Budget(), 0, 15)
    assert list(confirmed(MODEL, scenario, survey)) == [broken]


@both
def test_a_seat_is_stuck_even_while_another_can_move(kind):
    scenario = caravan(flaw="SOUTH_IS_STUCK", days=0)
    playout = simulator(kind, scenario).play(sitting(scenario))
    assert (playout.transitions, playout.broken) == (0, (DEADLOCK,))


@both
def test_a_move_that_no_draw_hits_is_searched_for(kind):
    its = simulator(kind, scenario := caravan(locked=True, days=0))
    assert its.play(sitting(scenario)).ending is Ending.FINISHED
    assert [move.args for move in its.moves() if move.action == "unlock"] == [(7, 61)] * 2


@both
def test_limits_hold_and_are_not_blamed_on_the_rules(kind):
    its = simulator(kind, scenario := caravan(LIMITED, days=30))
    its.play(sitting(scenario))
    assert {move.args[2] for move in its.moves() if move.action == "sell"} == {1, 2}
    assert ("rest", Seat.SOUTH) not in {move[:2] for move in its.moves()}
    barred = caravan(Scope(without=frozenset({("rest", None), ("sell", None), ("give-alms", None)})))
    survey = simulate(simulator(kind, barred), Budget(), 0, 1)
    assert (survey.witnesses, survey.extent) == ({}, "1 random games, 1 cut off by the limits")


def test_chance_is_uniform_behind_a_guard():
    its = simulator(NativeSimulator, scenario := caravan(days=999))
    its.play(sitting(scenario))
    rolls = Counter(move.args[0] for move in its.moves() if move.action == "roll")
    assert sorted(rolls) == [1, 2, 4, 5, 6]
    assert all(160 < count < 240 for count in rolls.values())


def test_some_games_leave_an_action_out_and_others_favour_it():
    its, shares = simulator(NativeSimulator, scenario := caravan(days=50)), []
    for seed in range(30):
        its.play(sitting(scenario, seed))
        shares.append(sum(move.action == "sell" for move in its.moves()))
    assert min(shares) == 0 and max(shares) > 70


@both
def test_goals_and_steps_are_counted(kind):
    goals = (Goal("sale", "sell", Seat.SOUTH), Goal("unlocked", "unlock"))
    survey = simulate(simulator(kind, caravan(goals=goals)), Budget(), 0, 20)
    assert survey.reached == {"sale"}
    assert {step.name for step in MODEL.rules.steps} - survey.fired == {"market.unlock"}


def test_a_spent_budget_gives_no_verdict():
    assert simulate(simulator(PythonSimulator, caravan()), Budget(deadline=0), 0, 5).stopped == OUT_OF_TIME


def test_a_stall_among_large_choices_is_reported_but_not_as_a_violation():
    scenario = caravan(flaw="NEVER_ARRIVES")
    survey = simulate(simulator(NativeSimulator, scenario, most=300), Budget(), 0, 2)
    assert "had not ended after 300 transitions" in survey.stall
    setting = Setting(MODEL, {}, UNLIMITED)
    assert not any(Replayer(setting, prop).replay(witness) for prop, witness in survey.witnesses.items())


def test_a_long_finding_starts_from_a_late_save():
    scenario = caravan(flaw="OVERPAYS", days=999)
    (finding,) = confirmed(MODEL, scenario, simulate(simulator(NativeSimulator, scenario), Budget(), 0, 4)).values()
    assert len(finding.witness.worlds[0].moves) > 2900
    (world,) = shrink(Setting(MODEL, {}, UNLIMITED), finding).witness.worlds
    assert world.setup[SAVE]["road"]["day"] > 990
    assert len(world.moves) <= 8 and world.moves[-1].action == "sell"


@pytest.mark.parametrize(
    ("level", "why"), [("rash", "is refused (no): unlock 1 2"), ("mute", "has no answer"), ("crashing", "fails at")]
)
def test_a_bot_that_goes_wrong_ends_its_game(level, why):
    native, python = (simulator(kind, caravan()) for kind in (NativeSimulator, PythonSimulator))
    one = sitting(caravan(), NORTH="sound", SOUTH=level)
    assert_alike(native, python, [one])
    assert native.play(one).ending is Ending.REFUSED
    assert f"the {level} bot of south {why}" in python.refusal


def peeks(game: Game) -> Order:
    return Order(Do.REST, game.purse[Seat.SOUTH])


def meddles(road: Road) -> Order:
    road.day = 0
    return Order(Do.REST)


@pytest.mark.parametrize(("bot", "why"), [(peeks, "cannot ask for 'game'"), (meddles, "only a step may change")])
@pytest.mark.rules("GAME-4")
def test_a_bot_can_neither_read_nor_change_the_game(bot, why):
    with pytest.raises(ModelError, match=why):
        BotCode(MODEL, attrs.evolve(BOTS, answer=bot))


@pytest.mark.parametrize(
    ("flaw", "broken"), [("OVERPAYS", ["prices-are-fair"]), ("SOUTH_IS_STUCK", ["no-deadlock"]), (None, [])]
)
def test_the_whole_game_machine_plays_choices_too_large_to_list(flaw, broken):
    scenario = caravan(flaw=flaw) if flaw else caravan()
    survey = fuzz_by_draws(MODEL, scenario, MODEL.properties, Budget(), 0, 8)
    assert list(confirmed(MODEL, scenario, survey)) == broken
    assert "market.sell" in survey.fired
