"""The exhaustive explorer, in C."""

import ctypes
import time
from functools import cache

from dune_model.checkers.native_scenario import fired_steps, pack_goals, runtime, set_limits, structure
from dune_model.checkers.paths import patience, trace_of
from dune_model.compiler.c.native import Native
from dune_model.compiler.program import Program, compile_model
from dune_model.spec import properties as built_in
from dune_model.spec.consulting import Choice
from dune_model.spec.judge import Judge
from dune_model.spec.model import Model
from dune_model.spec.properties import Property
from dune_model.spec.scenario import Scenario
from dune_model.spec.steps import Move
from dune_model.spec.survey import CUT_SHORT, OUT_OF_MEMORY, OUT_OF_TIME, Budget, Survey, Witness, starts
from dune_model.spec.walk import Trace, Walk

#: In the order of findings.h.
_BUILT_IN = (
    built_in.BOUNDS, built_in.DEADLOCK, built_in.LIVELOCK, built_in.CHAINS,
    built_in.TIMING, built_in.VIEWS, built_in.OPTIONS, built_in.RELEASES, built_in.UNSEEN,
)  # fmt: skip
_RUNNING, _DONE = 0, 1
_STOPPED = {2: OUT_OF_MEMORY, 3: "a number outgrew 64 bits"}
_SLICE = 20_000
_u32, _u64 = ctypes.c_uint32, ctypes.c_uint64


@cache
def native_explorer(program: Program) -> Native:
    return Native(program, runtime("store.h", "scenario.h", "findings.h", "pairs.h", "cycles.h", "explore.c"))


def explore_native(model: Model, scenario: Scenario, properties: list[Property], budget: Budget) -> Survey:
    survey = Survey(properties)
    explore_from(model, scenario, starts(Judge(model, properties), scenario, survey), survey, budget)
    return survey


def explore_from(model: Model, scenario: Scenario, walks: list[Walk], survey: Survey, budget: Budget) -> set[Choice]:
    """Fill in the survey, and return the alternatives that the search told from the others."""
    native = native_explorer(compile_model(model))
    try:
        _Search(native, scenario, survey, budget).run(walks)
    finally:
        native.library.explore_end()
    consulted = native.library.explore_consulted
    consulted.restype = _u64
    return {
        (ruling.name, alternative)
        for number, ruling in enumerate(model.rulings)
        for bit, alternative in enumerate(ruling.alternatives)
        if consulted(number) >> bit & 1
    }


class _Search:
    def __init__(self, native: Native, scenario: Scenario, survey: Survey, budget: Budget) -> None:
        self.native, self.scenario, self.survey, self.budget = native, scenario, survey, budget
        self.program, self.c = native.program, native.library
        self.numbered = [*self.program.claims, *_BUILT_IN]
        counts = ("states", "expanded", "transitions", "findings", "pruned", "paired")
        self.counts = structure(**dict.fromkeys(counts, _u64)).in_dll(self.c, "counts")
        self.roots: dict[int, Walk] = {}

    def run(self, walks: list[Walk]) -> None:
        c, survey, counts = self.c, self.survey, self.counts
        enabled = (ctypes.c_uint8 * len(self.numbered)).in_dll(c, "enabled")
        enabled[:] = [prop in survey.checked or prop is built_in.BOUNDS for prop in self.numbered]
        set_limits(self.native, self.scenario.scope)
        goals = pack_goals(self.native, self.scenario.goals)
        packed = [self.native.memory.pack(self.program.layout.flatten(walk.here.position)) for walk in walks]

        began = time.perf_counter()
        status = c.explore_begin(_u64(self.budget.memory or 2**63), goals, len(goals))
        for walk, state in zip(walks, packed, strict=True):
            number = _u32()
            if status := status or c.explore_add(state, ctypes.byref(number)):
                break
            self.roots.setdefault(number.value, walk)
        survey.stopped = _STOPPED.get(status) or self._expand()
        if survey.stopped in (None, CUT_SHORT):
            survey.stopped = self._review() or survey.stopped
        if survey.stopped is None:
            survey.stopped = _STOPPED.get(c.explore_cycles())
        if counts.pruned or survey.witnesses:
            survey.stopped = survey.stopped or CUT_SHORT
        survey.seconds = time.perf_counter() - began

        survey.states, survey.transitions, survey.paired = (counts.states, counts.transitions, bool(counts.paired))
        survey.extent = f"{counts.expanded:,} of the {counts.states:,} states found were expanded"
        survey.fired.update(fired_steps(self.native))
        survey.reached.update(goal.name for goal, its in zip(self.scenario.goals, goals, strict=True) if its.reached)
        self._collect()

    def _expand(self) -> str | None:
        counts, limit = self.counts, None
        while True:
            if self.budget.seconds_left <= 0:
                return OUT_OF_TIME
            until = min(counts.expanded + _SLICE, limit or 2**63)
            status = self.c.explore_run(_u64(until), limit is None)
            if status != _RUNNING:
                return _STOPPED.get(status)
            if counts.findings:
                limit = limit or patience(counts.expanded, self.budget.fail_fast)
                if counts.expanded >= limit:
                    return CUT_SHORT
            self.budget.progress(f"{counts.states:,} states")

    def _review(self) -> str | None:
        for start in range(0, self.counts.expanded, 10 * _SLICE):
            if self.budget.seconds_left <= 0:
                return OUT_OF_TIME
            if (
                status := self.c.explore_review(_u64(start), _u64(min(start + 10 * _SLICE, self.counts.expanded)))
            ) != _DONE:
                return _STOPPED[status]
        return None

    def _collect(self) -> None:
        kind = structure(found=_u32, state=_u32, other=_u32, has_move=_u32, observer=_u64, move=self.native.move_type)
        for prop, finding in zip(self.numbered, (kind * len(self.numbered)).in_dll(self.c, "findings"), strict=True):
            if not finding.found:
                continue
            first = self._trace(finding.state, [self.native.to_move(finding.move)] if finding.has_move else [])
            if prop in built_in.PAIRED:
                observer = self.program.model.rules.seats(finding.observer)
                witness = Witness(prop, (first, self._trace(finding.other, [])), observer)
            else:
                witness = Witness(prop, (first,))
            self.survey.witnesses.setdefault(prop, witness)

    def _trace(self, state: int, backwards: list[Move]) -> Trace:
        parent, move = _u32(), self.native.move_type()
        while (status := self.c.explore_parent(_u32(state), ctypes.byref(parent), ctypes.byref(move))) == _RUNNING:
            backwards.append(self.native.to_move(move))
            state = parent.value
        if status != _DONE:
            raise RuntimeError("the explorer lost the path to a state")
        return trace_of(self.roots[state], reversed(backwards))
