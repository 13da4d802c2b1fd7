"""Bounded search: Z3 looks through every deal and every sequence of moves of a scenario, to a depth."""

import time
from collections import defaultdict

import attrs

from dune_model.checkers.conditions import Breaks, Encoder, Pair, Transition, is_encoded
from dune_model.checkers.paths import trace_of
from dune_model.compiler import ir
from dune_model.compiler.layout import decode_move, encode
from dune_model.compiler.program import StepCode, compile_model
from dune_model.compiler.smt.execute import Event
from dune_model.compiler.smt.solver import Answer, Solver, Translation
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import World, concrete, merge
from dune_model.spec.judge import Judge
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, DEADLOCK, PAIRED, RELEASES, Form, Property
from dune_model.spec.scenario import Goal, Scenario
from dune_model.spec.survey import CUT_SHORT, OUT_OF_TIME, Budget, Survey, Witness, starts
from dune_model.spec.types import IntType
from dune_model.spec.walk import Trace, Walk

_EFFORT = 200_000_000


def search_bounded(model: Model, scenario: Scenario, properties: list[Property], budget: Budget) -> Survey:
    survey = Survey([prop for prop in properties if is_encoded(prop)])
    walks = starts(Judge(model, survey.checked), scenario, survey)
    began = time.perf_counter()
    survey.stopped = CUT_SHORT if survey.witnesses else _Search(model, scenario, survey, budget, walks).run()
    survey.seconds = time.perf_counter() - began
    return survey


@attrs.define
class _Line:
    """One world's line of play."""

    name: str
    deal: Term
    world: World
    alive: Term
    #: For each transition: the steps that could be next, each with the condition that it is.
    levels: list[list[tuple[Term, StepCode, Transition]]] = attrs.Factory(list)


class _Search:
    def __init__(
        self, model: Model, scenario: Scenario, survey: Survey, budget: Budget, walks: list[Walk]
    ) -> None:
        self.model, self.scenario, self.survey, self.budget, self.walks = (
            model,
            scenario,
            survey,
            budget,
            walks,
        )
        self.program = program = compile_model(model)
        self.encoder = Encoder(program, exact=True)
        self.t = t = self.encoder.t
        self.solver = Solver(self.encoder.counter, Translation(), incremental=True)
        self.claims = {prop: function for prop, function in program.claims.items() if prop in survey.checked}
        worlds = [concrete(t, program.layout, program.layout.flatten(walk.here.position)) for walk in walks]
        self.lines = [self._line("a", worlds)]
        self.pair = None
        if program.observations and any(prop in PAIRED for prop in survey.checked):
            self.lines.append(self._line("b", worlds))
            seats = model.rules.seats
            watchers = [0, *sorted({seat.bit for walk in walks for seat in model.rules.seated(walk.game)})]
            which = t.variable("observer", ir.NUMBER, 0, len(watchers) - 1)
            observer = t.lookup([t.const(bits, len(seats.members)) for bits in watchers], which)
            self.pair = Pair(self.encoder, program.observations, observer)

    def _line(self, name: str, worlds: list[World]) -> _Line:
        t = self.t
        deal = t.variable(f"{name} deal", ir.NUMBER, 0, len(worlds) - 1)
        return _Line(
            name, deal, merge(t, [(t.is_(deal, at), world) for at, world in enumerate(worlds)]), t.true
        )

    def run(self) -> str | None:
        for depth in range(self.scenario.depth + 1):
            self.survey.extent = f"to {depth - 1} transitions" if depth else "before the first state"
            if self.budget.seconds_left <= 0:
                return OUT_OF_TIME
            self.budget.progress(f"depth {depth} of {self.scenario.depth}")
            both = self._paired()
            stopped = self._ask(self._of_states(depth, both), with_move=False)
            if not stopped and depth < self.scenario.depth:
                stopped = self._advance(depth, both)
            if stopped:
                return stopped
        self.survey.extent = f"to {self.scenario.depth} transitions"
        return None

    def _paired(self) -> Term:
        """That both lines get this far, and are paired here."""
        t = self.t
        if self.pair is None:
            return t.false
        first, second = self.lines
        both = t.and_(first.alive, second.alive, *self.pair.paired(first.world, second.world, []))
        if not self.survey.paired:
            rows = [
                (values, second.world.cells[name])
                for name, values in first.world.cells.items()
                if name.startswith("game.")
            ]
            same = t.and_(*(t.eq(*pair) for one, other in rows for pair in zip(one, other, strict=True)))
            self.survey.paired = self._check(t.and_(both, t.not_(same))) is Answer.POSSIBLE
        return both

    def _of_states(self, depth: int, both: Term) -> dict[Property, Term]:
        t, line = self.t, self.lines[0]
        stuck, stops = self.encoder.deadlock(line.world, f"{depth}")
        breaks: Breaks = {DEADLOCK: [stuck], BOUNDS: [when for when, _ in stops]}
        for prop, function in self.claims.items():
            if prop.form is not Form.MONITOR:
                breaks[prop] = [when for when, _ in self.encoder.run(function, [line.world]).stops]
        if self.pair:
            breaks |= self.pair.observed(line.world, self.lines[1].world)
        return {
            prop: t.and_(both if prop in PAIRED else line.alive, t.or_(*ways))
            for prop, ways in breaks.items()
        }

    def _advance(self, depth: int, both: Term) -> str | None:
        """Add one transition. Paired lines take the same step by the same seat, with their own arguments."""
        t, encoder, line = self.t, self.encoder, self.lines[0]
        by = t.variable(f"by {depth}", ir.NUMBER, 0, self.program.layout.seats - 1)
        by = t.first(
            t.meet(
                t.single(by, self.program.layout.seats),
                encoder.run(self.program.seated, [line.world]).results[0],
            )
        )
        options = []
        for code in self.program.steps:
            tries = [encoder.step(one.world, code, self._move(one, code, depth, by)) for one in self.lines]
            if tries[0].verdict.refused is not t.true:
                options.append((code, tries))
        if not options:
            return None
        choice = t.variable(f"step {depth}", ir.NUMBER, 0, len(options) - 1)
        breaks: Breaks = defaultdict(list)
        was_alive, before = line.alive, line.world
        logs = [
            self._extend(
                one, [(t.is_(choice, at), code, tries[side]) for at, (code, tries) in enumerate(options)]
            )
            for side, one in enumerate(self.lines)
        ]

        alike = []
        for at, (chosen, code, tried) in enumerate(line.levels[-1]):
            breaks[BOUNDS] += [t.and_(was_alive, chosen, when) for when, _ in tried.verdict.breaches]
            if self.pair:
                its_chosen, _, twin = self.lines[1].levels[-1][at]
                found = self.pair.answered(code, tried, twin.before) | self.pair.unseen(code, tried)
                for prop, ways in found.items():
                    breaks[prop].append(t.and_(both, chosen, t.or_(*ways)))
                alike.append(t.and_(chosen, its_chosen, self.pair.look_alike(code, tried, twin)))
        if self.pair:
            effects = self.pair.effects(line.world, self.lines[1].world, *logs)
            breaks[RELEASES].append(
                t.and_(both, line.alive, self.lines[1].alive, t.or_(*alike), t.or_(*effects))
            )
        for prop, function in self.claims.items():
            if prop.form is Form.MONITOR:
                stops = encoder.run(function, [before, line.world], log=logs[0]).stops
                breaks[prop].append(t.and_(line.alive, t.or_(*(when for when, _ in stops))))
        stopped = self._ask({prop: t.or_(*ways) for prop, ways in breaks.items()}, with_move=True)
        for goal in () if stopped else self.scenario.goals:
            if (
                goal.name not in self.survey.reached
                and self._check(self._meets(goal, before, logs[0])) is Answer.POSSIBLE
            ):
                self.survey.reached.add(goal.name)
        return stopped

    def _move(self, line: _Line, code: StepCode, depth: int, by: Term) -> tuple[Term, ...]:
        """An unknown move, made no wider than the scope and the options allow, which keeps the terms small."""
        t, scope = self.t, self.scenario.scope
        move = list(self.encoder.move(code, f"{line.name} {depth}", by))
        for at, (parameter, options) in enumerate(zip(code.step.parameters, code.options, strict=True), 1):
            if isinstance(parameter.type, IntType):
                move[at] = t.narrow(
                    move[at], move[at].low, max(move[at].low, scope.highest(parameter.name, move[at].high))
                )
            elif options:
                offered = self.encoder.run(options, [line.world], move[:at]).results[0]
                if scope.limits_draw(code.step, parameter):
                    wanted = t.meet(offered, t.const(sum({one.bit for one in scope.draws}), offered.sort))
                    offered = t.ite(t.is_(wanted, 0), t.single(t.first(offered), offered.sort), wanted)
                if move[at].sort > 0:
                    move[at] = t.meet(move[at], offered)
                else:
                    move[at] = t.ite(
                        t.has(offered, move[at]),
                        t.first(t.meet(offered, t.single(move[at], offered.sort))),
                        t.first(offered),
                    )
        return tuple(move)

    def _extend(self, line: _Line, options: list[tuple[Term, StepCode, Transition]]) -> list[Event]:
        t, scope, level = self.t, self.scenario.scope, []
        for chosen, code, tried in options:
            seats = [None] if code.step.by_table else self.model.rules.seats.members
            banned = [
                t.is_(tried.move[0], seat.index if seat else 0)
                for seat in seats
                if not scope.allows(code.step.action, seat)
            ]
            banned += [
                t.lt(t.const(scope.highest(parameter.name, arg.high)), arg)
                for parameter, arg in zip(code.step.parameters, tried.move[1:], strict=True)
                if isinstance(parameter.type, IntType)
            ]
            level.append((t.and_(chosen, *map(t.not_, banned)), code, tried))
        line.levels.append(level)
        line.alive = t.and_(
            line.alive, t.or_(*(t.and_(chosen, tried.verdict.accepted) for chosen, _, tried in level))
        )
        line.world = merge(t, [(chosen, tried.after) for chosen, _, tried in options])
        return [
            attrs.evolve(event, when=t.and_(chosen, event.when))
            for chosen, _, tried in options
            for event in tried.events
        ]

    def _meets(self, goal: Goal, before: World, log: list[Event]) -> Term:
        t, line = self.t, self.lines[0]
        steps = [
            t.and_(
                chosen,
                t.true
                if goal.by is None
                else t.false
                if code.step.by_table
                else t.is_(tried.move[0], goal.by.index),
            )
            for chosen, code, tried in line.levels[-1]
            if goal.action in (None, code.step.action)
        ]
        parts = [line.alive, t.or_(*steps)]
        if goal.when:
            run = self.encoder.run(self.program.goals[goal.when], [before, line.world], log=log)
            parts += [run.results[0], *(t.not_(when) for when, _ in run.stops)]
        for condition in goal.after:
            cell, place = self.program.layout.locate(condition)
            found, wanted = line.world.cells[cell.name][place], t.const(encode(condition.value), cell.sort)
            parts.append(t.eq(t.meet(found, wanted) if cell.sort > 0 else found, wanted))
        return t.and_(*parts)

    def _check(self, question: Term) -> Answer:
        if question is self.t.false:
            return Answer.IMPOSSIBLE
        return self.solver.check(_EFFORT, self.budget.seconds_left, question)

    def _ask(self, breaks: dict[Property, Term], *, with_move: bool) -> str | None:
        """Look for a way to break each property, and say why the search must stop, if it must."""
        survey = self.survey
        breaks = {prop: way for prop, way in breaks.items() if prop in survey.checked or prop is BOUNDS}
        while (answer := self._check(self.t.or_(*breaks.values()))) is Answer.POSSIBLE:
            for prop in [prop for prop, way in breaks.items() if self.solver.value(way)]:
                del breaks[prop]
                if self.pair and prop in PAIRED:
                    # Replay tries every move from the paired states, so their traces end there.
                    worlds = tuple(self._trace(line, len(line.levels) - with_move) for line in self.lines)
                    survey.witnesses[prop] = Witness(
                        prop, worlds, self.model.rules.seats(self.solver.value(self.pair.observer))
                    )
                else:
                    survey.witnesses[prop] = Witness(
                        prop, (self._trace(self.lines[0], len(self.lines[0].levels)),)
                    )
        if survey.witnesses:
            return CUT_SHORT
        if answer is Answer.UNKNOWN:
            return OUT_OF_TIME if self.budget.seconds_left <= 0.01 else "Z3 gave up within its limit"
        return None

    def _trace(self, line: _Line, length: int) -> Trace:
        value, path = self.solver.value, []
        for level in line.levels[:length]:
            code, tried = next((code, tried) for chosen, code, tried in level if value(chosen))
            by, *args = map(value, tried.move)
            path.append(decode_move(self.model, code.step, by, args))
        return trace_of(self.walks[value(line.deal)], path)
