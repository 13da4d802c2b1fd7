"""Bounded search: Z3 looks through every deal and every sequence of moves of a scenario, to a depth.

All the states of one depth that have the same kinds of frame make one symbolic state, a front. Knowing its
frames keeps the terms small, since only their steps have to be encoded.
"""

import time
from collections import defaultdict

import attrs

from dune_model.checkers.conditions import Breaks, Encoder, Transition, deep_terms, is_encoded
from dune_model.checkers.pairs import Pair
from dune_model.checkers.paths import trace_of
from dune_model.compiler import ir
from dune_model.compiler.layout import decode_move, encode
from dune_model.compiler.program import StepCode, compile_model
from dune_model.compiler.smt.solver import Answer, Solver
from dune_model.compiler.smt.terms import Term
from dune_model.compiler.smt.world import Shape, World, concrete, has_shape, merge, row, same_game
from dune_model.spec.judge import Judge
from dune_model.spec.model import Model
from dune_model.spec.properties import BOUNDS, DEADLOCK, PAIRED, Form, Property
from dune_model.spec.scenario import DEFAULT_DEPTH, Goal, Scenario
from dune_model.spec.steps import Kind
from dune_model.spec.survey import CUT_SHORT, OUT_OF_TIME, Budget, Survey, Witness, starts
from dune_model.spec.types import IntType
from dune_model.spec.walk import Trace, Walk

_EFFORT = 200_000_000
#: A brief search goes no deeper once it has this many terms. It is a count, so the depth is the same everywhere.
_FEW_TERMS = 3_000
#: One step can make far more, such as a route across the board. The search then keeps the depth that it had.
_MANY_TERMS, _BRIEF_EFFORT = 15_000, 3_000_000


@deep_terms()
def search_bounded(
    model: Model, scenario: Scenario, properties: list[Property], budget: Budget, *, is_brief: bool = False
) -> Survey:
    """`is_brief` lets it stop early, unless the scenario asks for a depth."""
    survey = Survey([prop for prop in properties if is_encoded(prop)])
    walks = starts(Judge(model, survey.checked), scenario, survey)
    began = time.perf_counter()
    try:
        if survey.witnesses:
            raise _Stopped(CUT_SHORT)
        _Search(model, scenario, survey, budget, walks).run(is_brief and scenario.depth is None)
    except _TooLarge:
        pass
    except _Stopped as reason:
        survey.stopped = str(reason)
    if is_brief and not survey.paired:  # The secrets may arise only deeper, where the explorer pairs them.
        survey.checked = [prop for prop in survey.checked if prop not in PAIRED]
    survey.seconds = time.perf_counter() - began
    return survey


class _Stopped(Exception):
    pass


class _TooLarge(Exception):
    pass


@attrs.frozen
class _Front:
    """The second world, if there is one, has its own deal and arguments, and took the same steps."""

    worlds: list[World]
    #: That the first world gets here, and that both do.
    alive: list[Term]


@attrs.frozen
class _Edge:
    code: StepCode
    tries: list[Transition]
    taken: Term
    #: That the first world accepts it, and that both do.
    accepted: list[Term]


class _Search:
    def __init__(self, model: Model, scenario: Scenario, survey: Survey, budget: Budget, walks: list[Walk]) -> None:
        self.model, self.scenario, self.survey, self.budget, self.walks = (model, scenario, survey, budget, walks)
        self.program = program = compile_model(model)
        self.encoder = Encoder(program, exact=True)
        self.t = t = self.encoder.t
        self.solver = Solver(t)
        self.claims = {prop: function for prop, function in program.claims.items() if prop in survey.checked}
        self.levels: list[list[_Edge]] = []
        self.pair = None
        self.may_give_up = False
        if program.observations and any(prop in PAIRED for prop in survey.checked):
            watchers = [0, *sorted({seat.bit for walk in walks for seat in model.rules.seated(walk.game)})]
            which = t.variable("observer", ir.NUMBER, 0, len(watchers) - 1)
            observer = t.lookup([t.const(bits, program.layout.seats) for bits in watchers], which)
            self.pair = Pair(self.encoder, program.observations, observer)
        self.deals = [t.variable(f"deal {side}", ir.NUMBER, 0, len(walks) - 1) for side in range(2 if self.pair else 1)]

    def run(self, is_brief: bool) -> None:
        fronts, deepest = self._first_fronts(), self.scenario.depth or DEFAULT_DEPTH
        for depth in range(deepest + 1):
            self.may_give_up = is_brief and depth > 0
            is_last = depth == deepest or (is_brief and depth > 0 and self.t.count() > _FEW_TERMS)
            self.survey.extent = f"to {depth - 1} transitions" if depth else "before the first state"
            self.budget.progress(f"depth {depth} of {deepest}")
            paired = [self._paired(front) for front in fronts]
            breaks: Breaks = defaultdict(list)
            for front, both in zip(fronts, paired, strict=True):
                self._inspect(front, both, breaks)
            self._ask(breaks, depth)
            if is_last:
                break
            breaks = defaultdict(list)
            edges = [edge for pair in zip(fronts, paired, strict=True) for edge in self._edges(*pair, breaks)]
            self.levels.append(edges)
            self._ask(breaks, depth)
            for goal in (goal for goal in self.scenario.goals if goal.name not in self.survey.reached):
                if self._is_possible(self.t.or_(*(self._meets(goal, edge) for edge in edges))):
                    self.survey.reached.add(goal.name)
            fronts = self._next_fronts(edges)
        self.survey.extent = f"to {len(self.levels)} transitions"

    def _first_fronts(self) -> list[_Front]:
        t, layout, stacks, fronts = self.t, self.program.layout, self.encoder.stacks, []
        by_shape = defaultdict(list)
        for number, walk in enumerate(self.walks):
            flat = layout.flatten(walk.here.position)
            by_shape[tuple(kind for kind, _ in flat.frames)].append((number, concrete(stacks, flat)))
        for shape, worlds in by_shape.items():
            sides = [[(t.is_(deal, number), world) for number, world in worlds] for deal in self.deals]
            dealt = [t.or_(*(when for when, _ in side)) for side in sides]
            fronts.append(_Front([merge(stacks, shape, side) for side in sides], [dealt[0], t.and_(*dealt)]))
        return fronts

    def _next_fronts(self, edges: list[_Edge]) -> list[_Front]:
        """Ask for one shape after another, until no step can lead to a new one."""
        t, stacks, value, fronts = self.t, self.encoder.stacks, self.solver.value, list[_Front]()
        left = [edge.accepted[0] for edge in edges]
        while self._is_possible(t.or_(*left)):
            world = next(edge for edge, open_ in zip(edges, left, strict=True) if value(open_)).tries[0].after
            depths = reversed(range(value(stacks.height(world.stack))))
            shape: Shape = tuple(value(stacks.top(stacks.pop(world.stack, below))) for below in depths)
            fits = [[has_shape(stacks, tried.after, shape) for tried in edge.tries] for edge in edges]
            left = [t.and_(open_, t.not_(its[0])) for open_, its in zip(left, fits, strict=True)]
            ways = [
                (edge, t.and_(edge.accepted[0], its[0]), t.and_(edge.accepted[-1], *its))
                for edge, its in zip(edges, fits, strict=True)
                if its[0] is not t.false
            ]
            first = [(one, edge.tries[0].after) for edge, one, _ in ways]
            second = [(one, edge.tries[-1].after) for edge, one, both in ways if both is not t.false] or first
            worlds = [merge(stacks, shape, side) for side in (first, second)[: len(self.deals)]]
            fronts.append(_Front(worlds, [t.or_(*(one for _, one, _ in ways)), t.or_(*(both for _, _, both in ways))]))
        return fronts

    def _paired(self, front: _Front) -> Term:
        t = self.t
        if self.pair is None:
            return t.false
        first, second = front.worlds
        both = t.and_(front.alive[-1], *self.pair.paired(first, second, []))
        if not self.survey.paired:
            self.survey.paired = self._is_possible(
                t.and_(both, t.not_(same_game(t, self.program.layout, first, second)))
            )
        return both

    def _inspect(self, front: _Front, both: Term, breaks: Breaks) -> None:
        t, world = self.t, front.worlds[0]
        stuck, stops = self.encoder.stuck(world, f"{len(self.levels)}"), self.encoder.unanswered(world)
        found: Breaks = {DEADLOCK: [stuck], BOUNDS: [when for when, _ in stops]}
        for prop, function in self.claims.items():
            if prop.form is not Form.MONITOR:
                found[prop] = [when for when, _ in self.encoder.run(function, [world]).stops]
        if self.pair:
            found |= self.pair.observed(world, front.worlds[1])
        for prop, ways in found.items():
            breaks[prop].append(t.and_(both if prop in PAIRED else front.alive[0], t.or_(*ways)))

    def _edges(self, front: _Front, both: Term, breaks: Breaks) -> list[_Edge]:
        t, encoder, world, edges = self.t, self.encoder, front.worlds[0], []
        if self.budget.seconds_left <= 0:
            raise _Stopped(OUT_OF_TIME)
        depth, top = len(self.levels), encoder.stacks.top(world.stack).value
        codes = [code for code in self.program.steps if top and code.frame in (top, None)]
        choice = t.variable(f"step {depth}", ir.NUMBER, 0, max(0, len(codes) - 1))
        seat = t.variable(f"seat {depth}", ir.NUMBER, 0, self.program.layout.seats - 1)
        for number, code in enumerate(codes):
            actors = self.program.seated if code.step.kind is Kind.ANYTIME else self.program.waiting
            by = self._among(encoder.run(actors, [world]).results[0], seat)
            tries = [
                encoder.step(one, code, self._move(one, code, f"{side} {depth}", by))
                for side, one in enumerate(front.worlds)
            ]
            tried = tries[0]
            if tried.ending.refused is t.true:
                continue
            chosen = [t.and_(t.is_(choice, number), self._in_scope(code, one.move)) for one in tries]
            taken = t.and_(front.alive[0], chosen[0])
            accepted = t.and_(taken, tried.ending.accepted)
            edges.append(
                _Edge(
                    code,
                    tries,
                    taken,
                    [accepted, t.and_(accepted, front.alive[-1], chosen[-1], tries[-1].ending.accepted)],
                )
            )
            breaks[BOUNDS] += [t.and_(taken, when) for when, _ in tried.ending.breaches]
            if self.pair:
                for prop, ways in (
                    self.pair.answered(code, tried, front.worlds[1]) | self.pair.stepped(code, *tries)
                ).items():
                    breaks[prop].append(t.and_(both, *chosen, t.or_(*ways)))
            for prop, function in self.claims.items():
                if prop.form is Form.MONITOR and prop.judges(code.step):
                    stops = encoder.run(function, [world, tried.after], log=tried.events).stops
                    breaks[prop].append(t.and_(accepted, t.or_(*(when for when, _ in stops))))
        return edges

    def _among(self, options: Term, unknown: Term) -> Term:
        """Any member of a set that is not empty. It is a constant if the set has only one."""
        t = self.t
        return t.ite(
            t.has(options, unknown), t.first(t.meet(options, t.single(unknown, options.sort))), t.first(options)
        )

    def _move(self, world: World, code: StepCode, name: str, by: Term) -> tuple[Term, ...]:
        """An unknown move, made no wider than the scope and the options allow, which keeps the terms small."""
        t, scope = self.t, self.scenario.scope
        move = list(self.encoder.move(code, name, by))
        for at, (parameter, options) in enumerate(zip(code.step.parameters, code.options, strict=True), 1):
            low, high = move[at].low, move[at].high
            if isinstance(parameter.type, IntType):
                move[at] = t.narrow(move[at], low, max(low, scope.highest(parameter.name, high)))
                if options:
                    least = t.narrow(self.encoder.run(options, [world], move[:at]).results[0], low, high)
                    move[at] = t.ite(t.le(least, move[at]), move[at], least)
            elif options:
                offered = self.encoder.run(options, [world], move[:at]).results[0]
                if favoured := scope.favoured(code.step, parameter):
                    wanted = t.meet(offered, t.const(favoured, offered.sort))
                    offered = t.ite(t.is_(wanted, 0), t.single(t.first(offered), offered.sort), wanted)
                chosen = t.meet(move[at], offered) if move[at].sort > 0 else self._among(offered, move[at])
                move[at] = t.ite(t.is_(move[at], ir.NONE), t.const(ir.NONE), chosen) if low < 0 else chosen
        return tuple(move)

    def _in_scope(self, code: StepCode, move: tuple[Term, ...]) -> Term:
        t, scope, step = self.t, self.scenario.scope, code.step
        seats = [None] if step.by_table else self.model.rules.seats.members
        allowed = [
            t.not_(t.is_(move[0], seat.index if seat else 0)) for seat in seats if not scope.allows(step.action, seat)
        ]
        for parameter, arg in zip(step.parameters, move[1:], strict=True):
            if isinstance(parameter.type, IntType) and not parameter.options:
                allowed.append(t.le(arg, t.const(scope.highest(parameter.name, arg.high))))
        return t.and_(*allowed)

    def _meets(self, goal: Goal, edge: _Edge) -> Term:
        t, step, tried = self.t, edge.code.step, edge.tries[0]
        if goal.action not in (None, step.action) or (goal.by and step.by_table):
            return t.false
        parts = [edge.accepted[0], t.is_(tried.move[0], goal.by.index) if goal.by else t.true]
        if goal.when:
            run = self.encoder.run(self.program.goals[goal.when], [tried.before, tried.after], log=tried.events)
            parts += [run.results[0], *(t.not_(when) for when, _ in run.stops)]
        for condition in goal.after:
            cell, place = self.program.layout.locate(condition)
            found = row(t, self.program.layout, tried.after, cell.name)[place]
            wanted = t.const(encode(condition.value), cell.sort)
            parts.append(t.eq(t.meet(found, wanted) if cell.sort > 0 else found, wanted))
        return t.and_(*parts)

    def _is_possible(self, question: Term) -> bool:
        if question is self.t.false:
            return False
        if self.may_give_up and self.t.count() > _MANY_TERMS:
            raise _TooLarge
        answer = self.solver.check(_BRIEF_EFFORT if self.may_give_up else _EFFORT, self.budget.seconds_left, question)
        if answer is Answer.UNKNOWN and self.may_give_up and self.budget.seconds_left > 0.05:
            raise _TooLarge
        if answer is Answer.UNKNOWN:
            raise _Stopped(OUT_OF_TIME if self.budget.seconds_left <= 0.05 else "Z3 gave up within its limit")
        return answer is Answer.POSSIBLE

    def _ask(self, breaks: Breaks, depth: int) -> None:
        """Look for a way to break each property."""
        t, survey, value = self.t, self.survey, self.solver.value
        open_ = {prop: t.or_(*ways) for prop, ways in breaks.items() if prop in survey.checked or prop is BOUNDS}
        while self._is_possible(t.or_(*open_.values())):
            self.may_give_up = False
            for prop in [prop for prop, way in open_.items() if value(way)]:
                del open_[prop]
                if self.pair and prop in PAIRED:
                    # Replay tries every move from the paired states, so their traces end there.
                    observer = self.model.rules.seats(value(self.pair.observer))
                    survey.witnesses[prop] = Witness(prop, (self._trace(0, depth), self._trace(1, depth)), observer)
                else:
                    survey.witnesses[prop] = Witness(prop, (self._trace(0, len(self.levels)),))
        if survey.witnesses:
            raise _Stopped(CUT_SHORT)

    def _trace(self, side: int, length: int) -> Trace:
        value, path = self.solver.value, []
        for level in self.levels[:length]:
            edge = next(edge for edge in level if value(edge.taken))
            by, *args = map(value, edge.tries[side].move)
            path.append(decode_move(self.model, edge.code.step, by, args))
        return trace_of(self.walks[value(self.deals[side])], path)
