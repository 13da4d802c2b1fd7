"""The measure, and what the bound on the stack takes for granted (docs/progress.md)."""

import tomllib
from functools import cache

import pytest

from dune_model.catalog import SCENARIOS
from dune_model.checkers.result import Method
from dune_model.checkers.simulate import is_simulated
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.compiler import ir
from dune_model.compiler.program import compile_model
from dune_model.game.components import EMPEROR, MOST_SPICE
from dune_model.game.phases.charity import Claiming
from dune_model.game.setups import MOST_STARTING_SPICE
from dune_model.game.state import Phase
from dune_model.invariants.dune import MODEL
from dune_model.invariants.lemmas.wealth import wealth
from dune_model.play.schedule import RANDOM, Schedule, bots_of
from dune_model.request import Request
from dune_model.spec.engine import Engine
from dune_model.spec.judge import Judge
from dune_model.spec.steps import Kind, Move
from support.models import dune, searched
from support.slips import dune_with
from support.walks import random_walks

MEASURES = [prop for prop in MODEL.properties if prop.is_measure]


def test_searches_leave_the_measures_out():
    assert [prop.name for prop in MEASURES] == ["automatic-steps-end", "responses-end"]
    assert not set(MEASURES) & set(searched(MODEL))
    assert not any(map(is_simulated, MEASURES))


def test_only_free_choices_may_raise_the_measure():
    steps = {step.name: step for step in MODEL.rules.steps}
    names = ["aftermath.resume", "dealing.draw", "peek.cancel", "nexus.offer-alliance", "bidding.bid", "bribe"]
    judged = [[prop.judges(steps[name]) for name in names] for prop in MEASURES]
    assert judged == [[True, True, False, False, False, False], [True, True, True, True, False, False]]


def test_the_measure_falls_in_whole_games():
    line_ups = ((RANDOM,), (RANDOM, *range(len(bots_of(dune()).levels))))
    schedule = Schedule(Request(dune(), [], (Method.SIMULATE,)), line_ups, faction_sets=("all",))
    simulator = NativeSimulator(Judge(MODEL, MEASURES), schedule.scenario, bots_of(dune()))
    playouts = [simulator.play(schedule.sitting(number)) for number in range(60)]
    assert {prop.name for playout in playouts for prop in playout.broken} == set()
    assert sum(playout.transitions for playout in playouts) > 10_000


@pytest.mark.parametrize(
    ("name", "where", "file", "old", "new"),
    [
        ("automatic-steps-end", "collection", "phases/collection.py", "self.left.minus(by)", "self.left"),
        ("automatic-steps-end", "contested-lot", "cards/karama.py", "evolve(frame, kull_due=False)", "frame"),
        ("responses-end", "semuta", "windows.py", "self.passed.plus(by)", "self.passed"),
        (
            "responses-end",
            "storm",
            "cards/weather.py",
            "by, Cards.of(WEATHER_CONTROL), shown",
            "by, Cards.none(), shown",
        ),
    ],
)
def test_a_step_that_gets_nowhere_is_caught(name, where, file, old, new, monkeypatch):
    module = dune_with(monkeypatch, f"game/{file}", old, new)
    scenario = module.scenario(tomllib.loads((SCENARIOS / f"{where}.toml").read_text(encoding="utf-8")), where, {}, {})
    prop = next(prop for prop in module.MODEL.properties if prop.name == name)
    walks = random_walks(module.MODEL, scenario, prop, 300)
    assert any(violation.property is prop for walk in walks for violation in walk.violations)


#: How far a path has come down since its highest push. None is a path that has pushed nothing.
START = frozenset([None])
FAR = 9


def follow(block, drops, leaving):
    """The drops at the end of a block. Those of paths that jump or return are added to `leaving`."""
    for statement in block:
        match statement:
            case ir.Push():
                drops = frozenset(max(0, (drop or 0) - 1) for drop in drops)
            case ir.Pop():
                drops = frozenset(None if drop is None else min(FAR, drop + 1) for drop in drops)
            case ir.If(_, then, otherwise):
                drops = follow(then, drops, leaving) | follow(otherwise, drops, leaving)
            case ir.Call(function=function):
                drops = through(function, drops)
            case ir.ForRange(body=body) | ir.ForMembers(body=body):
                drops = round_and_round(body, drops, leaving)
            case ir.Return() | ir.Jump():
                leaving[type(statement)] |= drops
                return frozenset()
    return drops


def round_and_round(body, drops, leaving):
    inner = {ir.Return: set(), ir.Jump: set()}
    while (more := drops | follow(body, drops, inner) | inner[ir.Jump]) != drops:
        drops = more
    leaving[ir.Return] |= inner[ir.Return]
    return drops


@cache
def through(function, drops):
    leaving = {ir.Return: set(), ir.Jump: set()}
    return follow(function.body, drops, leaving) | leaving[ir.Return]


def test_no_step_is_higher_midway_than_at_one_of_its_ends():
    """So a bound on the stack between steps is a bound on every push."""
    assert [code.step.name for code in compile_model(MODEL).steps if through(code.body, START) - {None, 0}] == []


def test_a_frame_that_comes_and_goes_within_a_step_is_noticed():
    push, pop = ir.Push("game", 1, (), ir.Outcome(False, "full")), ir.Pop("game")
    loop = ir.ForRange(ir.Var("round", ir.NUMBER), ir.number(0), ir.number(2), [ir.If(ir.TRUE, [pop], [push])])
    assert through(ir.Function("replace", body=[push, pop, push]), START) == {0}
    assert through(ir.Function("undo", body=[push, pop]), START) == {1}
    assert 1 in through(ir.Function("loop", body=[loop]), START)


def test_one_faction_can_hold_a_thousand_spice():
    """The others bribe it with all that they start with, and with their charity and income."""
    factions = ["atreides", "bene-gesserit", "emperor", "fremen", "guild", "harkonnen"]
    setup = {"factions": factions, "spice": dict.fromkeys(factions, MOST_STARTING_SPICE), "phase": "storm"}
    engine, game = (
        Engine(MODEL.rules),
        MODEL.start(MODEL.normalise(setup | {"until": "end", "board-spice": {"tueks-sietch": 20}}), {}),
    )
    first = wealth(game)
    while game.spice[EMPEROR] < 1_000:
        waiting = engine.waiting(game)
        payers = [one for one in game.table.seated.minus(EMPEROR) if game.spice[one] > 0]
        if waiting and payers and game.phase is Phase.REVIVAL:
            move = Move("bribe", payers[0], (EMPEROR, game.spice[payers[0]]))
        elif game.stack.top_is(Claiming) and waiting.minus(EMPEROR) and game.spice[waiting.minus(EMPEROR).first()] < 2:
            move = Move("claim-charity", waiting.minus(EMPEROR).first())
        else:
            turns = engine.turns(game)
            move = engine.first_move(game, [one for one in turns if one.step.kind is Kind.DECLINE] or turns).move
        game = engine.apply(game, move)
    assert wealth(game) <= first <= MOST_SPICE
