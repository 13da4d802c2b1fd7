"""Moves and the built-in properties as terms, for bounded search and proofs alike."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, islice, product

import attrs

from dune_model.compiler import ir
from dune_model.compiler.layout import cell_of
from dune_model.compiler.observations import Observations
from dune_model.compiler.program import Program, StepCode
from dune_model.compiler.smt.counting import Counter
from dune_model.compiler.smt.courses import Course
from dune_model.compiler.smt.execute import Event, Executor, Run, seen_by
from dune_model.compiler.smt.reads import pieces, reads_of
from dune_model.compiler.smt.terms import Term, Terms, members
from dune_model.compiler.smt.world import World, unknown
from dune_model.spec.properties import BOUNDS, DEADLOCK, OPTIONS, PAIRED, RELEASES, TIMING, UNSEEN, VIEWS, Property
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


class Encoder:
    def __init__(self, program: Program, *, exact: bool) -> None:
        self.program, self.t = program, Terms()
        self.counter = Counter(self.t, exact=exact)
        self.executor = Executor(program.layout, self.counter)
        self.run = self.executor.run
        self.reasons: dict[ir.Outcome, int] = {}

    def move(self, code: StepCode, name: str, by: Term | None = None) -> tuple[Term, ...]:
        t = self.t
        by = (
            t.const(0)
            if code.step.by_table
            else by or t.variable(f"{name} by", ir.NUMBER, 0, self.program.layout.seats - 1)
        )
        cells = [cell_of(f"{parameter.name} {parameter.type}", parameter.type) for parameter in code.step.parameters]
        return (by, *(unknown(t, f"{name} {cell.name}", cell) for cell in cells))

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
        course: Course | None = None,
        *,
        guards_only: bool = False,
    ) -> Transition:
        after, gate = world.copy(), self.run(code.gate, [world], move)
        if any(when is self.t.true for when, _ in gate.stops):
            return Transition(world, move, after, [], self.ending(gate.stops))
        body = self.run(code.guards if guards_only else code.body, [after], move, course=course)
        return Transition(world, move, after, body.events, self.ending(gate.stops + body.stops))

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
        seat = t.variable(f"{name} stuck", ir.NUMBER, 0, program.layout.seats - 1)
        nobody = t.is_(waiting.results[0], 0)
        stuck = [t.ite(nobody, t.not_(over.results[0]), t.has(waiting.results[0], seat))]
        tops = {kind for height in world.heights if height for kind in world.slots[height - 1].fields}
        for kind in sorted(tops):
            codes = [code for code in program.steps if code.frame == kind and code.step.kind is not Kind.ANYTIME]
            # A seat that can always decline needs no search through all that it could do.
            has_free_move = any(not (c.step.by_table or c.step.parameters or c.body.may_refuse) for c in codes)
            for code in codes:
                if code.step.by_table or not (has_free_move and code.step.parameters):
                    stuck.append(t.not_(self.some_move(world, code, t.const(0) if code.step.by_table else seat)))
        return t.and_(*stuck)

    def alike(self, first: Run, second: Run) -> list[Term]:
        t, same = self.t, []
        for site in first.shown | second.shown:
            (ran, values), (ran_too, others) = (run.shown.get(site, (t.false, ())) for run in (first, second))
            same += [t.eq(ran, ran_too), *(t.implies(ran, t.eq(*pair)) for pair in zip(values, others, strict=False))]
        return [one for one in same if one is not t.true]


class Pair:
    """The conditions of secrecy, as spec/pairing.py states them, for one unknown observer."""

    def __init__(self, encoder: Encoder, observations: Observations, observer: Term) -> None:
        self.encoder, self.t, self.observations, self.observer = encoder, encoder.t, observations, observer

    def _alike(
        self, function: ir.Function, worlds: Sequence[World], args: Sequence[Sequence[Term]], stops: list[Term]
    ) -> list[Term]:
        return [one for group in self._alike_by_piece(function, worlds, args, stops) for one in group]

    def _alike_by_piece(
        self, function: ir.Function, worlds: Sequence[World], args: Sequence[Sequence[Term]], stops: list[Term]
    ) -> Iterator[list[Term]]:
        for piece in pieces(function):
            is_same = args[0] == args[1] and seen_by(piece, worlds[:1]) == seen_by(piece, worlds[1:])
            if not is_same or reads_of(piece).may_stop:
                runs = [self.encoder.run(piece, [world], its) for world, its in zip(worlds, args, strict=True)]
                stops += [when for run in runs for when, _ in run.stops]
                yield self.encoder.alike(*runs)

    def _paired_by_piece(self, first: World, second: World, stops: list[Term]) -> Iterator[list[Term]]:
        for function in (self.observations.public, self.observations.private):
            yield from self._alike_by_piece(function, (first, second), [[self.observer]] * 2, stops)

    def paired(self, first: World, second: World, stops: list[Term]) -> list[Term]:
        """`stops` gains the ways in which the policy itself could fail."""
        return [one for group in self._paired_by_piece(first, second, stops) for one in group]

    def observed(self, first: World, second: World) -> Breaks:
        """Condition 1."""
        t, stops = self.t, list[Term]()
        views = self._alike(self.observations.views, (first, second), [[self.observer]] * 2, stops)
        return self.waited_for(first, second) | {VIEWS: [*map(t.not_, views), *stops]}

    def waited_for(self, first: World, second: World) -> Breaks:
        waiting = [self.encoder.run(self.encoder.program.waiting, [world]).results[0] for world in (first, second)]
        t, seats = self.t, range(self.encoder.program.layout.seats)
        return {TIMING: [t.not_(t.eq(*(t.bit(t.meanings.get(one, one), seat) for one in waiting))) for seat in seats]}

    def answered(self, code: StepCode, tried: Transition, other: World) -> Breaks:
        """Condition 3."""
        t, encoder, mine = self.t, self.encoder, tried.ending
        if code.step.kind is Kind.CHANCE:
            return {OPTIONS: [t.and_(t.not_(mine.refused), t.not_(encoder.some_move(other, code, tried.move[0])))]}
        its, stops = encoder.step(other, code, tried.move, guards_only=True).ending, list[Term]()
        same = self.attested_alike(code, tried, other, stops)
        unlike = t.and_(t.not_(mine.refused), its.refused, t.or_(t.and_(*same), *stops))
        return {OPTIONS: [unlike, t.and_(self.is_own(code, tried), t.not_(t.eq(mine.refusal, its.refusal)))]}

    def attested_alike(self, code: StepCode, tried: Transition, other: World, stops: list[Term]) -> list[Term]:
        attested = self.observations.steps[code.step].attested
        return self._alike(attested, (tried.before, other), [tried.move] * 2, stops) if attested else []

    def is_own(self, code: StepCode, tried: Transition) -> Term:
        return self.t.false if code.step.by_table else self.t.has(self.observer, tried.move[0])

    def is_seen(self, code: StepCode, tried: Transition) -> Term:
        return self.is_own(code, tried) if self.observations.steps[code.step].is_private else self.t.true

    def look_alike(self, code: StepCode, first: Transition, second: Transition, stops: list[Term]) -> list[Term]:
        """The premise of condition 2, for a step that is seen."""
        args = [[self.observer, *tried.move] for tried in (first, second)]
        return self._alike(self.observations.steps[code.step].appearance, (first.before, second.before), args, stops)

    def effects(self, first: World, second: World, events: list[Event], others: list[Event]) -> list[list[Term]]:
        """The ways to break the conclusion of condition 2 or 4, by what they would show."""
        stops: list[Term] = []
        groups = [*self._paired_by_piece(first, second, stops), self._same_log(events, others)]
        return [*([*map(self.t.not_, same)] for same in groups), stops]

    def stepped(self, code: StepCode, first: Transition, second: Transition) -> Breaks:
        """Conditions 2 and 4."""
        t, stops = self.t, list[Term]()
        same = t.and_(*self.look_alike(code, first, second, stops))
        # Where the policy fails, it excuses nothing.
        alike = t.and_(first.ending.accepted, second.ending.accepted, self.is_seen(code, first), t.or_(same, *stops))
        effects = self.effects(first.after, second.after, first.events, second.events)
        return {RELEASES: [t.and_(alike, way) for way in chain(*effects)]} | self.unseen(code, first)

    def unseen(self, code: StepCode, tried: Transition) -> Breaks:
        t = self.t
        hidden = t.and_(tried.ending.accepted, t.not_(self.is_seen(code, tried)))
        return (
            {}
            if hidden is t.false
            else {UNSEEN: [t.and_(hidden, t.or_(*chain(*self.effects(tried.after, tried.before, tried.events, []))))]}
        )

    def _same_log(self, first: list[Event], second: list[Event]) -> list[Term]:
        t, logs = self.t, []
        sights = [
            [t.and_(e.when, t.true if e.to is None else t.not_(t.is_(t.meet(e.to, self.observer), 0))) for e in events]
            for events in (first, second)
        ]
        same = []
        if not self.encoder.counter.exact and [e.kind for e in first] == [e.kind for e in second]:
            # A proof asks for more, which is far easier to show: each line of the rules puts out the same.
            for event, other, seen_here, seen_there in zip(first, second, *sights, strict=True):
                same += [t.eq(seen_here, seen_there)]
                same += [t.implies(seen_here, one) for one in map(t.eq, event.fields, other.fields)]
            return same
        for events, seen in zip((first, second), sights, strict=True):
            places = list(accumulate(map(t.one_if, seen), t.add, initial=t.const(0)))
            logs.append((list(zip(events, seen, places, strict=False)), places[-1]))
        same = [t.eq(logs[0][1], logs[1][1])]
        for (event, seen_here, place), (other, seen_there, its_place) in product(logs[0][0], logs[1][0]):
            together = t.and_(seen_here, seen_there, t.eq(place, its_place))
            equal = map(t.eq, event.fields, other.fields) if event.kind == other.kind else [t.false]
            same += [t.implies(together, one) for one in equal]
        return same
