"""A save holds no ledger. One that is rebuilt from it must not make a monitor fail on lawful play."""

from collections import Counter
from random import Random

import attrs

from dune_model.checkers.result import Method
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.play.schedule import RANDOM, Schedule, bots_of
from dune_model.request import Request
from support.models import dune

GAMES = 20


def resumed_games(games):
    """For each pair of bottom and top frame that a game meets, play on from there with rebuilt ledgers."""
    levels = tuple(range(len(bots_of(dune()).levels)))
    request = Request(dune(), [], (Method.SIMULATE,))
    schedule = Schedule(request, (levels, (RANDOM, *levels)), faction_sets=("all",))
    judge, random, met = schedule.judge, Random(0), Counter()
    simulator = NativeSimulator(judge, schedule.scenario, bots_of(dune()))
    for number in range(games):
        sitting, simulator.game.most = schedule.sitting(number), 3_000
        simulator.play(sitting)
        game = judge.engine.copy(sitting.start.game)
        for move in simulator.moves():
            where = (game.phase, type(game.stack.items[0]), type(game.stack.items[-1]))
            met[where] += 1
            if random.random() < 1 / met[where]:
                start, simulator.game.most = sitting.start.fork(), 200
                start.stops[-1] = attrs.evolve(start.here, position=judge.begin(game))
                yield where, simulator.play(attrs.evolve(sitting, start=start))
            game.log.entries.clear()
            judge.engine.apply_in_place(game, move)


def test_play_goes_on_lawfully_from_any_saved_moment():
    playouts = list(resumed_games(GAMES))
    assert len(playouts) > 500
    assert {(prop.name, where) for where, playout in playouts for prop in playout.broken} == set()
