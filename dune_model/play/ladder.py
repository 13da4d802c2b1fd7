"""One level of bot against another, with seats and factions balanced."""

from collections import Counter

import attrs

from dune_model.checkers.playout import Ending
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.play.schedule import Schedule, bots_of
from dune_model.request import Request
from dune_model.spec.dice import Dice
from dune_model.spec.judge import Judge


def match(request: Request, weaker: int, stronger: int, deals: int, players: tuple[int, ...]) -> Counter[int | None]:
    """Games won by each level alone. None counts those that allies of both levels shared.

    Each level takes half of the seats, and each deal is played twice, the second time with the halves swapped.
    """
    model, schedule = request.subject.model, Schedule(request, ((weaker,),), players)
    simulator = NativeSimulator(Judge(model, []), schedule.scenario, bots_of(request.subject))
    wins = Counter[int | None]()
    for number in range(deals):
        sitting = schedule.sitting(number)
        half = Dice(request.seed, number, 1).sample(list(sitting.levels), len(sitting.levels) // 2)
        for first, second in ((weaker, stronger), (stronger, weaker)):
            levels = {seat: first if seat in half else second for seat in sitting.levels}
            ending = simulator.play(attrs.evolve(sitting, levels=levels)).ending
            if ending is not Ending.FINISHED:
                raise RuntimeError(f"deal {number} ended as {ending.name}: `dune-model play` tells why")
            won = {levels[seat] for seat in model.rules.seats(simulator.read("game.winners"))}
            wins[won.pop() if len(won) == 1 else None] += 1
    return wins
