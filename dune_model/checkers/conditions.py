"""Moves and the built-in properties as terms, for bounded search and proofs alike."""

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import cell_of
from dune_model.compiler.program import Program, StepCode
from dune_model.compiler.smt.congruence import Congruence
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.execute import Choice, Event, Executor, Run
from dune_model.compiler.smt.stacks import Stacks
from dune_model.compiler.smt.terms import Term, Terms, members
from dune_model.compiler.smt.world import World
from dune_model.spec.properties import BOUNDS, DEADLOCK, PAIRED, Property
from dune_model.spec.steps import Kind

Stops = list[tuple[Term, ir.Outcome]]
#: Conditions, each of which is a way to break a property.
Breaks = dict[Property, list[Term]]
_MOST_WITNESSES, _FEW = 4096, 8


@contextmanager
def deep_terms() -> Iterator[None]:
    """Terms as deep as a long search are walked recursively, in pure Python."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 100_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def is_encoded(prop: Property) -> bool:
    """Whether Z3 can be asked about it. Cycles are not a matter of one state or one step."""
    return prop.function is not None or prop in (BOUNDS, DEADLOCK, *PAIRED)


@attrs.frozen
class Ending:
    """What the first stop of a run was."""

    refusal: Term  # 0, or a number for the reason
    refused: Term
    accepted: Term  # nothing stopped it
    breaches: Stops
    stops: Stops


@attrs.frozen
class Transition:
    before: World
    move: tuple[Term, ...]  # by, and the arguments
    after: World
    events: list[Event]
    ending: Ending
    #: It is right only where all of these hold.
    given: tuple[Term, ...] = ()
    forks: Sequence[Choice] = ()


class Encoder:
    def __init__(self, program: Program, *, exact: bool) -> None:
        self.program, self.t = program, Terms()
        self.counter = Counter(self.t, exact=exact)
        public = program.observations.public_cells if program.observations else ()
        self.stacks = Stacks(self.t, program.layout, public)
        self.executor = Executor(self.stacks, self.counter, program.functions)
        self.run = self.executor.run
        self.same = self.t.eq if exact else Congruence(self.t).same
        self.reasons: dict[ir.Outcome, int] = {}

    def move(self, code: StepCode, name: str, by: Term | None = None) -> tuple[Term, ...]:
        t = self.t
        by = t.const(0) if code.step.by_table else by or self.seat("by", name)
        cells = [cell_of(f"{parameter.name} {parameter.type}", parameter.type) for parameter in code.step.parameters]
        return (by, *(self.stacks.variable(name, cell, "argument") for cell in cells))

    def seat(self, name: str, world: str = "") -> Term:
        return self.t.variable(name, ir.NUMBER, 0, self.program.layout.seats - 1, world=world, is_symbol=True)

    def ending(self, stops: Stops) -> Ending:
        t, going, reasons, breaches = self.t, self.t.true, [], []
        for when, outcome in stops:
            if outcome.refusal:
                reasons.append((t.and_(going, when), t.const(self.reasons.setdefault(outcome, len(self.reasons) + 1))))
            else:
                breaches.append((t.and_(going, when), outcome))
            going = t.and_(going, t.not_(when))
        refused = t.or_(*(when for when, _ in reasons))
        refusal = t.choose([(t.not_(refused), t.const(0)), *reasons])
        return Ending(refusal, refused, going, breaches, stops)

    def step(
        self,
        world: World,
        code: StepCode,
        move: tuple[Term, ...],
        given: tuple[Term, ...] = (),
        *,
        guards_only: bool = False,
    ) -> Transition:
        after, gate = world.copy(), self.run(code.gate, [world], move)
        if any(when is self.t.true for when, _ in gate.stops):
            return Transition(world, move, after, [], self.ending(gate.stops))
        body = self.run(code.guards if guards_only else code.body, [after], move, given=given)
        return Transition(world, move, after, body.events, self.ending(gate.stops + body.stops), given, body.forks)

    def cases(self, whole: Transition, code: StepCode, cells: Collection[str] | None, most: int) -> list[Transition]:
        """The same step in parts, by the outermost branches that matter to these cells. Each move is in exactly one."""
        done, pending = list[Transition](), deque([whole])
        while pending and len(done) + len(pending) < most:
            one = pending.popleft()
            forks = [
                fork for fork in one.forks if fork.cells is None or cells is None or not fork.cells.isdisjoint(cells)
            ]
            if forks:
                when = min(forks, key=lambda fork: fork.depth).when
                sides = (when, self.t.not_(when))
                pending += (self.step(one.before, code, one.move, (*one.given, side)) for side in sides)
            else:
                done.append(one)
        return [*done, *pending]

    def some_move(self, world: World, code: StepCode, by: Term) -> Term:
        """That some move of this step is not refused. It may miss one, but never invents one."""
        t, found = self.t, []
        for move in islice(self._moves(world, code, by), _MOST_WITNESSES):
            found.append(t.not_(self.step(world, code, move, guards_only=True).ending.refused))
            if found[-1] is t.true:
                break
        return t.or_(*found)

    def _moves(self, world: World, code: StepCode, *chosen: Term) -> Iterator[tuple[Term, ...]]:
        if len(chosen) > len(code.options):
            yield chosen
            return
        for value in self._values(world, code, chosen):
            yield from self._moves(world, code, *chosen, value)

    def _values(self, world: World, code: StepCode, chosen: tuple[Term, ...]) -> list[Term]:
        """The values to try for the next argument."""
        t, parameter, options = self.t, code.step.parameters[len(chosen) - 1], code.options[len(chosen) - 1]
        cell = cell_of(parameter.name, parameter.type)
        if witness := code.witnesses[len(chosen) - 1]:
            return list(self.run(witness, [world], chosen).results)
        if options is None:
            return [t.const(value, cell.sort) for value in range(cell.low, cell.high + 1)[:_MOST_WITNESSES]]
        offered = self.run(options, [world], chosen).results
        is_easy = not code.body.may_refuse and len(chosen) == len(code.options)  # One option is as good as another.
        if cell.sort > 0:
            return [t.const(0, cell.sort), *offered]
        if len(offered) == 2:
            least = t.ite(t.le(offered[0], t.const(cell.low)), t.const(cell.low), offered[0])
            more = range(1 if is_easy else max(1, min(_FEW, offered[1].high - least.low + 1)))
            return [t.narrow(t.add(least, t.const(at)), cell.low, cell.high) for at in more]
        possible = members(offered[0].may)
        is_wide = is_easy or (len(possible) > _FEW and len(code.options) > 1)
        values = [t.first(offered[0])] if is_wide else [t.const(at) for at in possible]
        return [t.const(ir.NONE), *values] if cell.low < 0 else values

    def unanswered(self, world: World) -> Stops:
        """The ways in which asking who is waited for, who is seated or whether the game is over can fail."""
        program = self.program
        return [
            stop for one in (program.waiting, program.is_over, program.seated) for stop in self.run(one, [world]).stops
        ]

    def stuck(self, world: World, name: str) -> Term:
        """That some seat, or the table, is waited for and has no move."""
        t, program = self.t, self.program
        waiting, over = self.run(program.waiting, [world]), self.run(program.is_over, [world])
        seat = self.seat("stuck", name)
        nobody = t.is_(waiting.results[0], 0)
        stuck = [t.ite(nobody, t.not_(over.results[0]), t.has(waiting.results[0], seat))]
        for kind in self.stacks.top(world.stack).candidates():
            codes = [code for code in program.steps if code.frame == kind and code.step.kind is not Kind.ANYTIME]
            # A seat that can always decline needs no search through all that it could do.
            has_free_move = any(not (c.step.by_table or c.step.parameters or c.body.may_refuse) for c in codes)
            for code in codes:
                if code.step.by_table or not (has_free_move and code.step.parameters):
                    stuck.append(t.not_(self.some_move(world, code, t.const(0) if code.step.by_table else seat)))
        return t.and_(*stuck)

    def alike(self, first: Run, second: Run, *, same: Callable[[Term, Term], Term] | None = None) -> list[Term]:
        t, same, found = self.t, same or self.same, list[Term]()
        for site in first.shown | second.shown:
            (ran, values), (ran_too, others) = (run.shown.get(site, (t.false, ())) for run in (first, second))
            found += [same(ran, ran_too), *(t.implies(ran, same(*pair)) for pair in zip(values, others, strict=False))]
        return [one for one in found if one is not t.true]
