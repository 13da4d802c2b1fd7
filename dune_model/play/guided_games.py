"""Where guided play of whole games starts."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from dune_model.checkers.guided import Kin
from dune_model.game.setups import END
from dune_model.play.extremes import extremes
from dune_model.play.schedule import Schedule
from dune_model.spec.dice import Dice
from dune_model.spec.errors import InputError
from dune_model.spec.judge import Judge
from dune_model.spec.scenario import UNLIMITED, Setup
from dune_model.spec.walk import Walk

_FROM_SET_UP, _EXTREMES = 20, 60
#: Of each bundled scenario's variations.
_VARIATIONS = 2


def starts_of(schedule: Schedule, part: int) -> list[Kin]:
    """Set-up, the extremes, and each bundled scenario's position, played on to the end and without its limits."""
    request = schedule.request
    dice, judge = Dice(request.seed, part, 1), Judge(request.subject.model, [])

    def accepted(setups: Iterable[Setup]) -> Iterator[Walk]:
        for setup in setups:
            try:
                yield Walk(judge, judge.model.normalise(setup), request.rulings, UNLIMITED)
            except InputError:
                continue

    starts: list[Kin] = [[schedule.sitting(dice.below(1 << 20)).start] for _ in range(_FROM_SET_UP)]
    starts += islice(filter(None, ([*accepted(extremes(dice))] for _ in count())), _EXTREMES)
    for scenario in request.subject.scenarios():
        setups = dice.sample(scenario.setups, min(_VARIATIONS, len(scenario.setups)))
        starts.append([*accepted(setup | {"until": END} for setup in setups)])
    return dice.sample(starts, len(starts))
