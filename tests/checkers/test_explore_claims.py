"""The native explorer leaves out a claim that it has settled. Each claim here breaks after many such steps."""

import pytest

from dune_model.checkers.explore_native import explore_native
from dune_model.checkers.explore_python import explore_python
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Budget
from support.models import load_source, searched

SOURCE = """
import sys
from typing import Annotated
from dune_model.spec import *

class Seat(Symbol):
    ONLY = 0

class Seats(SetOf[Seat]):
    pass

class Wide(Symbol):
    A, B, C, D, E, F, G, H = range(8)

class Refusal(Symbol):
    NO = 0

Count = Annotated[int, Range(0, 20)]

@value
class Rang(Event):
    hour: Count

@state
class Game:
    hour: Count
    # These keep the other fields in separate words.
    gap: Array[Wide, Annotated[int, Range(0, 100_000)]]
    marks: Array[Wide, Annotated[int, Range(0, 100_000)]]
    stack: Annotated[Stack, Capacity(2)]
    log: Log

@frame(inside=())
class Clock(Frame):
    @automatic
    def tick(self, game: Game) -> None:
        require(game.hour < 9, Refusal.NO)
        game.hour += 1

    @automatic
    def mark(self, game: Game) -> None:
        require(game.hour == 3, Refusal.NO)
        game.marks[Wide.H] = 1

    @automatic
    def ring(self, game: Game) -> None:
        require(game.hour == 4, Refusal.NO)
        game.log.announce(Rang(game.hour))

    @automatic
    def nest(self, game: Game) -> None:
        require(game.hour == 5, Refusal.NO)
        game.stack.push(Inner())

@frame(inside=Clock)
class Inner(Frame):
    @automatic
    def leave(self, game: Game) -> None:
        game.stack.finish()

def last_mark(game: Game) -> int:
    return game.marks[Wide.H]

@state
class Steps:
    taken: Count = 0

    @staticmethod
    def at(game: Game) -> "Steps":
        return Steps()

SPECIFICATION = Specification(chains_end=False)

@SPECIFICATION.always(Family.RULE)
def by_a_helper(game: Game) -> None:
    claim(last_mark(game) == 0, "marked")

@SPECIFICATION.always(Family.RULE)
def by_the_stack(game: Game) -> None:
    claim(game.stack.top_is(Clock), "nested")

@SPECIFICATION.monitor(Family.RULE)
def by_a_change(before: Game, after: Game) -> None:
    claim(last_mark(before) == last_mark(after), "marked")

@SPECIFICATION.monitor(Family.RULE)
def by_an_earlier_change(before: Game, after: Game) -> None:
    claim(last_mark(before) == 0 or last_mark(after) == 0, "still marked")

@SPECIFICATION.monitor(Family.RULE)
def by_an_event(log: Log) -> None:
    for rang in log.of(Rang):
        claim(rang.hour == 0, "rang")

@SPECIFICATION.monitor(Family.RULE)
def by_its_ledger(steps: Steps) -> None:
    claim(steps.taken < 12, "too long")
    steps.taken += 1

def seated(game: Game) -> Seats:
    return Seats.none()

def is_over(game: Game) -> bool:
    return game.hour == 9

def start(setup, rulings):
    return Game(0, Array(dict.fromkeys(Wide, 0)), Array(dict.fromkeys(Wide, 0)), Stack([Clock()]), Log())

RULES = Rules(Game, Seats, [sys.modules[__name__]], seated=seated, is_over=is_over)
MODEL = Model("clock", RULES, SPECIFICATION, start)
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return load_source(tmp_path_factory.mktemp("clock"), SOURCE, "clock_for_a_test").MODEL


@pytest.mark.parametrize(
    "name", ["by-a-helper", "by-the-stack", "by-a-change", "by-an-earlier-change", "by-an-event", "by-its-ledger"]
)
def test_a_settled_claim_is_checked_again(model, name):
    (prop,) = (prop for prop in searched(model) if prop.name == name)
    native, python = (
        explore(model, Scenario("clock", ({},)), [prop], Budget()) for explore in (explore_native, explore_python)
    )
    assert native.witnesses[prop] == python.witnesses[prop]
    assert (native.states, native.transitions) == (python.states, python.transitions)
