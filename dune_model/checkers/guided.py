"""Guided play, in C: it keeps the states that showed something new, and plays on from them, alone or in pairs."""

import ctypes
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from dune_model.checkers.native_scenario import set_limits, structure
from dune_model.checkers.paths import trace_of
from dune_model.checkers.playout import Ending
from dune_model.checkers.simulate_native import DEEPEST, LONGEST_RUN, MOST_WEIGHTS, NativeSimulator
from dune_model.spec.dice import Dice
from dune_model.spec.properties import BOTS, PAIRED, Property
from dune_model.spec.random_moves import weights_for
from dune_model.spec.saves import complaint, snapshot
from dune_model.spec.steps import Move
from dune_model.spec.survey import CUT_SHORT, OUT_OF_MEMORY, OUT_OF_TIME, Budget, Survey, Witness, in_words
from dune_model.spec.walk import Trace, Walk, openings

_WRAPPED, _GOING, _STAYS = 5, 6, -1
_SLICE = 50
#: A leak after more moves than this is told from two saves.
_MOST_FROM_THE_START = 16
_MOST_STARTS = 2000
_i32, _u64 = ctypes.c_int32, ctypes.c_uint64


@attrs.frozen
class Kin:
    """Starts that differ only in secrets, so that any may be played beside another."""

    walks: Sequence[Walk]
    #: Whether bots may play from them, in a survey that checks bots.
    has_bots: bool = False


def guide_scenario(simulator: NativeSimulator, survey: Survey, budget: Budget, seed: int, transitions: int) -> None:
    if survey.stopped or survey.witnesses:
        return
    with guiding(simulator, [Kin(openings(simulator.judge, simulator.scenario))], survey, (seed,)) as search:
        search.run(budget, transitions)
    survey.extent += f", {in_words(survey.covered)}"


@contextmanager
def guiding(
    simulator: NativeSimulator, starts: Sequence[Kin], survey: Survey, seed: Sequence[int]
) -> Iterator["GuidedPlay"]:
    search = GuidedPlay(simulator, survey, seed)
    try:
        for kin in starts:
            search.add(kin)
        yield search
    finally:
        simulator.native.library.guide_end()


class GuidedPlay:
    def __init__(self, simulator: NativeSimulator, survey: Survey, seed: Sequence[int]) -> None:
        self.simulator, self.survey, self.c = simulator, survey, simulator.native.library
        self.starts: list[Walk] = []
        model, game = simulator.judge.model, simulator.game
        steps = model.rules.steps
        self.guide = structure(
            **dict.fromkeys(("runs", "compared"), _u64),
            **dict.fromkeys(("kept", "starts", "levels", "pairs"), _i32),
            weight_counts=_i32 * (len(steps) + 1),
            weights=_i32 * MOST_WEIGHTS * (len(steps) + 1),
        )()
        self.guide.levels = len(model.bots.levels) if model.bots and BOTS in survey.checked else 0
        self.guide.pairs = any(prop in PAIRED for prop in simulator.judge.properties)
        for number, weights in enumerate(map(weights_for, steps)):
            self.guide.weight_counts[number] = len(weights)
            self.guide.weights[number][: len(weights)] = weights
        game.dice, game.transitions = Dice(*seed).roll(), 0
        game.broken[:] = [0] * len(game.broken)
        set_limits(simulator.native, simulator.scenario.scope)
        self._expect(
            self.c.guide_begin(ctypes.byref(self.guide), ctypes.byref(game), simulator.goals, len(simulator.goals))
        )

    def _expect(self, status: int) -> None:
        if status != _GOING:
            self.survey.stopped = OUT_OF_MEMORY

    def add(self, kin: Kin) -> None:
        first = len(self.starts)
        walks = kin.walks[:: 1 + len(kin.walks) // _MOST_STARTS]
        for walk in walks:
            self._expect(self.c.guide_add(self.simulator.pack(walk.here.position), first, len(walks), kin.has_bots))
            self.starts.append(walk)

    def run(self, budget: Budget, transitions: int) -> None:
        """Add to the survey, until the first violation or about this many transitions."""
        survey, game, guide = self.survey, self.simulator.game, self.guide
        began, status = time.perf_counter(), _GOING
        # A run that makes no move counts too, or a scenario without moves would never end.
        while self.starts and not survey.stopped and status == _GOING and game.transitions + guide.runs < transitions:
            if budget.seconds_left <= 0:
                survey.stopped = OUT_OF_TIME
                break
            status = self.c.guide_run(_u64(_SLICE))
            budget.progress(f"{game.transitions:,} guided transitions")
        if status == _WRAPPED:
            raise OverflowError("a number outgrew 64 bits")
        survey.seconds += time.perf_counter() - began
        survey.transitions += game.transitions
        survey.covered.update({"guided transitions": game.transitions, "pairs of states": guide.compared})
        survey.paired = survey.paired or bool(guide.compared)
        self.simulator.note_use()
        survey.fired |= self.simulator.fired
        survey.reached |= self.simulator.reached
        if status != _GOING:
            survey.stopped = CUT_SHORT
            for prop in (BOTS,) if Ending(status) is Ending.REFUSED else self.simulator.broken:
                survey.witnesses.setdefault(prop, self._witness(prop))

    def states(self) -> list[bytes]:
        """Those that it has kept."""
        self.c.guide_state.restype = ctypes.c_void_p
        size = self.simulator.native.memory.size
        return [ctypes.string_at(self.c.guide_state(number), size) for number in range(self.guide.kept)]

    def conduct(self, state: bytes, seed: int, transitions: int) -> int:
        """A fingerprint of random play from a state, with no property on."""
        self.c.conduct.restype = _u64
        return int(self.c.conduct(state, _u64(Dice(seed).roll()), transitions))

    def _paths(self) -> list[tuple[Walk, list[Move]]]:
        """The start of each world, and every transition from it."""
        native = self.simulator.native
        kind = structure(move=native.move_type, twins=native.move_type, forks=_i32, unused=_i32)
        strides, facts = (kind * (DEEPEST + LONGEST_RUN))(), (_i32 * 3)()
        count = self.c.guide_path(strides, facts)
        start, twins_start, has_twin = facts
        moves, twins = list[Move](), list[Move]()
        for stride in strides[:count]:
            if stride.forks:
                twins_start, twins = start, moves[:]
            moves.append(native.to_move(stride.move))
            twins += [] if stride.twins.step == _STAYS else [native.to_move(stride.twins)]
        first = self.starts[start], moves
        return [first, (self.starts[twins_start], twins) if has_twin else first]

    def _trace(self, start: Walk, path: list[Move]) -> Trace:
        return attrs.evolve(trace_of(start, path), setup=self.simulator.judge.model.normalise(start.setup))

    def _witness(self, prop: Property) -> Witness:
        simulator, paths = self.simulator, self._paths()
        if prop not in PAIRED:
            return Witness(prop, (self._trace(*paths[0]),), asked=simulator.asked if prop is BOTS else None)
        shown = (simulator.native.move_type * 2).in_dll(self.c, "telling")
        telling = tuple(simulator.native.to_move(move) for move in shown if move.step != _STAYS)
        observer = simulator.rules.seats(_u64.in_dll(self.c, "observer").value)
        worlds = tuple(self._trace(*path) for path in paths)
        if len(worlds[0].moves) > _MOST_FROM_THE_START:
            model, games = simulator.judge.model, [_end_of(*path) for path in paths]
            if not any(complaint(model, game) for game in games):
                worlds = tuple(Trace(snapshot(model, game)) for game in games)
        return Witness(prop, worlds, observer, telling=telling)


def _end_of(start: Walk, path: list[Move]) -> Any:
    game = start.game
    for move in path:
        game = start.judge.engine.apply(game, move)
    return game
