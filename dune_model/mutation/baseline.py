"""What the clean rules do, and which functions each search runs. A mutant changes no search that never calls it."""

import ctypes
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import compress
from operator import itemgetter
from types import FrameType
from typing import NamedTuple

import attrs

from dune_model.checkers.explore_native import explore_from, native_explorer
from dune_model.checkers.guided import GuidedPlay, Kin, guiding
from dune_model.checkers.result import Method
from dune_model.checkers.simulate_native import NativeSimulator
from dune_model.compiler.c.functions import BRANCHES
from dune_model.compiler.c.native import Native
from dune_model.compiler.program import compile_model
from dune_model.jobs import Job, Progress
from dune_model.mutation.targets import entrances, key_of
from dune_model.play.guided_games import starts_of
from dune_model.play.schedule import bots_for, is_whole_games, whole_games
from dune_model.play.whole_games import mixed_schedule
from dune_model.request import Request
from dune_model.searches import Search
from dune_model.spec.errors import InputError
from dune_model.spec.judge import Judge
from dune_model.spec.scenario import Scenario
from dune_model.spec.survey import Survey, starts
from dune_model.spec.walk import openings

#: Guided transitions for each start that gather the states, the plays from each state, and the transitions of a play.
_GATHERING, _PLAYS, PLAY_LENGTH = 4000, 8, 30
_MOST_STARTS = 1000


@attrs.frozen
class Explored:
    scenario: str
    #: Its transitions, and the digest of its states.
    extent: tuple[int, int | None]
    reached: frozenset[str]
    #: The keys of the functions that ran.
    called: frozenset[str]


class Play(NamedTuple):
    #: Compressed.
    state: bytes
    seed: int
    conduct: int


#: The plays in which each function ran.
Plays = dict[str, list[Play]]


def baseline_jobs(request: Request) -> list[Job[Explored | Plays]]:
    scenarios = [scenario for scenario in request.scenarios if not is_whole_games(scenario)]
    jobs: list[Job[Explored | Plays]] = [Job("play the clean rules", partial(_play, request))]
    return jobs + [Job(f"explore {one.name}", partial(_explore, request, one)) for one in scenarios]


def _branches(native: Native) -> "ctypes.Array[ctypes.c_char]":
    native.library.probe_branches.restype = ctypes.c_void_p
    return (ctypes.c_char * BRANCHES).from_address(native.library.probe_branches())


@contextmanager
def _noting_calls(called: set[str]) -> Iterator[None]:
    seen = {}

    def note(frame: FrameType, event: str, _: object) -> None:
        seen[frame.f_code] = frame.f_globals

    sys.settrace(note)
    try:
        yield
    finally:
        sys.settrace(None)
        called.update(key_of(names.get("__name__", ""), code.co_qualname) for code, names in seen.items())


def _explore(request: Request, scenario: Scenario, progress: Progress) -> Explored:
    model, called = request.subject.model, set[str]()
    survey = Survey(Search(Method.EXPLORE, scenario).properties(request))
    with _noting_calls(called):  # Set-ups and openings run in Python.
        walks = starts(Judge(model, survey.checked), scenario, survey)
    branches = _branches(native_explorer(compile_model(model)))
    branches.raw = bytes(BRANCHES)
    explore_from(model, scenario, walks, survey, attrs.evolve(request.budget(progress), wants_digest=True))
    if survey.witnesses:
        raise InputError(f"{scenario.name} violates {next(iter(survey.witnesses))} with no mutant: run `check` first")
    hit = branches.raw
    called.update(key for key, places in entrances(request.subject).items() if any(hit[at] for at in places))
    return Explored(scenario.name, (survey.transitions, survey.digest), frozenset(survey.reached), frozenset(called))


@contextmanager
def player(request: Request, kins: list[Kin]) -> Iterator[GuidedPlay]:
    """With no limits and no properties."""
    simulator = NativeSimulator(Judge(request.subject.model, []), whole_games(request.rulings), bots_for(request))
    with guiding(simulator, kins, Survey([]), (request.seed,)) as play:
        yield play


def _play(request: Request, progress: Progress) -> Plays:
    judge = Judge(request.subject.model, [])
    kins = [Kin(openings(judge, scenario)[:1]) for scenario in request.scenarios if scenario.setups]
    if any(map(is_whole_games, request.scenarios)):
        kins += starts_of(mixed_schedule(request), 0, _MOST_STARTS)
    places = [(key, at) for key, its in entrances(request.subject).items() for at in its]
    marks, plays = itemgetter(*(at for _, at in places)), Plays()
    with player(request, kins) as play:
        play.run(request.budget(progress), _GATHERING * len(play.starts))
        branches = _branches(play.simulator.native)
        for number, state in enumerate(play.states()):
            packed = zlib.compress(state)
            for seed in range(number * _PLAYS, (number + 1) * _PLAYS):
                made = Play(packed, seed, play.conduct(state, seed, PLAY_LENGTH))
                for key, _ in compress(places, marks(branches.raw)):
                    plays.setdefault(key, []).append(made)
    return plays
