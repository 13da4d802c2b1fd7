"""Playing one game of a schedule again in plain Python: to compare it, or to see why a bot failed."""

from itertools import zip_longest
from typing import Any

import attrs

from dune_model.checkers.playout import Ending
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.checkers.simulate_python import PythonSimulator
from dune_model.jobs import InternalError
from dune_model.play.schedule import Schedule, bots_of
from dune_model.spec import saves
from dune_model.spec.errors import InputError
from dune_model.spec.judge import Judge
from dune_model.spec.survey import Budget


@attrs.frozen
class Mishap:
    """A bot was refused, or a save did not load as it was."""

    what: str
    save: str  # the position in which it happened


@attrs.define
class Replay:
    is_identical: bool = False
    reloads: int = 0
    mishap: Mishap | None = None


class _Halt(Exception):
    pass


def _mishap(schedule: Schedule, number: int, what: str, game: Any) -> Mishap:
    request = schedule.request
    path = request.out / f"seed-{request.seed}-game-{number}.save.json"
    saves.write_save(path, request.subject.model, game)
    return Mishap(f"game {number}: {what}", str(path))


def why_refused(schedule: Schedule, number: int) -> PythonSimulator:
    subject = schedule.request.subject
    python = PythonSimulator(Judge(subject.model, []), schedule.scenario, bots_of(subject))
    python.play(schedule.sitting(number))
    if not python.refusal:
        raise InternalError(f"a bot was refused in game {number}, but not in plain Python")
    return python


def explain_refusal(schedule: Schedule, number: int) -> Mishap:
    python = why_refused(schedule, number)
    return _mishap(schedule, number, python.refusal, python.position.game)


def replay(schedule: Schedule, number: int, budget: Budget) -> Replay:
    """Python is given only the seed, so it makes each draw and each bot's choice again for itself."""
    model, done = schedule.request.subject.model, Replay()

    def reload(game: Any) -> Any:
        if budget.seconds_left <= 0:
            raise _Halt
        budget.progress(f"{done.reloads:,} actions")
        try:
            loaded = saves.loads(model, saves.dumps(model, game))
            why = None if loaded == game else "the game differs after a save and a load"
        except InputError as error:
            why = f"its save does not load: {error}"
        if why:
            if expected.ending is Ending.BROKEN and len(python.moves()) == expected.transitions:
                return game  # A broken position is refused on purpose, and the game itself reports it.
            done.mishap = _mishap(schedule, number, why, game)
            raise _Halt
        done.reloads += 1
        return loaded

    first, sitting = schedule.simulator(), schedule.sitting(number)
    python = PythonSimulator(schedule.judge, schedule.scenario, bots_of(schedule.request.subject), reload)
    expected = first.play(sitting)
    try:
        playout = python.play(sitting)
    except _Halt:
        return done
    for at, (one, other) in enumerate(zip_longest(first.moves(), python.moves()), 1):
        if one != other:
            raise InternalError(f"transition {at} of game {number} is {one}, but {other} in its replay")
    if playout != expected or (isinstance(first, NativeSimulator) and first.state != first.pack(python.position)):
        raise InternalError(f"game {number} and its replay make the same moves, but end differently")
    done.is_identical = True
    return done
