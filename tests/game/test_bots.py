"""The four bots, in native games. Plain Python makes the same moves (tests/test_cli.py)."""

import pytest

from dune_model.checkers.playout import Ending
from dune_model.game.bots.mind import LEVELS
from dune_model.game.bots.orders import Do
from dune_model.game.uses import Use
from dune_model.play.ladder import match
from dune_model.play.schedule import PLAYERS, RANDOM, Schedule
from dune_model.request import Request
from support.models import dune

ALL = tuple(range(len(LEVELS)))


def played(line_up, games, **rulings):
    schedule = Schedule(Request(dune(), [], rulings=rulings), (line_up,), faction_sets=("all",))
    simulator = schedule.simulator()
    assert {simulator.play(schedule.sitting(number)).ending for number in range(games)} == {Ending.FINISHED}
    return simulator


def actions_of(simulator):
    return {name.rpartition(".")[2] for name in simulator.fired}


@pytest.mark.rules("GAME-4")
def test_a_few_hundred_games_see_most_orders_and_most_purposes_of_a_karama():
    simulator = played(ALL, 300)
    assert len({order.id for order in Do} - actions_of(simulator)) < len(Do) / 10
    assert sum(census == "karama-uses" for census, _ in simulator.counted) > 0.7 * len(Use)


@pytest.mark.parametrize("rulings", [{}, {"karama-window": "auto-pass"}])
def test_bots_are_not_refused_among_players_who_do_anything(rulings):
    assert "answer" in actions_of(played((*ALL, RANDOM, RANDOM), 60, **rulings))


@pytest.mark.parametrize("level", ALL[1:], ids=LEVELS[1:])
def test_each_level_beats_the_one_below(level):
    wins = match(Request(dune(), []), level - 1, level, 100, PLAYERS)
    assert wins.total() == 200
    assert wins[level] > 1.25 * wins[level - 1] > 0


def test_a_match_favours_neither_side():
    first, second = (match(Request(dune(), []), *pair, 20, (2,)) for pair in ((0, 3), (3, 0)))
    assert first == second
